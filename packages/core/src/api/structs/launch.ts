export const launch = {
  hipFuncAttributes: `struct { int binaryVersion, cacheModeCA; size_t constSizeBytes, localSizeBytes;
    int maxDynamicSharedSizeBytes, maxThreadsPerBlock, numRegs, preferredShmemCarveout, ptxVersion;
    size_t sharedSizeBytes }`,
  hipStreamBatchMemOpParams: `union { hipStreamBatchMemOpType operation;
    struct { hipStreamBatchMemOpType operation; hipDeviceptr_t address; union { uint32_t value;
    uint64_t value64 }; unsigned flags; hipDeviceptr_t alias } waitValue;
    struct { hipStreamBatchMemOpType operation; hipDeviceptr_t address; union { uint32_t value;
    uint64_t value64 }; unsigned flags; hipDeviceptr_t alias } writeValue;
    struct { hipStreamBatchMemOpType operation; unsigned flags } flushRemoteWrites;
    struct { hipStreamBatchMemOpType operation; unsigned flags } memoryBarrier; @reserved uint64_t pad[6] }`,
  dim3: "struct { uint32_t x = 1, y = 1, z = 1 }",
  hipLaunchParams: `struct { void* func; dim3 gridDim, blockDim; @arguments(func) void** args;
    size_t sharedMem; hipStream_t stream }`,
  hipFunctionLaunchParams: `struct { hipFunction_t function; unsigned gridDimX, gridDimY, gridDimZ, blockDimX,
    blockDimY, blockDimZ, sharedMemBytes; hipStream_t hStream; @arguments(function) void** kernelParams }`,
  hipAccessPolicyWindow: `struct { void* base_ptr; hipAccessProperty hitProp; float hitRatio;
    hipAccessProperty missProp; size_t num_bytes }`,
  hipLaunchMemSyncDomainMap: "struct { unsigned char default_, remote }",
  hipLaunchAttributeValue: `union { @reserved char pad[64]; hipAccessPolicyWindow accessPolicyWindow;
    int cooperative, priority; hipSynchronizationPolicy syncPolicy;
    hipLaunchMemSyncDomainMap memSyncDomainMap; hipLaunchMemSyncDomain memSyncDomain }`,
  hipLaunchAttribute:
    "struct { hipLaunchAttributeID id; @reserved char pad[4]; union { hipLaunchAttributeValue val, value } }",
  hipLaunchConfig_t: `struct { dim3 gridDim, blockDim; size_t dynamicSmemBytes; hipStream_t stream;
    @count(numAttrs) hipLaunchAttribute* attrs; unsigned numAttrs }`,
  HIP_LAUNCH_CONFIG: `struct { unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ,
    sharedMemBytes; hipStream_t hStream; @count(numAttrs) hipLaunchAttribute* attrs; unsigned numAttrs }`,
};
