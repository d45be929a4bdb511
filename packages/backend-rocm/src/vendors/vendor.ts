import type { KernelSignature } from "@hipts/core";
import type { VendorCompiler } from "../code/vendor-compiler.ts";
import type { Binding, DirectFunctions } from "../native/binding.ts";

export type Selection = readonly [address: number, argument: number];

/** A vendor's library, made to look like AMD's. Each open gpu has its own. */
export interface Vendor {
  readonly description: string;
  readonly deviceCount: number;
  readonly binding: Binding;
  /** For what `binding` has no function with the same parameters. */
  readonly adapters: Partial<DirectFunctions>;
  /** Throws if the vendor's compiler is not installed. */
  compiler(device: number): VendorCompiler;
  /** The call that makes `device` current on whichever thread makes it. */
  select(device: number): Selection;
  /** The kernels in one of the vendor's own code objects, whose parameters have only a place and a size. */
  kernelsOf(module: number, image: Uint8Array): KernelSignature[];
  /** Throws if the vendor's loader would read past the end of `image`. */
  checkImage(image: Uint8Array): void;
  /** Frees all that this gpu has on a device, if the vendor can do so without harm to other gpus. */
  discard?(device: number): Promise<void>;
}
