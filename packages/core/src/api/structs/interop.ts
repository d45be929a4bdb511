export const interop = {
  hipIpcMemHandle_t: "struct { char reserved[64] }",
  hipIpcEventHandle_t: "struct { char reserved[64] }",
  hipMemPoolPtrExportData: "struct { unsigned char reserved[64] }",
  hipExternalMemoryHandleDesc: `struct { hipExternalMemoryHandleType type; union { int fd;
    struct { void* handle; const void* name } win32; const void* nvSciBufObject } handle;
    unsigned long long size; unsigned flags; @reserved unsigned reserved[16] }`,
  hipExternalMemoryBufferDesc:
    "struct { unsigned long long offset, size; unsigned flags; @reserved unsigned reserved[16] }",
  hipExternalMemoryMipmappedArrayDesc: `struct { unsigned long long offset; hipChannelFormatDesc formatDesc;
    hipExtent extent; unsigned flags, numLevels }`,
  hipExternalSemaphoreHandleDesc: `struct { hipExternalSemaphoreHandleType type; union { int fd;
    struct { void* handle; const void* name } win32; const void* NvSciSyncObj } handle; unsigned flags;
    @reserved unsigned reserved[16] }`,
  hipExternalSemaphoreSignalParams: `struct { struct { struct { unsigned long long value } fence;
    union { void* fence; @reserved unsigned long long reserved } nvSciSync;
    struct { unsigned long long key } keyedMutex; @reserved unsigned reserved[12] } params; unsigned flags;
    @reserved unsigned reserved[16] }`,
  hipExternalSemaphoreWaitParams: `struct { struct { struct { unsigned long long value } fence;
    union { void* fence; @reserved unsigned long long reserved } nvSciSync; struct { unsigned long long key;
    unsigned timeoutMs } keyedMutex; @reserved unsigned reserved[10] } params; unsigned flags;
    @reserved unsigned reserved[16] }`,
  hipExternalSemaphoreSignalNodeParams: `struct { @count(numExtSems) hipExternalSemaphore_t* extSemArray;
    @count(numExtSems) const hipExternalSemaphoreSignalParams* paramsArray; unsigned numExtSems }`,
  hipExternalSemaphoreWaitNodeParams: `struct { @count(numExtSems) hipExternalSemaphore_t* extSemArray;
    @count(numExtSems) const hipExternalSemaphoreWaitParams* paramsArray; unsigned numExtSems }`,
};
