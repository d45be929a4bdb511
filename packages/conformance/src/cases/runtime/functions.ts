import {
  type HipApi,
  hipFuncAttribute,
  hipFuncCache_t,
  hipFunction_attribute,
  hipOccupancyDefault,
  hipSharedMemConfig,
} from "@hipts/core";
import { defineCases } from "../../case.ts";
import {
  BASIC_KERNELS,
  INVALID_HANDLE,
  INVALID_VALUE,
  keysOf,
  newInt,
  readInt,
  UNDEFINED_FLAG,
  UNDEFINED_VALUE,
} from "./support.ts";

const NO_FUNCTION = "hipErrorInvalidDeviceFunction";
const { hipFuncAttributeMaxDynamicSharedMemorySize: DYNAMIC_SHARED } = hipFuncAttribute;
const { hipFuncAttributePreferredSharedMemoryCarveout: CARVEOUT } = hipFuncAttribute;

type Query<Result> = (hip: HipApi, kernel: number, first: number, second: number) => Result;

const ACTIVE_BLOCKS = {
  runtime: (hip, ...rest) => hip.hipOccupancyMaxActiveBlocksPerMultiprocessor(...rest),
  runtimeWithFlags: (hip, ...rest) => hip.hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(...rest, 0),
  module: (hip, ...rest) => hip.hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(...rest),
  moduleWithFlags: (hip, ...rest) =>
    hip.hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(...rest, 0),
} satisfies Record<string, Query<number>>;

const BEST_SHAPE = {
  runtime: (hip, ...rest) => hip.hipOccupancyMaxPotentialBlockSize(...rest),
  module: (hip, ...rest) => hip.hipModuleOccupancyMaxPotentialBlockSize(...rest),
  moduleWithFlags: (hip, ...rest) =>
    hip.hipModuleOccupancyMaxPotentialBlockSizeWithFlags(...rest, hipOccupancyDefault),
} satisfies Record<string, Query<{ gridSize: number; blockSize: number }>>;

export const functionCases = defineCases("function", { kernels: BASIC_KERNELS }, (test) => {
  test("names", (t) => {
    const { hip } = t;
    const handle = hip.hipGetFuncBySymbol(t.kernel("mangled").handle);
    t.equal(
      [hip.hipKernelNameRef(handle), hip.hipKernelNameRefByPtr(handle, 0)],
      ["_Z7mangledPf", "_Z7mangledPf"],
    );
    t.equal(hip.hipKernelNameRef(0), null);
    t.throws(NO_FUNCTION, () => hip.hipGetFuncBySymbol(0));
  });

  test("attributes", (t) => {
    const { hip } = t;
    const [rotate, bounded] = [t.kernel("rotate").handle, t.kernel("bounded").handle];
    t.like(hip.hipFuncGetAttributes(rotate), { sharedSizeBytes: 1024 });
    t.like(hip.hipFuncGetAttributes(bounded), { sharedSizeBytes: 0, maxThreadsPerBlock: 64 });
    t.equal(
      hip.hipFuncGetAttribute(hipFunction_attribute.HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, rotate),
      1024,
    );
    t.equal(
      hip.hipFuncGetAttribute(hipFunction_attribute.HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, bounded),
      64,
    );
    t.throws(NO_FUNCTION, () => hip.hipFuncGetAttributes(0));
    t.throws(INVALID_HANDLE, () =>
      hip.hipFuncGetAttribute(hipFunction_attribute.HIP_FUNC_ATTRIBUTE_NUM_REGS, 0),
    );
    t.throws(INVALID_VALUE, () => hip.hipFuncGetAttribute(UNDEFINED_VALUE, rotate));
  });

  test("set-attribute", async (t) => {
    const { hip } = t;
    const module = await t.gpu.load(await t.codeObject(BASIC_KERNELS));
    t.defer(() => module.dispose());
    const { handle } = module.kernel("rotate");
    hip.hipFuncSetAttribute(handle, DYNAMIC_SHARED, 90);
    hip.hipFuncSetAttribute(handle, CARVEOUT, 50);
    t.like(hip.hipFuncGetAttributes(handle), { maxDynamicSharedSizeBytes: 90, preferredShmemCarveout: 50 });
    const limit = t.gpu.properties().sharedMemPerBlockOptin;
    t.throws(INVALID_VALUE, () => hip.hipFuncSetAttribute(handle, DYNAMIC_SHARED, limit - 1020));
    t.throws(INVALID_VALUE, () => hip.hipFuncSetAttribute(handle, CARVEOUT, 101));
    t.throws(INVALID_VALUE, () => hip.hipFuncSetAttribute(handle, UNDEFINED_VALUE, 0));
    t.throws(NO_FUNCTION, () => hip.hipFuncSetAttribute(0, CARVEOUT, 0));
  });

  test("the-last-attribute-does-nothing", (t) => {
    const { handle } = t.kernel("store");
    const before = t.hip.hipFuncGetAttributes(handle);
    t.hip.hipFuncSetAttribute(handle, hipFuncAttribute.hipFuncAttributeMax, 90);
    t.equal(t.hip.hipFuncGetAttributes(handle), before);
  });

  test("cache-hints-change-no-result", async (t) => {
    const { hip } = t;
    const [kernel, digits] = [t.kernel("append"), newInt(t)];
    for (const hint of [3, 2, 1, 0]) {
      hip.hipFuncSetCacheConfig(kernel.handle, hint);
      hip.hipFuncSetSharedMemConfig(kernel.handle, hint % 3);
      kernel.launch({ grid: 1, block: 1 }, digits, hint);
    }
    t.equal(await readInt(t, digits), 3210);
    t.throws(INVALID_VALUE, () => hip.hipFuncSetCacheConfig(kernel.handle, UNDEFINED_VALUE));
    t.throws(INVALID_VALUE, () => hip.hipFuncSetSharedMemConfig(kernel.handle, UNDEFINED_VALUE));
    t.throws(NO_FUNCTION, () => hip.hipFuncSetCacheConfig(0, hipFuncCache_t.hipFuncCachePreferL1));
    t.throws(NO_FUNCTION, () =>
      hip.hipFuncSetSharedMemConfig(0, hipSharedMemConfig.hipSharedMemBankSizeDefault),
    );
  });

  test("active-blocks", { params: { form: keysOf(ACTIVE_BLOCKS) } }, (t, { form }) => {
    const { maxThreadsPerMultiProcessor, maxSharedMemoryPerMultiProcessor, sharedMemPerBlock } =
      t.gpu.properties();
    const blocks = (threads: number, shared: number): number =>
      ACTIVE_BLOCKS[form](t.hip, t.kernel("reverse").handle, threads, shared);
    t.between(blocks(256, 0), 1, maxThreadsPerMultiProcessor / 256);
    t.between(blocks(64, 0), blocks(256, 0), maxThreadsPerMultiProcessor / 64);
    t.between(blocks(64, sharedMemPerBlock), 1, maxSharedMemoryPerMultiProcessor / sharedMemPerBlock);
    t.throws(INVALID_VALUE, () => blocks(0, 0));
  });

  test("best-shape", { params: { form: keysOf(BEST_SHAPE) } }, (t, { form }) => {
    const { maxThreadsPerBlock, multiProcessorCount } = t.gpu.properties();
    const best = BEST_SHAPE[form];
    const { gridSize, blockSize } = best(t.hip, t.kernel("add").handle, 0, 0);
    t.between(blockSize, t.warpSize, maxThreadsPerBlock);
    t.equal([blockSize % t.warpSize, gridSize % multiProcessorCount], [0, 0]);
    t.between(gridSize, multiProcessorCount, Infinity);
    t.between(best(t.hip, t.kernel("add").handle, 0, 128).blockSize, t.warpSize, 128);
    t.between(best(t.hip, t.kernel("bounded").handle, 0, 0).blockSize, t.warpSize, 64);
    t.throws(form === "runtime" ? NO_FUNCTION : INVALID_VALUE, () => best(t.hip, 0, 0, 0));
  });

  test("occupancy-flags", (t) => {
    const { handle } = t.kernel("add");
    t.throws(INVALID_VALUE, () =>
      t.hip.hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(handle, 64, 0, UNDEFINED_FLAG),
    );
  });
});
