export const stream = {
  hipStreamCreate: "(@out hipStream_t* stream)",
  hipStreamCreateWithFlags: "(@out hipStream_t* stream, unsigned flags)",
  hipStreamCreateWithPriority: "(@out hipStream_t* stream, unsigned flags, int priority)",
  hipDeviceGetStreamPriorityRange:
    "(@optional @out int* leastPriority, @optional @out int* greatestPriority)",
  hipStreamDestroy: "(hipStream_t stream)",
  hipStreamQuery: "(hipStream_t stream)",
  hipStreamSynchronize: "@blocking (hipStream_t stream)",
  hipStreamWaitEvent: "(hipStream_t stream, hipEvent_t event, unsigned flags = 0)",
  hipStreamGetFlags: "(hipStream_t stream, @out unsigned* flags)",
  hipStreamGetId: "(hipStream_t stream, @out unsigned long long* streamId)",
  hipStreamGetPriority: "(hipStream_t stream, @out int* priority)",
  hipStreamGetDevice: "(hipStream_t stream, @out hipDevice_t* device)",
  hipExtStreamCreateWithCUMask:
    "(@out hipStream_t* stream, uint32_t cuMaskSize, @count(cuMaskSize) const uint32_t* cuMask)",
  hipExtStreamGetCUMask:
    "(hipStream_t stream, uint32_t cuMaskSize, @sized(cuMaskSize,elements) uint32_t* cuMask)",
  hipStreamAddCallback: "(hipStream_t stream, hipStreamCallback_t callback, void* userData, unsigned flags)",
  hipStreamSetAttribute:
    "(hipStream_t stream, hipLaunchAttributeID attr, const hipLaunchAttributeValue* value)",
  hipStreamGetAttribute:
    "(hipStream_t stream, hipLaunchAttributeID attr, @out hipLaunchAttributeValue* value_out)",
  hipStreamWaitValue32:
    "(hipStream_t stream, void* ptr, uint32_t value, unsigned flags, uint32_t mask = 0xFFFFFFFF)",
  hipStreamWaitValue64:
    "(hipStream_t stream, void* ptr, uint64_t value, unsigned flags, uint64_t mask = 0xFFFFFFFFFFFFFFFF)",
  hipStreamWriteValue32: "(hipStream_t stream, void* ptr, uint32_t value, unsigned flags)",
  hipStreamWriteValue64: "(hipStream_t stream, void* ptr, uint64_t value, unsigned flags)",
  hipStreamBatchMemOp: `(hipStream_t stream, unsigned count,
    @count(count) hipStreamBatchMemOpParams* paramArray, unsigned flags)`,
  hipGetStreamDeviceId: "int (hipStream_t stream)",
};

export const event = {
  hipEventCreateWithFlags: "(@out hipEvent_t* event, unsigned flags)",
  hipEventCreate: "(@out hipEvent_t* event)",
  hipEventRecordWithFlags: "(hipEvent_t event, hipStream_t stream = 0, unsigned flags = 0)",
  hipEventRecord: "(hipEvent_t event, hipStream_t stream = 0)",
  hipEventDestroy: "(hipEvent_t event)",
  hipEventSynchronize: "@blocking (hipEvent_t event)",
  hipEventElapsedTime: "(@out float* ms, hipEvent_t start, hipEvent_t stop)",
  hipEventQuery: "(hipEvent_t event)",
};

export const capture = {
  hipStreamBeginCapture: "(hipStream_t stream, hipStreamCaptureMode mode)",
  hipStreamBeginCaptureToGraph: `(hipStream_t stream, hipGraph_t graph,
    @count(numDependencies) const hipGraphNode_t* dependencies,
    @optional @count(numDependencies) const hipGraphEdgeData* dependencyData, size_t numDependencies,
    hipStreamCaptureMode mode)`,
  hipStreamEndCapture: "(hipStream_t stream, @out hipGraph_t* pGraph)",
  hipStreamGetCaptureInfo: `(hipStream_t stream, @out hipStreamCaptureStatus* pCaptureStatus,
    @optional @out unsigned long long* pId)`,
  hipStreamGetCaptureInfo_v2: `(hipStream_t stream, @out hipStreamCaptureStatus* captureStatus_out,
    @optional @out unsigned long long* id_out = 0, @optional @out hipGraph_t* graph_out = 0,
    @optional @borrowed(numDependencies_out) const hipGraphNode_t** dependencies_out = 0,
    @optional size_t* numDependencies_out = 0)`,
  hipStreamIsCapturing: "(hipStream_t stream, @out hipStreamCaptureStatus* pCaptureStatus)",
  hipStreamUpdateCaptureDependencies: `(hipStream_t stream,
    @count(numDependencies) hipGraphNode_t* dependencies, size_t numDependencies, unsigned flags = 0)`,
  hipThreadExchangeStreamCaptureMode: "(@inout hipStreamCaptureMode* mode)",
};
