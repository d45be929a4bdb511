/** CUDA's driver API as HIP's. Unlike HIP, it holds a device address in an integer. */
import { API_FUNCTION_NAMES, apiFunction } from "@hipts/core";
import { apiNames, DRIVER_ONLY } from "./cuda-names.ts";
import { declareParameter } from "./functions.ts";

/** Functions that the driver API shares with the runtime API, with the same parameters. */
const SHARED = new RegExp(
  `^hip(${[
    "DriverGetVersion|LaunchHostFunc|MemGetInfo|FuncGetAttribute|PointerGetAttribute|MemPrefetchAsync",
    "Device(GetAttribute|CanAccessPeer|GetP2PAttribute|GetPCIBusId|GetByPCIBusId|GetDefaultMemPool|[GS]etMemPool)",
    "(Stream|Event)(Destroy|Query|Synchronize)|Event(Record|RecordWithFlags|ElapsedTime)",
    "Stream(WaitEvent|CreateWithPriority|GetFlags|GetPriority|AddCallback|(Begin|End)Capture|IsCapturing)",
    "Stream(Wait|Write)Value(32|64)|MemPool(Create|Destroy|TrimTo|[GS]etAttribute|[GS]etAccess)",
    "Graph(Create|Destroy|Launch|InstantiateWithFlags|ExecDestroy)|Library(LoadData|LoadFromFile|Unload|GetKernel)",
  ].join("|")})$`,
);

/** HIP has some of these names too, such as `hipCtxSynchronize`, but refuses the calls. */
const RENAMED: Readonly<Record<string, string>> = {
  cuCtxGetCacheConfig: "hipDeviceGetCacheConfig",
  cuCtxGetFlags: "hipGetDeviceFlags",
  cuCtxGetLimit: "hipDeviceGetLimit",
  cuCtxGetStreamPriorityRange: "hipDeviceGetStreamPriorityRange",
  cuCtxSetCacheConfig: "hipDeviceSetCacheConfig",
  cuCtxSetLimit: "hipDeviceSetLimit",
  cuCtxSetSharedMemConfig: "hipDeviceSetSharedMemConfig",
  cuCtxSynchronize: "hipDeviceSynchronize",
  cuDeviceGetCount: "hipGetDeviceCount",
  cuEventCreate: "hipEventCreateWithFlags",
  cuGetErrorName: "hipDrvGetErrorName",
  cuGetErrorString: "hipDrvGetErrorString",
  cuLaunchCooperativeKernel: "hipModuleLaunchCooperativeKernel",
  cuLaunchKernel: "hipModuleLaunchKernel",
  cuMemAlloc: "hipMalloc",
  cuMemAllocAsync: "hipMallocAsync",
  cuMemAllocFromPoolAsync: "hipMallocFromPoolAsync",
  cuMemAllocManaged: "hipMallocManaged",
  cuMemFree: "hipFree",
  cuMemFreeAsync: "hipFreeAsync",
  cuMemFreeHost: "hipHostFree",
  cuMemHostAlloc: "hipHostAlloc",
  cuMemHostGetDevicePointer: "hipHostGetDevicePointer",
  cuMemHostRegister: "hipHostRegister",
  cuMemHostUnregister: "hipHostUnregister",
  cuOccupancyMaxActiveBlocksPerMultiprocessor: "hipModuleOccupancyMaxActiveBlocksPerMultiprocessor",
  cuStreamCreate: "hipStreamCreateWithFlags",
};

/** Functions in which HIP spells a device address as a `void` pointer, and how many of those come first. */
const VOID_ADDRESSES: readonly (readonly [name: RegExp, count: number])[] = [
  [/^cuMemAddressReserve$/, 2],
  [/^cuMem(Alloc(Async|FromPoolAsync|Managed)?|Free(Async)?|HostGetDevicePointer|PrefetchAsync)$/, 1],
  [/^cuMem(AddressFree|Map|Unmap|[GS]etAccess)$|^cuStream(Wait|Write)Value/, 1],
];

/** The prefixes of constants. The rest of a name goes from `MaxBlockDimX` to `MAX_BLOCK_DIM_X`. */
const CONSTANT_PREFIXES: readonly (readonly [hip: RegExp, cuda: string])[] = [
  [/^HIP_/, "CU_"],
  [/^hipError(?=[A-Z])/, "CUDA_ERROR_"],
  [/^hipComputeMode(?=[A-Z])/, "CU_COMPUTEMODE_"],
  [/^hipMemoryType(?=[A-Z])/, "CU_MEMORYTYPE_"],
  [/^hipMemAllocationGranularity(?=[A-Z])/, "CU_MEM_ALLOC_GRANULARITY_"],
  [/^hipMemPoolAttr(?=[A-Z])/, "CU_MEMPOOL_ATTR_"],
  [/^hipJitOption(?=[A-Z])/, "CU_JIT_"],
  [/^hipDeviceSchedule/, "CU_CTX_SCHED_"],
  [/^hip(?=(DeviceAttribute|Limit|FuncCache|StreamCapture(Mode|Status)|StreamWaitValue)[A-Z][a-z])/, "CU_"],
  [/^hip(?=Mem(Attach|AccessFlags|AllocationType|HandleType|LocationType)[A-Z])/, "CU_"],
  [/^hip(?=Event(Default|BlockingSync|DisableTiming)$|Stream(Default|NonBlocking|Legacy|PerThread)$)/, "CU_"],
];

function upperSnakeCase(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])/g, "_").toUpperCase();
}

export function driverNames(): string[] {
  const functions = new Set<string>(API_FUNCTION_NAMES);
  return apiNames().flatMap((name) => {
    const [prefix, cuda] = CONSTANT_PREFIXES.find(([hip]) => hip.test(name)) ?? [];
    if (!prefix || functions.has(name)) return [];
    const rest = name.replace(prefix, "");
    return `#define ${cuda}${name.startsWith("HIP_") ? rest : upperSnakeCase(rest)} ${name}`;
  });
}

/** A macro where the parameters are the same, and otherwise a function that converts the addresses. */
function driverFunction([cudaName, name]: readonly [string, string]): string {
  const { parameters } = apiFunction(name);
  const voidPointers = parameters.filter(({ cType }) => /^(const )?void\*/.test(cType));
  const count = VOID_ADDRESSES.find(([pattern]) => pattern.test(cudaName))?.[1] ?? 0;
  const addresses = new Set([
    ...voidPointers.slice(0, count),
    ...parameters.filter(({ cType }) => cType.startsWith("hipDeviceptr_t")),
  ]);
  if (addresses.size === 0) return `#define ${cudaName} ${name}`;
  const list = parameters.map((parameter) => {
    const cType = parameter.cType.replace(/^((const )?void\*|hipDeviceptr_t)/, "CUdeviceptr");
    return declareParameter(addresses.has(parameter) ? { ...parameter, cType } : parameter);
  });
  const values = parameters.map((parameter) =>
    addresses.has(parameter) ? `(${parameter.cType})${parameter.name}` : parameter.name,
  );
  return `inline hipError_t ${cudaName}(${list.join(", ")}) { return ${name}(${values.join(", ")}); }`;
}

export function driverFunctions(): string[] {
  const alike = API_FUNCTION_NAMES.filter((name) => DRIVER_ONLY.test(name) || SHARED.test(name)).map(
    (name) => [name.replace(/^hip/, "cu"), name] as const,
  );
  return Object.entries({ ...Object.fromEntries(alike), ...RENAMED }).map(driverFunction);
}
