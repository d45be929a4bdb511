export enum hipChannelFormatKind {
  hipChannelFormatKindSigned = 0,
  hipChannelFormatKindUnsigned = 1,
  hipChannelFormatKindFloat = 2,
  hipChannelFormatKindNone = 3,
}

export enum hipArray_Format {
  HIP_AD_FORMAT_UNSIGNED_INT8 = 0x1,
  HIP_AD_FORMAT_UNSIGNED_INT16 = 0x2,
  HIP_AD_FORMAT_UNSIGNED_INT32 = 0x3,
  HIP_AD_FORMAT_SIGNED_INT8 = 0x8,
  HIP_AD_FORMAT_SIGNED_INT16 = 0x9,
  HIP_AD_FORMAT_SIGNED_INT32 = 0xa,
  HIP_AD_FORMAT_HALF = 0x10,
  HIP_AD_FORMAT_FLOAT = 0x20,
}

export enum hipResourceType {
  hipResourceTypeArray = 0x0,
  hipResourceTypeMipmappedArray = 0x1,
  hipResourceTypeLinear = 0x2,
  hipResourceTypePitch2D = 0x3,
}

export enum HIPaddress_mode {
  HIP_TR_ADDRESS_MODE_WRAP = 0,
  HIP_TR_ADDRESS_MODE_CLAMP = 1,
  HIP_TR_ADDRESS_MODE_MIRROR = 2,
  HIP_TR_ADDRESS_MODE_BORDER = 3,
}

export enum HIPfilter_mode {
  HIP_TR_FILTER_MODE_POINT = 0,
  HIP_TR_FILTER_MODE_LINEAR = 1,
}

export enum hipResourceViewFormat {
  hipResViewFormatNone = 0x0,
  hipResViewFormatUnsignedChar1 = 0x1,
  hipResViewFormatUnsignedChar2 = 0x2,
  hipResViewFormatUnsignedChar4 = 0x3,
  hipResViewFormatSignedChar1 = 0x4,
  hipResViewFormatSignedChar2 = 0x5,
  hipResViewFormatSignedChar4 = 0x6,
  hipResViewFormatUnsignedShort1 = 0x7,
  hipResViewFormatUnsignedShort2 = 0x8,
  hipResViewFormatUnsignedShort4 = 0x9,
  hipResViewFormatSignedShort1 = 0xa,
  hipResViewFormatSignedShort2 = 0xb,
  hipResViewFormatSignedShort4 = 0xc,
  hipResViewFormatUnsignedInt1 = 0xd,
  hipResViewFormatUnsignedInt2 = 0xe,
  hipResViewFormatUnsignedInt4 = 0xf,
  hipResViewFormatSignedInt1 = 0x10,
  hipResViewFormatSignedInt2 = 0x11,
  hipResViewFormatSignedInt4 = 0x12,
  hipResViewFormatHalf1 = 0x13,
  hipResViewFormatHalf2 = 0x14,
  hipResViewFormatHalf4 = 0x15,
  hipResViewFormatFloat1 = 0x16,
  hipResViewFormatFloat2 = 0x17,
  hipResViewFormatFloat4 = 0x18,
  hipResViewFormatUnsignedBlockCompressed1 = 0x19,
  hipResViewFormatUnsignedBlockCompressed2 = 0x1a,
  hipResViewFormatUnsignedBlockCompressed3 = 0x1b,
  hipResViewFormatUnsignedBlockCompressed4 = 0x1c,
  hipResViewFormatSignedBlockCompressed4 = 0x1d,
  hipResViewFormatUnsignedBlockCompressed5 = 0x1e,
  hipResViewFormatSignedBlockCompressed5 = 0x1f,
  hipResViewFormatUnsignedBlockCompressed6H = 0x20,
  hipResViewFormatSignedBlockCompressed6H = 0x21,
  hipResViewFormatUnsignedBlockCompressed7 = 0x22,
}

export enum HIPresourceViewFormat {
  HIP_RES_VIEW_FORMAT_NONE = 0x0,
  HIP_RES_VIEW_FORMAT_UINT_1X8 = 0x1,
  HIP_RES_VIEW_FORMAT_UINT_2X8 = 0x2,
  HIP_RES_VIEW_FORMAT_UINT_4X8 = 0x3,
  HIP_RES_VIEW_FORMAT_SINT_1X8 = 0x4,
  HIP_RES_VIEW_FORMAT_SINT_2X8 = 0x5,
  HIP_RES_VIEW_FORMAT_SINT_4X8 = 0x6,
  HIP_RES_VIEW_FORMAT_UINT_1X16 = 0x7,
  HIP_RES_VIEW_FORMAT_UINT_2X16 = 0x8,
  HIP_RES_VIEW_FORMAT_UINT_4X16 = 0x9,
  HIP_RES_VIEW_FORMAT_SINT_1X16 = 0xa,
  HIP_RES_VIEW_FORMAT_SINT_2X16 = 0xb,
  HIP_RES_VIEW_FORMAT_SINT_4X16 = 0xc,
  HIP_RES_VIEW_FORMAT_UINT_1X32 = 0xd,
  HIP_RES_VIEW_FORMAT_UINT_2X32 = 0xe,
  HIP_RES_VIEW_FORMAT_UINT_4X32 = 0xf,
  HIP_RES_VIEW_FORMAT_SINT_1X32 = 0x10,
  HIP_RES_VIEW_FORMAT_SINT_2X32 = 0x11,
  HIP_RES_VIEW_FORMAT_SINT_4X32 = 0x12,
  HIP_RES_VIEW_FORMAT_FLOAT_1X16 = 0x13,
  HIP_RES_VIEW_FORMAT_FLOAT_2X16 = 0x14,
  HIP_RES_VIEW_FORMAT_FLOAT_4X16 = 0x15,
  HIP_RES_VIEW_FORMAT_FLOAT_1X32 = 0x16,
  HIP_RES_VIEW_FORMAT_FLOAT_2X32 = 0x17,
  HIP_RES_VIEW_FORMAT_FLOAT_4X32 = 0x18,
  HIP_RES_VIEW_FORMAT_UNSIGNED_BC1 = 0x19,
  HIP_RES_VIEW_FORMAT_UNSIGNED_BC2 = 0x1a,
  HIP_RES_VIEW_FORMAT_UNSIGNED_BC3 = 0x1b,
  HIP_RES_VIEW_FORMAT_UNSIGNED_BC4 = 0x1c,
  HIP_RES_VIEW_FORMAT_SIGNED_BC4 = 0x1d,
  HIP_RES_VIEW_FORMAT_UNSIGNED_BC5 = 0x1e,
  HIP_RES_VIEW_FORMAT_SIGNED_BC5 = 0x1f,
  HIP_RES_VIEW_FORMAT_UNSIGNED_BC6H = 0x20,
  HIP_RES_VIEW_FORMAT_SIGNED_BC6H = 0x21,
  HIP_RES_VIEW_FORMAT_UNSIGNED_BC7 = 0x22,
}

export enum hipTextureAddressMode {
  hipAddressModeWrap = 0,
  hipAddressModeClamp = 1,
  hipAddressModeMirror = 2,
  hipAddressModeBorder = 3,
}

export enum hipTextureFilterMode {
  hipFilterModePoint = 0,
  hipFilterModeLinear = 1,
}

export enum hipTextureReadMode {
  hipReadModeElementType = 0,
  hipReadModeNormalizedFloat = 1,
}

export enum hipSurfaceBoundaryMode {
  hipBoundaryModeZero = 0,
  hipBoundaryModeTrap = 1,
  hipBoundaryModeClamp = 2,
}

export enum hipMemHandleType {
  hipMemHandleTypeGeneric = 0x0,
}

export enum hipMemOperationType {
  hipMemOperationTypeMap = 0x1,
  hipMemOperationTypeUnmap = 0x2,
}

export enum hipArraySparseSubresourceType {
  hipArraySparseSubresourceTypeSparseLevel = 0x0,
  hipArraySparseSubresourceTypeMiptail = 0x1,
}

export enum HIPresourcetype {
  HIP_RESOURCE_TYPE_ARRAY = 0,
  HIP_RESOURCE_TYPE_MIPMAPPED_ARRAY = 1,
  HIP_RESOURCE_TYPE_LINEAR = 2,
  HIP_RESOURCE_TYPE_PITCH2D = 3,
}
