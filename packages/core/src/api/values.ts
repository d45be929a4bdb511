/** The JavaScript side of the table's types. */

/** An address. `p + 100` is pointer arithmetic in bytes, and 0 is null. */
export type Pointer = number;

/** A stream, an event, a graph and so on. 0 is null. */
export type Handle = number;

/** An address, or a typed array that stands for host memory. */
export type Memory = Pointer | ArrayBufferView | null;

/** `Memory` once it has been checked. */
export type CheckedMemory = Pointer | Uint8Array;

/** A grid's or a block's size. An axis that is left out is 1. */
export type Dimensions =
  number | readonly number[] | { readonly x?: number; readonly y?: number; readonly z?: number };

/** A value for each of the kernel's parameters, as `Kernel.launch` takes them, or the packed buffer. */
export type KernelArguments = readonly unknown[] | ArrayBufferView | null;

export type ApiFunctionPointer = (...values: never[]) => unknown;
