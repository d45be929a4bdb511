export const interop = {
  hipIpcGetMemHandle: "(@out hipIpcMemHandle_t* handle, void* devPtr)",
  hipIpcOpenMemHandle: "(@out void** devPtr, hipIpcMemHandle_t handle, unsigned flags)",
  hipIpcCloseMemHandle: "@blocking (void* devPtr)",
  hipIpcGetEventHandle: "(@out hipIpcEventHandle_t* handle, hipEvent_t event)",
  hipIpcOpenEventHandle: "(@out hipEvent_t* event, hipIpcEventHandle_t handle)",
  hipImportExternalSemaphore:
    "(@out hipExternalSemaphore_t* extSem_out, const hipExternalSemaphoreHandleDesc* semHandleDesc)",
  hipSignalExternalSemaphoresAsync: `(@count(numExtSems) const hipExternalSemaphore_t* extSemArray,
    @count(numExtSems) const hipExternalSemaphoreSignalParams* paramsArray, unsigned numExtSems,
    hipStream_t stream)`,
  hipWaitExternalSemaphoresAsync: `(@count(numExtSems) const hipExternalSemaphore_t* extSemArray,
    @count(numExtSems) const hipExternalSemaphoreWaitParams* paramsArray, unsigned numExtSems,
    hipStream_t stream)`,
  hipDestroyExternalSemaphore: "(hipExternalSemaphore_t extSem)",
  hipImportExternalMemory:
    "(@out hipExternalMemory_t* extMem_out, const hipExternalMemoryHandleDesc* memHandleDesc)",
  hipExternalMemoryGetMappedBuffer:
    "(@out void** devPtr, hipExternalMemory_t extMem, const hipExternalMemoryBufferDesc* bufferDesc)",
  hipDestroyExternalMemory: "(hipExternalMemory_t extMem)",
  hipExternalMemoryGetMappedMipmappedArray: `(@out hipMipmappedArray_t* mipmap, hipExternalMemory_t extMem,
    const hipExternalMemoryMipmappedArrayDesc* mipmapDesc)`,
  hipMemPoolExportToShareableHandle: `(@out @as(int*) void* shared_handle, hipMemPool_t mem_pool,
    hipMemAllocationHandleType handle_type, unsigned flags)`,
  hipMemPoolImportFromShareableHandle: `(@out hipMemPool_t* mem_pool, void* shared_handle,
    hipMemAllocationHandleType handle_type, unsigned flags)`,
  hipMemPoolExportPointer: "(@out hipMemPoolPtrExportData* export_data, void* dev_ptr)",
  hipMemPoolImportPointer:
    "(@out void** dev_ptr, hipMemPool_t mem_pool, hipMemPoolPtrExportData* export_data)",
  hipMemGetHandleForAddressRange: `(@out @as(int*) void* handle, hipDeviceptr_t dptr, size_t size,
    hipMemRangeHandleType handleType, unsigned long long flags)`,
  hipGraphAddExternalSemaphoresWaitNode: `(@out hipGraphNode_t* pGraphNode, hipGraph_t graph,
    @count(numDependencies) const hipGraphNode_t* pDependencies, size_t numDependencies,
    const hipExternalSemaphoreWaitNodeParams* nodeParams)`,
  hipGraphAddExternalSemaphoresSignalNode: `(@out hipGraphNode_t* pGraphNode, hipGraph_t graph,
    @count(numDependencies) const hipGraphNode_t* pDependencies, size_t numDependencies,
    const hipExternalSemaphoreSignalNodeParams* nodeParams)`,
  hipGraphExternalSemaphoresSignalNodeSetParams:
    "(hipGraphNode_t hNode, const hipExternalSemaphoreSignalNodeParams* nodeParams)",
  hipGraphExternalSemaphoresWaitNodeSetParams:
    "(hipGraphNode_t hNode, const hipExternalSemaphoreWaitNodeParams* nodeParams)",
  hipGraphExternalSemaphoresSignalNodeGetParams:
    "(hipGraphNode_t hNode, @out hipExternalSemaphoreSignalNodeParams* params_out)",
  hipGraphExternalSemaphoresWaitNodeGetParams:
    "(hipGraphNode_t hNode, @out hipExternalSemaphoreWaitNodeParams* params_out)",
  hipGraphExecExternalSemaphoresSignalNodeSetParams: `(hipGraphExec_t hGraphExec, hipGraphNode_t hNode,
    const hipExternalSemaphoreSignalNodeParams* nodeParams)`,
  hipGraphExecExternalSemaphoresWaitNodeSetParams:
    "(hipGraphExec_t hGraphExec, hipGraphNode_t hNode, const hipExternalSemaphoreWaitNodeParams* nodeParams)",
  hipMemExportToShareableHandle: `(@out @as(int*) void* shareableHandle,
    hipMemGenericAllocationHandle_t handle, hipMemAllocationHandleType handleType, unsigned long long flags)`,
  hipMemImportFromShareableHandle:
    "(@out hipMemGenericAllocationHandle_t* handle, void* osHandle, hipMemAllocationHandleType shHandleType)",
  hipGraphicsMapResources:
    "(int count, @count(count) hipGraphicsResource_t* resources, hipStream_t stream = 0)",
  hipGraphicsSubResourceGetMappedArray:
    "(@out hipArray_t* array, hipGraphicsResource_t resource, unsigned arrayIndex, unsigned mipLevel)",
  hipGraphicsResourceGetMappedPointer:
    "(@out void** devPtr, @out size_t* size, hipGraphicsResource_t resource)",
  hipGraphicsUnmapResources:
    "(int count, @count(count) hipGraphicsResource_t* resources, hipStream_t stream = 0)",
  hipGraphicsUnregisterResource: "(hipGraphicsResource_t resource)",
  hipGLGetDevices: `(@out unsigned* pHipDeviceCount, @sized(hipDeviceCount,elements) int* pHipDevices,
    unsigned hipDeviceCount, hipGLDeviceList deviceList)`,
  hipGraphicsGLRegisterBuffer: "(@out hipGraphicsResource_t* resource, GLuint buffer, unsigned flags)",
  hipGraphicsGLRegisterImage:
    "(@out hipGraphicsResource_t* resource, GLuint image, GLenum target, unsigned flags)",
};
