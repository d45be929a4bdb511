export const memory = {
  hipPointerAttribute_t: `struct { hipMemoryType type; int device; void* devicePointer; void* hostPointer;
    int isManaged; unsigned allocationFlags }`,
  hip_Memcpy2D: `struct { size_t srcXInBytes, srcY; hipMemoryType srcMemoryType; @reads const void* srcHost;
    hipDeviceptr_t srcDevice; hipArray_t srcArray; size_t srcPitch, dstXInBytes, dstY;
    hipMemoryType dstMemoryType; @writes void* dstHost; hipDeviceptr_t dstDevice; hipArray_t dstArray;
    size_t dstPitch, WidthInBytes, Height }`,
  hipPitchedPtr: "struct { @memory void* ptr; size_t pitch, xsize, ysize }",
  hipExtent: "struct { size_t width, height, depth }",
  hipPos: "struct { size_t x, y, z }",
  hipMemcpy3DParms: `struct { hipArray_t srcArray; hipPos srcPos; hipPitchedPtr srcPtr; hipArray_t dstArray;
    hipPos dstPos; hipPitchedPtr dstPtr; hipExtent extent; hipMemcpyKind kind }`,
  HIP_MEMCPY3D: `struct { size_t srcXInBytes, srcY, srcZ, srcLOD; hipMemoryType srcMemoryType;
    @reads const void* srcHost; hipDeviceptr_t srcDevice; hipArray_t srcArray; size_t srcPitch, srcHeight,
    dstXInBytes, dstY, dstZ, dstLOD; hipMemoryType dstMemoryType; @writes void* dstHost;
    hipDeviceptr_t dstDevice; hipArray_t dstArray; size_t dstPitch, dstHeight, WidthInBytes, Height, Depth }`,
  hipMemLocation: "struct { hipMemLocationType type; int id }",
  hipMemcpyAttributes: `struct { hipMemcpySrcAccessOrder srcAccessOrder; hipMemLocation srcLocHint,
    dstLocHint; unsigned flags }`,
  hipOffset3D: "struct { size_t x, y, z }",
  hipMemcpy3DOperand: `struct { hipMemcpy3DOperandType type; union { struct { @memory void* ptr;
    size_t rowLength, layerHeight; hipMemLocation locHint } ptr; struct { hipArray_t array;
    hipOffset3D offset } array } op }`,
  hipMemcpy3DBatchOp: `struct { hipMemcpy3DOperand src, dst; hipExtent extent;
    hipMemcpySrcAccessOrder srcAccessOrder; unsigned flags }`,
  hipMemcpy3DPeerParms: `struct { hipArray_t srcArray; hipPos srcPos; hipPitchedPtr srcPtr; int srcDevice;
    hipArray_t dstArray; hipPos dstPos; hipPitchedPtr dstPtr; int dstDevice; hipExtent extent }`,
  hipMemAccessDesc: "struct { hipMemLocation location; hipMemAccessFlags flags }",
  hipMemPoolProps: `struct { hipMemAllocationType allocType; hipMemAllocationHandleType handleTypes;
    hipMemLocation location; void* win32SecurityAttributes; size_t maxSize;
    @reserved unsigned char reserved[56] }`,
  hipMemAllocationProp: `struct { hipMemAllocationType type;
    union { hipMemAllocationHandleType requestedHandleType, requestedHandleTypes }; hipMemLocation location;
    void* win32HandleMetaData; struct { unsigned char compressionType, gpuDirectRDMACapable;
    unsigned short usage } allocFlags }`,
};
