import {
  type HipImplementation,
  hipStreamCaptureMode,
  hipStreamCaptureStatus,
  hipStreamUpdateCaptureDependenciesFlags,
} from "@hipts/core";
import { checkEnum, fail } from "../errors.ts";
import type { CapturingStream } from "../graph/capture.ts";
import { Captures, capturing } from "../graph/captures.ts";
import type { Graph } from "../graph/graph.ts";
import type { Graphs } from "../graph/graphs.ts";
import type { Functions } from "./functions.ts";

const { hipStreamCaptureStatusNone, hipStreamCaptureStatusActive, hipStreamCaptureStatusInvalidated } =
  hipStreamCaptureStatus;

export function captureFunctions(graphs: Graphs): Functions {
  const { context } = graphs;
  const captures = new Captures(graphs);

  function begin(handle: number, mode: hipStreamCaptureMode, graph?: Graph): CapturingStream {
    const stream = context.stream(handle);
    if (stream.role === "null") {
      fail(
        "hipErrorStreamCaptureUnsupported",
        "the null stream cannot be captured",
        "Create a stream to capture.",
      );
    }
    checkEnum(hipStreamCaptureMode, mode, "hipStreamCaptureMode");
    if (stream.capture) fail("hipErrorIllegalState", "the stream is already being captured");
    return captures.begin(stream, mode, graph).origin;
  }

  function capturingStream(handle: number): CapturingStream {
    return (
      capturing(context.stream(handle)) ?? fail("hipErrorIllegalState", "the stream is not being captured")
    );
  }

  function captureInfo(handle: number): ReturnType<HipImplementation["hipStreamGetCaptureInfo_v2"]> {
    const stream = context.stream(handle);
    if (stream.role === "null" && captures.blockNullStream) {
      fail("hipErrorStreamCaptureImplicit", "the null stream would wait for a stream that is being captured");
    }
    const member = capturing(stream);
    if (!member || member.capture.invalidated) {
      const status = member ? hipStreamCaptureStatusInvalidated : hipStreamCaptureStatusNone;
      return { captureStatus_out: status, id_out: 0, graph_out: 0, dependencies_out: [] };
    }
    return {
      captureStatus_out: hipStreamCaptureStatusActive,
      id_out: member.capture.id,
      graph_out: member.capture.graph.handle,
      dependencies_out: member.liveTails.map((node) => node.handle),
    };
  }

  return {
    hipStreamBeginCapture: (stream, mode) => void begin(stream, mode),
    hipStreamBeginCaptureToGraph(stream, handle, dependencies, edgeData, _count, mode) {
      if (edgeData?.length) fail("hipErrorNotSupported", "edges cannot carry data");
      const graph = graphs.graphs.get(handle);
      const tails = graphs.nodesOf(graph, dependencies);
      begin(stream, mode, graph).addTails(tails);
    },
    hipStreamEndCapture(handle) {
      const member = capturingStream(handle);
      if (member !== member.capture.origin) {
        fail("hipErrorStreamCaptureUnmatched", "the capture began on another stream", "End it on that one.");
      }
      return member.capture.end().handle;
    },
    hipStreamIsCapturing: (stream) => captureInfo(stream).captureStatus_out,
    hipStreamGetCaptureInfo(stream) {
      const { captureStatus_out, id_out } = captureInfo(stream);
      return { pCaptureStatus: captureStatus_out, pId: id_out };
    },
    hipStreamGetCaptureInfo_v2: captureInfo,
    hipStreamUpdateCaptureDependencies(handle, dependencies, _count, flags) {
      const member = capturingStream(handle);
      checkEnum(hipStreamUpdateCaptureDependenciesFlags, flags, "way to update dependencies");
      const nodes = dependencies.map((node) => graphs.nodeOf(member.capture.graph, node));
      if (flags === hipStreamUpdateCaptureDependenciesFlags.hipStreamSetCaptureDependencies)
        member.dropTails();
      member.addTails(nodes);
    },
    hipThreadExchangeStreamCaptureMode(mode) {
      checkEnum(hipStreamCaptureMode, mode, "hipStreamCaptureMode");
      const earlier = captures.threadMode;
      captures.threadMode = mode;
      return earlier;
    },
  };
}
