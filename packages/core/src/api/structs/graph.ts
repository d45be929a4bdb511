export const graph = {
  hipBatchMemOpNodeParams: `struct { hipCtx_t ctx; unsigned count;
    @count(count) hipStreamBatchMemOpParams* paramArray; unsigned flags }`,
  hipHostNodeParams: "struct { hipHostFn_t fn; void* userData }",
  hipKernelNodeParams: `struct { dim3 blockDim; @extra(func) void** extra; void* func; dim3 gridDim;
    @arguments(func) void** kernelParams; unsigned sharedMemBytes }`,
  hipMemsetParams:
    "struct { void* dst; unsigned elementSize; size_t height, pitch; unsigned value; size_t width }",
  hipMemAllocNodeParams: `struct { hipMemPoolProps poolProps;
    @count(accessDescCount) const hipMemAccessDesc* accessDescs; size_t accessDescCount, bytesize;
    void* dptr }`,
  hipGraphInstantiateParams: `struct { hipGraphNode_t errNode_out; unsigned long long flags;
    hipGraphInstantiateResult result_out; hipStream_t uploadStream }`,
  hipMemcpyNodeParams: "struct { int flags; @reserved int reserved[3]; hipMemcpy3DParms copyParams }",
  hipChildGraphNodeParams: "struct { hipGraph_t graph }",
  hipEventWaitNodeParams: "struct { hipEvent_t event }",
  hipEventRecordNodeParams: "struct { hipEvent_t event }",
  hipMemFreeNodeParams: "struct { void* dptr }",
  hipGraphNodeParams: `struct { hipGraphNodeType type; @reserved int reserved0[3];
    @selector(type) union { @reserved long long reserved1[29];
    @when(hipGraphNodeTypeKernel) hipKernelNodeParams kernel;
    @when(hipGraphNodeTypeMemcpy) hipMemcpyNodeParams memcpy;
    @when(hipGraphNodeTypeMemset) hipMemsetParams memset; @when(hipGraphNodeTypeHost) hipHostNodeParams host;
    @when(hipGraphNodeTypeGraph) hipChildGraphNodeParams graph;
    @when(hipGraphNodeTypeWaitEvent) hipEventWaitNodeParams eventWait;
    @when(hipGraphNodeTypeEventRecord) hipEventRecordNodeParams eventRecord;
    @when(hipGraphNodeTypeExtSemaphoreSignal) hipExternalSemaphoreSignalNodeParams extSemSignal;
    @when(hipGraphNodeTypeExtSemaphoreWait) hipExternalSemaphoreWaitNodeParams extSemWait;
    @when(hipGraphNodeTypeMemAlloc) hipMemAllocNodeParams alloc;
    @when(hipGraphNodeTypeMemFree) hipMemFreeNodeParams free }; @reserved long long reserved2 }`,
  hipGraphEdgeData:
    "struct { unsigned char from_port; @reserved unsigned char reserved[5]; unsigned char to_port, type }",
};
