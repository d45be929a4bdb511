export const texture = {
  hipChannelFormatDesc: "struct { int x, y, z, w; hipChannelFormatKind f }",
  HIP_ARRAY_DESCRIPTOR: "struct { size_t Width, Height; hipArray_Format Format; unsigned NumChannels }",
  HIP_ARRAY3D_DESCRIPTOR:
    "struct { size_t Width, Height, Depth; hipArray_Format Format; unsigned NumChannels, Flags }",
  hipMipmappedArray: `struct { void* data; hipChannelFormatDesc desc; unsigned type, width, height, depth,
    min_mipmap_level, max_mipmap_level, flags; hipArray_Format format; unsigned num_channels }`,
  HIP_TEXTURE_DESC: `struct { HIPaddress_mode addressMode[3]; HIPfilter_mode filterMode; unsigned flags,
    maxAnisotropy; HIPfilter_mode mipmapFilterMode; float mipmapLevelBias, minMipmapLevelClamp,
    maxMipmapLevelClamp, borderColor[4]; @reserved int reserved[12] }`,
  hipResourceDesc: `struct { hipResourceType resType; union { struct { hipArray_t array } array;
    struct { hipMipmappedArray_t mipmap } mipmap; struct { void* devPtr; hipChannelFormatDesc desc;
    size_t sizeInBytes } linear; struct { void* devPtr; hipChannelFormatDesc desc; size_t width, height,
    pitchInBytes } pitch2D } res }`,
  HIP_RESOURCE_DESC: `struct { HIPresourcetype resType; union { struct { hipArray_t hArray } array;
    struct { hipMipmappedArray_t hMipmappedArray } mipmap; struct { hipDeviceptr_t devPtr;
    hipArray_Format format; unsigned numChannels; size_t sizeInBytes } linear; struct { hipDeviceptr_t devPtr;
    hipArray_Format format; unsigned numChannels; size_t width, height, pitchInBytes } pitch2D;
    @reserved struct { @reserved int reserved[32] } reserved } res; unsigned flags }`,
  hipResourceViewDesc: `struct { hipResourceViewFormat format; size_t width, height, depth;
    unsigned firstMipmapLevel, lastMipmapLevel, firstLayer, lastLayer }`,
  HIP_RESOURCE_VIEW_DESC: `struct { HIPresourceViewFormat format; size_t width, height, depth;
    unsigned firstMipmapLevel, lastMipmapLevel, firstLayer, lastLayer; @reserved unsigned reserved[16] }`,
  textureReference: `struct { int normalized; hipTextureReadMode readMode; hipTextureFilterMode filterMode;
    hipTextureAddressMode addressMode[3]; hipChannelFormatDesc channelDesc; int sRGB; unsigned maxAnisotropy;
    hipTextureFilterMode mipmapFilterMode; float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
    hipTextureObject_t textureObject; int numChannels; hipArray_Format format }`,
  hipTextureDesc: `struct { hipTextureAddressMode addressMode[3]; hipTextureFilterMode filterMode;
    hipTextureReadMode readMode; int sRGB; float borderColor[4]; int normalizedCoords; unsigned maxAnisotropy;
    hipTextureFilterMode mipmapFilterMode; float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp }`,
  surfaceReference: "struct { hipSurfaceObject_t surfaceObject }",
  hipArrayMapInfo: `struct { hipResourceType resourceType; union { hipMipmappedArray mipmap;
    hipArray_t array } resource; hipArraySparseSubresourceType subresourceType;
    union { struct { unsigned level, layer, offsetX, offsetY, offsetZ, extentWidth, extentHeight,
    extentDepth } sparseLevel; struct { unsigned layer; unsigned long long offset,
    size } miptail } subresource; hipMemOperationType memOperationType; hipMemHandleType memHandleType;
    union { hipMemGenericAllocationHandle_t memHandle } memHandle; unsigned long long offset;
    unsigned deviceBitMask, flags; @reserved unsigned reserved[2] }`,
};
