import {
  hipFuncAttribute,
  type hipFuncAttributes,
  hipFuncCache_t,
  hipFunction_attribute,
  hipSharedMemConfig,
} from "@hipts/core";
import type { Context } from "../context.ts";
import { checkEnum, fail, invalidValue } from "../errors.ts";
import { fileSystem } from "../files.ts";
import type { Kernel, Module } from "../modules/module.ts";
import { maxThreadsPerBlock } from "../modules/occupancy.ts";
import type { Functions } from "./functions.ts";
import { COMPUTE_CAPABILITY } from "./properties.ts";

/** There are no registers to count, but programs divide by this. */
const NOMINAL_REGISTERS = 32;

const ATTRIBUTE_FIELDS: Partial<Record<hipFunction_attribute, keyof hipFuncAttributes>> = {
  [hipFunction_attribute.HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK]: "maxThreadsPerBlock",
  [hipFunction_attribute.HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES]: "sharedSizeBytes",
  [hipFunction_attribute.HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES]: "constSizeBytes",
  [hipFunction_attribute.HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES]: "localSizeBytes",
  [hipFunction_attribute.HIP_FUNC_ATTRIBUTE_NUM_REGS]: "numRegs",
  [hipFunction_attribute.HIP_FUNC_ATTRIBUTE_PTX_VERSION]: "ptxVersion",
  [hipFunction_attribute.HIP_FUNC_ATTRIBUTE_BINARY_VERSION]: "binaryVersion",
  [hipFunction_attribute.HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA]: "cacheModeCA",
  [hipFunction_attribute.HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES]: "maxDynamicSharedSizeBytes",
  [hipFunction_attribute.HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT]: "preferredShmemCarveout",
};

function checkName(name: string): void {
  if (!name) invalidValue("the name is empty");
}

export function moduleFunctions(context: Context): Functions {
  const { info, modules, scheduler } = context;

  function load(image: Uint8Array): number | Promise<number> {
    const module = modules.load(image);
    return context.hostsProgram && module.object.module.pointerBytes === 8
      ? loadNarrowed(module)
      : module.handle;
  }

  /** A whole program passes 32-bit pointers, and its compiler makes kernels that take them. */
  async function loadNarrowed(wide: Module): Promise<number> {
    const { source } = wide.object;
    const { compiler } = context.options;
    modules.unload(wide);
    if (!source || !compiler) {
      const problem =
        "the code object has 64-bit pointers, and cannot be compiled again for this program's 32";
      return fail("hipErrorNoBinaryForGpu", problem, "Keep its source in it.");
    }
    const { code } = await compiler
      .compile(source.text, source.options)
      .catch((error: Error) =>
        fail("hipErrorNoBinaryForGpu", "the code object does not compile for a program", error.message),
      );
    context.checkOpen();
    return modules.load(code).handle;
  }

  async function loadFile(path: string): Promise<number> {
    checkName(path);
    const image = await fileSystem()
      .readFile(path)
      .catch((error: Error) => fail("hipErrorFileNotFound", `cannot read ${path}: ${error.message}`));
    context.checkOpen();
    return load(image);
  }

  function unload(handle: number): Promise<void> {
    modules.unload(modules.get(handle));
    return context.waitQuietly(scheduler.outstanding(context.current.ordinal));
  }

  function getFunction(handle: number, name: string): number {
    checkName(name);
    const module = modules.get(handle);
    const symbols = (): string =>
      module.kernels.map(({ signature }) => signature.symbol).join(", ") || "none";
    const kernel = module.findKernel(name);
    return (
      kernel?.handle ??
      fail("hipErrorNotFound", `no kernel is called "${name}"`, `The module has: ${symbols()}.`)
    );
  }

  function dynamicSharedLimit(kernel: Kernel): number {
    return Math.max(0, info.maxSharedBytesPerBlock - kernel.resources.sharedBytes);
  }

  function attributesOf(kernel: Kernel): hipFuncAttributes {
    const version = COMPUTE_CAPABILITY.major * 10 + COMPUTE_CAPABILITY.minor;
    return {
      binaryVersion: version,
      ptxVersion: version,
      cacheModeCA: 0,
      constSizeBytes: kernel.resources.constantBytes,
      localSizeBytes: kernel.resources.localBytes,
      sharedSizeBytes: kernel.resources.sharedBytes,
      maxDynamicSharedSizeBytes: kernel.maxDynamicSharedBytes ?? dynamicSharedLimit(kernel),
      maxThreadsPerBlock: maxThreadsPerBlock(info, kernel),
      numRegs: NOMINAL_REGISTERS,
      preferredShmemCarveout: kernel.sharedCarveout,
    };
  }

  const kernelCount = (module: number): number => modules.get(module).kernels.length;
  const symbolOf = (kernel: number): string | null => modules.findKernel(kernel)?.signature.symbol ?? null;

  return {
    hipModuleLoad: loadFile,
    hipModuleLoadData: load,
    hipModuleLoadDataEx: load,
    hipModuleLoadFatBinary: load,
    hipModuleUnload: unload,
    hipModuleGetFunction: getFunction,
    hipModuleGetFunctionCount: kernelCount,
    hipModuleGetGlobal(handle, name) {
      checkName(name);
      const module = modules.get(handle);
      const index = module.findGlobal(name) ?? fail("hipErrorNotFound", `no variable is called "${name}"`);
      const { address, size } = modules.variableOf(module, index);
      return { dptr: address, bytes: size };
    },
    hipLibraryLoadData: load,
    hipLibraryLoadFromFile: loadFile,
    hipLibraryUnload: unload,
    hipLibraryGetKernel: getFunction,
    hipLibraryGetKernelCount: kernelCount,
    hipGetSymbolAddress: (symbol) => modules.variable(symbol).address,
    hipGetSymbolSize: (symbol) => modules.variable(symbol).size,
    hipGetFuncBySymbol: (kernel) => modules.kernel(kernel).handle,
    hipKernelNameRef: symbolOf,
    hipKernelNameRefByPtr: symbolOf,
    hipFuncGetAttributes: (kernel) => attributesOf(modules.kernel(kernel)),
    hipFuncGetAttribute(attribute, handle) {
      const attributes = attributesOf(modules.kernel(handle, "hipErrorInvalidHandle"));
      return attributes[
        ATTRIBUTE_FIELDS[attribute] ?? invalidValue(`${attribute} is not a function attribute`)
      ];
    },
    hipFuncSetAttribute(handle, attribute, value) {
      const kernel = modules.kernel(handle);
      const checkRange = (lowest: number, highest: number): number =>
        value >= lowest && value <= highest
          ? value
          : invalidValue(`${value} is not in ${lowest} to ${highest}`);
      if (attribute < 0 || attribute > hipFuncAttribute.hipFuncAttributeMax) {
        invalidValue(`${attribute} is not a valid hipFuncAttribute`);
      } else if (attribute === hipFuncAttribute.hipFuncAttributeMaxDynamicSharedMemorySize) {
        kernel.maxDynamicSharedBytes = checkRange(0, dynamicSharedLimit(kernel));
      } else if (attribute === hipFuncAttribute.hipFuncAttributePreferredSharedMemoryCarveout) {
        kernel.sharedCarveout = checkRange(-1, 100);
      }
    },
    // These two are hints about hardware that neither AMD's devices nor ours have.
    hipFuncSetCacheConfig(kernel, config) {
      modules.kernel(kernel);
      checkEnum(hipFuncCache_t, config, "hipFuncCache_t");
    },
    hipFuncSetSharedMemConfig(kernel, config) {
      modules.kernel(kernel);
      checkEnum(hipSharedMemConfig, config, "hipSharedMemConfig");
    },
  };
}
