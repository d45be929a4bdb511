import type { UnsupportedError } from "@hipts/kernel-ir";
import type { KernelVariant, WasmKernel } from "../kernel-abi.ts";

export interface EmitRequest {
  /** A code object, which crosses threads far faster than its decoded module. Left out if it is the last one's. */
  readonly code?: Uint8Array;
  readonly kernel: number;
  readonly variant: KernelVariant;
}

/** `where` is set for an `UnsupportedError`, whose class would not survive the message. */
export type EmitReply = WasmKernel | { readonly message: string; readonly where?: UnsupportedError["where"] };
