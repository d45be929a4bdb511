import {
  hipFunction_attribute as Attribute,
  type HipErrorName,
  hipFuncAttribute,
  hipFuncCache_t,
  hipOccupancyDisableCachingOverride,
  hipSharedMemConfig,
} from "@hipts/core";
import { expectFlags, expectValue, fail } from "../errors.ts";
import type { Functions } from "../native/binding.ts";
import type { Session } from "../session.ts";

export function moduleFunctions(session: Session): Functions {
  const { modules, direct } = session;
  const vendorKernel = (handle: number, error?: HipErrorName): number =>
    modules.loaded(modules.kernel(handle, error)).handle;
  const load = (image: Uint8Array): Promise<number> => modules.load(image);
  const loadFile = async (path: string): Promise<number> => {
    const { device } = session;
    const image = await process
      .getBuiltinModule("node:fs/promises")
      .readFile(path)
      .catch((error) => fail("hipErrorFileNotFound", error.message));
    return session.onDevice(device, () => load(image));
  };
  const unload = (handle: number): Promise<void> => {
    modules.get(handle);
    return modules.unload(handle);
  };
  const findKernel = (module: number, symbol: string): number => {
    const { kernels } = modules.get(module);
    expectValue(symbol, "the name is empty");
    return kernels.get(symbol) ?? fail("hipErrorNotFound", `the module has no kernel ${symbol}`);
  };
  const countKernels = (module: number): number => modules.get(module).kernels.size;
  const nameOf = (kernel: number): string | null => modules.kernels.get(kernel)?.signature.symbol ?? null;
  const activeBlocks = (kernel: number, threads: number, sharedBytes: number, flags = 0): number => {
    expectFlags(flags, hipOccupancyDisableCachingOverride);
    expectValue(threads > 0, "the block is empty");
    return direct.hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(
      vendorKernel(kernel),
      threads,
      sharedBytes,
    );
  };
  const bestShape =
    (error: HipErrorName) =>
    (
      kernel: number,
      sharedBytes: number,
      limit: number,
      flags = 0,
    ): { gridSize: number; blockSize: number } => {
      expectFlags(flags, hipOccupancyDisableCachingOverride);
      return direct.hipModuleOccupancyMaxPotentialBlockSize(vendorKernel(kernel, error), sharedBytes, limit);
    };
  const nativeKernel = (handle: number): number => modules.loaded(modules.kernel(handle)).native;
  return {
    hipModuleLoadData: load,
    hipModuleLoadDataEx: load,
    hipModuleLoadFatBinary: load,
    hipLibraryLoadData: load,
    hipModuleLoad: loadFile,
    hipLibraryLoadFromFile: loadFile,
    hipModuleUnload: unload,
    hipLibraryUnload: unload,
    hipModuleGetFunction: findKernel,
    hipLibraryGetKernel: findKernel,
    hipModuleGetFunctionCount: countKernels,
    hipLibraryGetKernelCount: countKernels,
    hipModuleGetGlobal: (module, symbol) => modules.variable(module, symbol),
    hipGetFuncBySymbol: (kernel) => modules.kernel(kernel) && kernel,
    hipKernelNameRef: nameOf,
    hipKernelNameRefByPtr: nameOf,
    hipFuncGetAttribute: (attribute, kernel) =>
      direct.hipFuncGetAttribute(attribute, vendorKernel(kernel, "hipErrorInvalidHandle")),
    hipFuncGetAttributes(kernel) {
      const read = (attribute: Attribute): number =>
        direct.hipFuncGetAttribute(attribute, vendorKernel(kernel));
      return {
        maxThreadsPerBlock: read(Attribute.HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
        sharedSizeBytes: read(Attribute.HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES),
        constSizeBytes: read(Attribute.HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES),
        localSizeBytes: read(Attribute.HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES),
        numRegs: read(Attribute.HIP_FUNC_ATTRIBUTE_NUM_REGS),
        ptxVersion: read(Attribute.HIP_FUNC_ATTRIBUTE_PTX_VERSION),
        binaryVersion: read(Attribute.HIP_FUNC_ATTRIBUTE_BINARY_VERSION),
        cacheModeCA: read(Attribute.HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA),
        maxDynamicSharedSizeBytes: read(Attribute.HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES),
        preferredShmemCarveout: read(Attribute.HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT),
      };
    },
    hipFuncSetAttribute(kernel, attribute, value) {
      const native = nativeKernel(kernel);
      expectValue(attribute in hipFuncAttribute, `${attribute} is not an attribute`);
      if (attribute !== hipFuncAttribute.hipFuncAttributeMax)
        direct.hipFuncSetAttribute(native, attribute, value);
    },
    hipFuncSetCacheConfig(kernel, config) {
      const native = nativeKernel(kernel);
      expectValue(config in hipFuncCache_t, `${config} is not a cache preference`);
      direct.hipFuncSetCacheConfig(native, config);
    },
    // No card of either vendor still has a choice of bank size.
    hipFuncSetSharedMemConfig: (kernel, config) =>
      expectValue(modules.kernel(kernel) && config in hipSharedMemConfig, `${config} is not a bank size`),
    hipOccupancyMaxActiveBlocksPerMultiprocessor: activeBlocks,
    hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags: activeBlocks,
    hipModuleOccupancyMaxActiveBlocksPerMultiprocessor: activeBlocks,
    hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags: activeBlocks,
    hipOccupancyMaxPotentialBlockSize: bestShape("hipErrorInvalidDeviceFunction"),
    hipModuleOccupancyMaxPotentialBlockSize: bestShape("hipErrorInvalidValue"),
    hipModuleOccupancyMaxPotentialBlockSizeWithFlags: bestShape("hipErrorInvalidValue"),
  };
}
