import * as constants from "./constants.ts";
import * as enums from "./enums/index.ts";

/** TypeScript enums, so each also maps a value back to a name. `enumMembers` gives only the members. */
export const API_ENUMS: Readonly<Record<string, Readonly<Record<string, string | number>>>> = enums;
export const API_CONSTANTS: Readonly<Record<string, number>> = constants;

/** Each handle type, and what it points to in C. */
export const API_HANDLES: Readonly<Record<string, string>> = {
  hipArray_t: "struct hipArray",
  hipMipmappedArray_t: "struct hipMipmappedArray",
  hipTextureObject_t: "struct __hip_texture",
  hipSurfaceObject_t: "struct __hip_surface",
  hipCtx_t: "struct ihipCtx_t",
  hipStream_t: "struct ihipStream_t",
  hipModule_t: "struct ihipModule_t",
  hipFunction_t: "struct ihipModuleSymbol_t",
  hipLinkState_t: "struct ihipLinkState_t",
  hipLibrary_t: "struct ihipLibrary_t",
  hipKernel_t: "struct ihipKernel_t",
  hipMemPool_t: "struct ihipMemPoolHandle_t",
  hipEvent_t: "struct ihipEvent_t",
  hipGraph_t: "struct ihipGraph",
  hipGraphNode_t: "struct hipGraphNode",
  hipGraphExec_t: "struct hipGraphExec",
  hipUserObject_t: "struct hipUserObject",
  hipMemGenericAllocationHandle_t: "struct ihipMemGenericAllocationHandle",
  hipExternalMemory_t: "void",
  hipExternalSemaphore_t: "void",
  hipGraphicsResource_t: "struct _hipGraphicsResource",
  hiprtcProgram: "struct _hiprtcProgram",
  hiprtcLinkState: "struct ihiprtcLinkState",
};

/** Other names for a type. */
export const API_TYPE_ALIASES: Readonly<Record<string, string>> = {
  hipDevice_t: "int",
  hipDeviceptr_t: "void*",
  hipArray_const_t: "hipArray_t",
  hipMipmappedArray_const_t: "hipMipmappedArray_t",
  hipKernelNodeAttrID: "hipLaunchAttributeID",
  hipKernelNodeAttrValue: "hipLaunchAttributeValue",
  hipStreamAttrID: "hipLaunchAttributeID",
  hipStreamAttrValue: "hipLaunchAttributeValue",
  GLuint: "unsigned",
  GLenum: "unsigned",
};

export const API_CALLBACKS: Readonly<Record<string, string>> = {
  hipHostFn_t: "(void* userData)",
  hipStreamCallback_t: "(hipStream_t stream, hipError_t status, void* userData)",
};

/** The C type of an attribute's value: by the attribute's name, or else by its enum's. */
export const ATTRIBUTE_TYPES: Readonly<Record<string, string>> = {
  hipPointer_attribute: "unsigned",
  HIP_POINTER_ATTRIBUTE_CONTEXT: "hipCtx_t",
  HIP_POINTER_ATTRIBUTE_DEVICE_POINTER: "void*",
  HIP_POINTER_ATTRIBUTE_HOST_POINTER: "void*",
  HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR: "void*",
  HIP_POINTER_ATTRIBUTE_IS_MANAGED: "bool",
  HIP_POINTER_ATTRIBUTE_MAPPED: "bool",
  HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL: "int",
  HIP_POINTER_ATTRIBUTE_MEMPOOL_HANDLE: "hipMemPool_t",
  hipMemPoolAttr: "unsigned long long",
  hipMemPoolReuseFollowEventDependencies: "int",
  hipMemPoolReuseAllowOpportunistic: "int",
  hipMemPoolReuseAllowInternalDependencies: "int",
  // HIP writes 64 bits, but programs pass a `size_t`, which is narrower in a whole program.
  hipGraphMemAttributeType: "size_t",
};
