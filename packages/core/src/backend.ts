import type { HipImplementation } from "./api/types.generated.ts";
import type { Compiler } from "./compiler.ts";
import type { KernelSignature, ModuleSignature } from "./signature.ts";

export interface DeviceOptions {
  /** How many devices to simulate. */
  readonly devices?: number;
  readonly warpSize?: 32 | 64;
  /** Looks for races, uninitialised reads and other kernel bugs. */
  readonly check?: boolean;
}

export interface BackendOptions extends DeviceOptions {
  /** For hiprtc, and for code objects that must be built again. */
  readonly compiler?: Compiler;
  /** Takes what kernels print, newlines included, before the wait that covers them resolves. */
  readonly print: (text: string) => void;
  /** A whole C++ program will run its host side in the backend's address space, with 32-bit pointers. */
  readonly wholeProgram?: boolean;
}

/** What `hipts doctor` shows. Devices and their limits come from opening a usable backend. */
export type BackendProbe =
  /** With `emulated`, the GPU is a driver's imitation on the CPU. */
  | { readonly usable: true; readonly detail: string; readonly emulated?: boolean }
  | { readonly usable: false; readonly reason: string };

export interface BackendPlugin {
  readonly name: string;
  /** Says whether `open` would work here. Never rejects. */
  probe(): Promise<BackendProbe>;
  /** Rejects with the reason if the backend cannot start, or cannot honour an option. */
  open(options: BackendOptions): Promise<Backend>;
}

/** One opened backend. Nothing here is called after `close`. Failures are thrown as `HipError`s. */
export interface Backend {
  /**
   * The table's functions, called with no `this`. Any that is missing fails with `hipErrorNotSupported`.
   *
   * Arguments have the right JavaScript types and fit their C types. Defaults are filled in, structs are
   * complete copies, lists are copies as long as their count, a null pointer or handle is 0, and host memory
   * is a `Uint8Array`, long enough where the table gives an extent. The backend checks the rest: handles,
   * addresses, enum values and flags. A blocking function may throw, return its result, or return a promise.
   *
   * Core keeps the last error, and provides the error-name functions, `hipApiName` and `hipGetProcAddress`.
   */
  readonly functions: Partial<HipImplementation>;

  /** The backend's own compiler, which `gpu.compile` then prefers to the one given to `open`. */
  readonly compiler?: Compiler;

  /** `module` came from `hipModuleLoadData`. */
  moduleSignature(module: number): ModuleSignature;

  /** The signature behind anything that a launch takes as its function, or undefined if that is unknown. */
  kernelSignature(kernel: number): KernelSignature | undefined;

  /**
   * `hipLaunchKernel` for a `hipFunction_t`, with nothing to allocate. The caller reuses `shape` and
   * `argumentBuffer` once this returns. The buffer is `argumentBytes` long, and starts an `ArrayBuffer` whose
   * length is a multiple of 8.
   */
  launch(kernel: number, shape: LaunchShape, argumentBuffer: Uint8Array): void;

  /** The host's view of a range of pinned or managed memory, with no copy. Valid until that is freed. */
  hostView(pointer: number, byteLength: number): Uint8Array;

  /** Where a range of device memory lies, if the backend is built on WebGPU. */
  gpuBuffer?(pointer: number, byteLength: number): GpuBufferRange;

  /** Stops running work, rejects pending waits, and frees everything. */
  close(): Promise<void>;
}

/** One of WebGPU's interfaces, for a project that has their types. */
export type WebGpuObject<Name extends string> =
  typeof globalThis extends Record<Name, { prototype: infer Instance }> ? Instance : unknown;

/** Also a valid `GPUBufferBinding`. */
export interface GpuBufferRange {
  readonly device: WebGpuObject<"GPUDevice">;
  readonly buffer: WebGpuObject<"GPUBuffer">;
  readonly offset: number;
  readonly size: number;
}

/** Each is an integer in 0 to 2^32 - 1. */
export interface LaunchShape {
  readonly gridX: number;
  readonly gridY: number;
  readonly gridZ: number;
  readonly blockX: number;
  readonly blockY: number;
  readonly blockZ: number;
  readonly sharedMemBytes: number;
  readonly stream: number;
}
