export const memory = {
  hipPointerSetAttribute:
    "(@attribute(attribute) const void* value, hipPointer_attribute attribute, hipDeviceptr_t ptr)",
  hipPointerGetAttributes: "(@out hipPointerAttribute_t* attributes, @memory const void* ptr)",
  hipPointerGetAttribute:
    "(@out @attribute(attribute) void* data, hipPointer_attribute attribute, @memory hipDeviceptr_t ptr)",
  hipDrvPointerGetAttributes: `(unsigned numAttributes,
    @count(numAttributes) hipPointer_attribute* attributes,
    @scattered(numAttributes) @attribute(attributes) void** data, @memory hipDeviceptr_t ptr)`,
  hipMalloc: "(@out void** ptr, size_t size)",
  hipExtMallocWithFlags: "(@out void** ptr, size_t sizeBytes, unsigned flags)",
  hipMallocHost: "(@out void** ptr, size_t size)",
  hipMemAllocHost: "(@out void** ptr, size_t size)",
  hipHostMalloc: "(@out void** ptr, size_t size, unsigned flags = 0)",
  hipHostAlloc: "(@out void** ptr, size_t size, unsigned flags = 0)",
  hipHostGetDevicePointer: "(@out void** devPtr, @memory void* hstPtr, unsigned flags)",
  hipHostGetFlags: "(@out unsigned* flagsPtr, @memory void* hostPtr)",
  hipHostRegister: "(@memory(sizeBytes) void* hostPtr, size_t sizeBytes, unsigned flags)",
  hipHostUnregister: "@blocking (@memory void* hostPtr)",
  hipMallocPitch: "(@out void** ptr, @out size_t* pitch, size_t width, size_t height)",
  hipMemAllocPitch: `(@out hipDeviceptr_t* dptr, @out size_t* pitch, size_t widthInBytes, size_t height,
    unsigned elementSizeBytes)`,
  hipFree: "@blocking (void* ptr)",
  hipFreeHost: "@blocking (void* ptr)",
  hipHostFree: "@blocking (void* ptr)",
  hipMemGetInfo: "(@optional @out size_t* free, @optional @out size_t* total)",
  hipMemPtrGetInfo: "(void* ptr, @out size_t* size)",
  hipMalloc3D: "(@out hipPitchedPtr* pitchedDevPtr, hipExtent extent)",
  hipMemGetAddressRange:
    "(@optional @out hipDeviceptr_t* pbase, @optional @out size_t* psize, hipDeviceptr_t dptr)",
};

export const managedMemory = {
  hipMallocManaged: "(@out void** dev_ptr, size_t size, unsigned flags = hipMemAttachGlobal)",
  hipMemPrefetchAsync: "(const void* dev_ptr, size_t count, int device, hipStream_t stream = 0)",
  hipMemPrefetchAsync_v2:
    "(const void* dev_ptr, size_t count, hipMemLocation location, unsigned flags, hipStream_t stream = 0)",
  hipMemAdvise: "(const void* dev_ptr, size_t count, hipMemoryAdvise advice, int device)",
  hipMemAdvise_v2: "(const void* dev_ptr, size_t count, hipMemoryAdvise advice, hipMemLocation location)",
  hipMemRangeGetAttribute: `(@sized(data_size,bytes) @as(int*) void* data, size_t data_size,
    hipMemRangeAttribute attribute, const void* dev_ptr, size_t count)`,
  hipMemRangeGetAttributes: `(@scattered(num_attributes,data_sizes) @as(int**) void** data,
    @count(num_attributes) size_t* data_sizes, @count(num_attributes) hipMemRangeAttribute* attributes,
    size_t num_attributes, const void* dev_ptr, size_t count)`,
  hipStreamAttachMemAsync:
    "(hipStream_t stream, void* dev_ptr, size_t length = 0, unsigned flags = hipMemAttachSingle)",
};

export const pool = {
  hipDeviceGetDefaultMemPool: "(@out hipMemPool_t* mem_pool, int device)",
  hipDeviceSetMemPool: "(int device, hipMemPool_t mem_pool)",
  hipDeviceGetMemPool: "(@out hipMemPool_t* mem_pool, int device)",
  hipMallocAsync: "(@out void** dev_ptr, size_t size, hipStream_t stream)",
  hipFreeAsync: "(void* dev_ptr, hipStream_t stream)",
  hipMemPoolTrimTo: "(hipMemPool_t mem_pool, size_t min_bytes_to_hold)",
  hipMemPoolSetAttribute: "(hipMemPool_t mem_pool, hipMemPoolAttr attr, @attribute(attr) void* value)",
  hipMemPoolGetAttribute: "(hipMemPool_t mem_pool, hipMemPoolAttr attr, @out @attribute(attr) void* value)",
  hipMemPoolSetAccess:
    "(hipMemPool_t mem_pool, @count(count) const hipMemAccessDesc* desc_list, size_t count)",
  hipMemPoolGetAccess: "(@out hipMemAccessFlags* flags, hipMemPool_t mem_pool, hipMemLocation* location)",
  hipMemPoolCreate: "(@out hipMemPool_t* mem_pool, const hipMemPoolProps* pool_props)",
  hipMemPoolDestroy: "(hipMemPool_t mem_pool)",
  hipMallocFromPoolAsync: "(@out void** dev_ptr, size_t size, hipMemPool_t mem_pool, hipStream_t stream)",
};

export const virtualMemory = {
  hipMemAddressFree: "(void* devPtr, size_t size)",
  hipMemAddressReserve:
    "(@out void** ptr, size_t size, size_t alignment, void* addr, unsigned long long flags)",
  hipMemCreate: `(@out hipMemGenericAllocationHandle_t* handle, size_t size, const hipMemAllocationProp* prop,
    unsigned long long flags)`,
  hipMemGetAccess: "(@out unsigned long long* flags, const hipMemLocation* location, void* ptr)",
  hipMemGetAllocationGranularity:
    "(@out size_t* granularity, const hipMemAllocationProp* prop, hipMemAllocationGranularity_flags option)",
  hipMemGetAllocationPropertiesFromHandle:
    "(@out hipMemAllocationProp* prop, hipMemGenericAllocationHandle_t handle)",
  hipMemMap: `(void* ptr, size_t size, size_t offset, hipMemGenericAllocationHandle_t handle,
    unsigned long long flags)`,
  hipMemRelease: "(hipMemGenericAllocationHandle_t handle)",
  hipMemRetainAllocationHandle: "(@out hipMemGenericAllocationHandle_t* handle, void* addr)",
  hipMemSetAccess: "(void* ptr, size_t size, @count(count) const hipMemAccessDesc* desc, size_t count)",
  hipMemUnmap: "@blocking (void* ptr, size_t size)",
};
