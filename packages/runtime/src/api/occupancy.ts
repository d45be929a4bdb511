import { type HipErrorName, hipOccupancyDisableCachingOverride } from "@hipts/core";
import type { Context } from "../context.ts";
import { checkFlags, invalidValue } from "../errors.ts";
import { blocksPerMultiprocessor, maxThreadsPerBlock } from "../modules/occupancy.ts";
import type { Functions } from "./functions.ts";

type Query<Result> = (kernel: number, first: number, second: number, flags?: number) => Result;

export function occupancyFunctions({ info, modules }: Context): Functions {
  const activeBlocks = (unknownKernel?: HipErrorName): Query<number> => {
    return (handle, threads, sharedBytes, flags = 0) => {
      checkFlags(flags, hipOccupancyDisableCachingOverride);
      const kernel = modules.kernel(handle, unknownKernel);
      if (threads <= 0) invalidValue(`the block size is ${threads}`);
      return blocksPerMultiprocessor(info, kernel, threads, sharedBytes);
    };
  };

  const bestShape = (unknownKernel?: HipErrorName): Query<{ gridSize: number; blockSize: number }> => {
    return (handle, sharedBytes, limit, flags = 0) => {
      checkFlags(flags, hipOccupancyDisableCachingOverride);
      const kernel = modules.kernel(handle, unknownKernel);
      const blockSize = Math.min(maxThreadsPerBlock(info, kernel), limit > 0 ? limit : Infinity);
      const gridSize = blocksPerMultiprocessor(info, kernel, blockSize, sharedBytes) * info.multiprocessors;
      return { gridSize, blockSize };
    };
  };

  return {
    hipOccupancyMaxActiveBlocksPerMultiprocessor: activeBlocks(),
    hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags: activeBlocks(),
    hipOccupancyMaxPotentialBlockSize: bestShape(),
    hipModuleOccupancyMaxActiveBlocksPerMultiprocessor: activeBlocks("hipErrorInvalidValue"),
    hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags: activeBlocks("hipErrorInvalidValue"),
    hipModuleOccupancyMaxPotentialBlockSize: bestShape("hipErrorInvalidValue"),
    hipModuleOccupancyMaxPotentialBlockSizeWithFlags: bestShape("hipErrorInvalidValue"),
  };
}
