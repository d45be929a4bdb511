export type { KernelVariant, WgslKernel } from "./kernel-abi.ts";
