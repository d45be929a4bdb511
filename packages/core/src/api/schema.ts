/**
 * How the API table describes HIP. `apiFunction`, `apiStruct` and their kin give these records, from which
 * TypeScript types, argument checks, C headers and marshalling for either pointer width all follow.
 */

/** 4 for ILP32 (wasm32), 8 for LP64. Both align 64-bit scalars to 8. */
export type PointerBytes = 4 | 8;

/** `size` is as wide as a pointer. `exact64` is a `bigint` in JavaScript; the other numbers are `number`s. */
export type ApiScalar = "bool" | "u8" | "u16" | "i32" | "u32" | "i64" | "u64" | "exact64" | "size" | "f32";

/** The names of the parameters that say how much memory a call touches: `pitch * (height - 1) + width`. */
export interface MemoryExtent {
  readonly width: string;
  readonly pitch?: string;
  readonly height?: string;
}

/** A value in C, and what stands for it in JavaScript. */
export type ApiType =
  | { readonly kind: "scalar"; readonly scalar: ApiScalar }
  /** Four bytes; a number. */
  | { readonly kind: "enum"; readonly name: string }
  /** An opaque pointer; a number below 2^31. */
  | { readonly kind: "handle"; readonly name: string }
  /** A struct or union; a plain object. */
  | { readonly kind: "struct"; readonly name: string }
  /** A function pointer; a function or null. */
  | { readonly kind: "callback"; readonly name: string }
  /** A pointer that is passed on as it is; a number. */
  | { readonly kind: "address" }
  /** A pointer to bytes that the call reads or writes; a number, or a typed array for host memory. */
  | { readonly kind: "memory"; readonly access: "read" | "write" | "either"; readonly extent?: MemoryExtent }
  /** A pointer to NUL-terminated UTF-8; a string. */
  | { readonly kind: "string"; readonly nullable: boolean }
  /** A pointer to one of the table's functions; that function of `gpu.hip`, whose `name` says which. */
  | { readonly kind: "function" }
  /** A pointer to bytes that carry their own length, such as a code object; a `Uint8Array`. */
  | { readonly kind: "image" }
  /** A `char[length]` in place that holds text; a string. */
  | { readonly kind: "text"; readonly length: number }
  /** Elements in place; an array. */
  | { readonly kind: "array"; readonly element: ApiType; readonly length: number }
  /** A pointer to one value; that value. */
  | { readonly kind: "reference"; readonly target: ApiType }
  /** A pointer to as many elements as the sibling `count` says; an array. */
  | { readonly kind: "list"; readonly element: ApiType; readonly count: string }
  /**
   * The `void**` of a launch, for the sibling `kernel`. Backends get the packed argument buffer, or null.
   * C has a pointer to each argument (`pointers`), or `HIP_LAUNCH_PARAM_*` markers around a buffer (`extra`).
   */
  | { readonly kind: "arguments"; readonly form: "pointers" | "extra"; readonly kernel: string }
  /** An attribute's value, a number. The sibling `selector` is an enum, and `attributeType` gives the type. */
  | { readonly kind: "attribute"; readonly selector: string };

export interface Declaration {
  readonly name: string;
  /** The type as the C header spells it, without an array's bounds. */
  readonly cType: string;
  readonly type: ApiType;
  /** The C++ default, if there is one. It is also what an omitted value stands for. */
  readonly default?: number | bigint;
}

/** How an output of variable length travels. In JavaScript it is always whole. */
export type OutputBuffer =
  /** The caller's buffer has room for `capacity` characters. */
  | { readonly kind: "capacity"; readonly capacity: string }
  /** The caller's buffer is as long as the function `sizeFunction` says for the same handle. */
  | { readonly kind: "queried"; readonly sizeFunction: string }
  /** With a null buffer, `*count` gets the length. Otherwise it holds the room, and gets the number written. */
  | { readonly kind: "counted"; readonly count: string }
  /** The runtime keeps the elements. The caller gets a pointer to them, and their length in `*count`. */
  | { readonly kind: "borrowed"; readonly count: string }
  /** The caller's buffer is `size` long. That parameter stays in JavaScript, since it shapes the result. */
  | { readonly kind: "sized"; readonly size: string; readonly unit: "bytes" | "elements" }
  /** The caller gives `count` pointers, one for each element, and maybe a list of their sizes in `bytes`. */
  | { readonly kind: "scattered"; readonly count: string; readonly bytes?: string };

export interface ApiParameter extends Declaration {
  /**
   * - `in`: a JavaScript argument, and `type` describes the C argument.
   * - `out`: a JavaScript result. The C argument points to a `type`, or is the `buffer` for one.
   * - `inout`: both, and the C argument points to a `type`.
   * - `length`: the `capacity` or `count` of another parameter's `buffer`. JavaScript never sees it.
   */
  readonly direction: "in" | "out" | "inout" | "length";
  /** Whether C accepts null for an output, a string or a reference. Otherwise null is an invalid value. */
  readonly optional: boolean;
  readonly buffer?: OutputBuffer;
}

export interface ApiFunction {
  readonly name: string;
  /** The table's section, such as `memory` or `graph`. */
  readonly topic: string;
  /** All of them, in C's order. */
  readonly parameters: readonly ApiParameter[];
  /** The `in` and `inout` parameters: the JavaScript arguments. */
  readonly inputs: readonly ApiParameter[];
  /** The `out` and `inout` parameters. One is the JavaScript result; several make an object, by name. */
  readonly outputs: readonly ApiParameter[];
  /** The C return type. A status (`hipError_t`, `hiprtcResult`) becomes an exception unless `returns` is set. */
  readonly cReturnType: string;
  /** Set when C's return value is the result, as with `hipGetErrorName` and `hipGetLastError`. */
  readonly returns?: ApiType;
  /** Whether the call can block in C, and so returns a promise. */
  readonly blocking: boolean;
  /** The vendor library's symbol, which is `name` except for versioned functions. */
  readonly symbol: string;
}

export interface ApiField extends Declaration {
  /** Padding that C declares and JavaScript never sees. */
  readonly reserved: boolean;
  /** For a bit field of an `unsigned`, its width. */
  readonly bits?: number;
  /** For a union in a struct: the sibling field, an enum, that says which member is in use. */
  readonly selector?: string;
  /** For a union's member: the selector's value, by name, with which it is in use. */
  readonly when?: string;
}

export interface ApiStruct {
  /** A type that C declares in place, with no name, is called `Outer.field`. */
  readonly name: string;
  readonly kind: "struct" | "union";
  /** A field named "" is an anonymous union. In JavaScript its members belong to the outer object. */
  readonly fields: readonly ApiField[];
}

export interface ApiCallback {
  readonly name: string;
  /** It returns `void`. A JavaScript callback may return a promise, which holds back its stream. */
  readonly parameters: readonly ApiParameter[];
}
