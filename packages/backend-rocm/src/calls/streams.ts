import {
  hipError_t,
  hipEventBlockingSync,
  hipEventDisableSystemFence,
  hipEventDisableTiming,
  hipEventInterprocess,
  hipEventReleaseToDevice,
  hipEventReleaseToSystem,
  hipStreamCaptureMode,
  hipStreamNonBlocking,
  hipStreamPerThread,
} from "@hipts/core";
import { expectFlags, expectValue, fail, succeeds } from "../errors.ts";
import { addon } from "../native/addon.ts";
import type { Functions } from "../native/binding.ts";
import type { Session } from "../session.ts";

const COMMON_EVENT_FLAGS = hipEventBlockingSync | hipEventDisableTiming | hipEventInterprocess;
const FENCE_FLAGS = [0, hipEventDisableSystemFence, hipEventReleaseToDevice, hipEventReleaseToSystem];

/** Refuses as `hipStreamSynchronize` does while a capture is open. */
export function waitForStream({ captures, waits }: Session, stream: number): Promise<void> | undefined {
  if (captures.includes(stream)) captures.refuse([stream], "hipErrorStreamCaptureUnsupported");
  if (stream !== 0) captures.refuseStrict();
  return waits.report(waits.forStream(stream));
}

export function streamFunctions(session: Session): Functions {
  const { direct, streams, waits, captures, hostFunctions } = session;
  const adopt = (stream: number): number => {
    streams.set(stream, session.device);
    return stream;
  };
  const create = (flags = 0, priority = 0): number => {
    expectFlags(flags, hipStreamNonBlocking);
    return adopt(direct.hipStreamCreateWithPriority(flags, priority));
  };
  const destroy = (stream: number): void => {
    if (stream <= hipStreamPerThread) fail("hipErrorInvalidHandle", "a default stream cannot be destroyed");
    captures.abandon([stream]);
    if (!captures.includes(stream)) captures.aside(() => waits.outlive(stream));
    direct.hipStreamDestroy(stream);
    streams.delete(stream);
  };
  const enqueue = (stream: number, callback: unknown, action: () => unknown): void => {
    expectValue(callback, "the function is null");
    session.deviceOf(stream);
    hostFunctions.admit(stream);
    const id = hostFunctions.register(action, captures.includes(stream) ? "graph" : stream);
    try {
      direct.hipLaunchHostFunc(stream, addon().runAndWait as never, id);
    } catch (error) {
      hostFunctions.release(id);
      throw error;
    }
  };
  const createEvent = (flags = 0): number => {
    expectValue(
      FENCE_FLAGS.includes((flags & ~COMMON_EVENT_FLAGS) >>> 0),
      `0x${flags.toString(16)} are not an event's flags`,
    );
    const event = direct.hipEventCreateWithFlags(flags);
    waits.events.set(event, session.device);
    return event;
  };
  const begin = (stream: number, mode: hipStreamCaptureMode, start: () => void): void => {
    expectValue(mode in hipStreamCaptureMode, `${mode} is not a capture mode`);
    start();
    captures.open.set(stream, mode);
  };
  return {
    hipStreamCreate: create,
    hipStreamCreateWithFlags: create,
    hipStreamCreateWithPriority: create,
    hipExtStreamCreateWithCUMask: (count, mask) => adopt(direct.hipExtStreamCreateWithCUMask(count, mask)),
    hipStreamDestroy: destroy,
    hipStreamGetDevice: (stream) => session.deviceOf(stream),
    hipGetStreamDeviceId: (stream) =>
      succeeds(() => session.deviceOf(stream)) ? session.deviceOf(stream) : -1,
    hipStreamGetId(stream) {
      session.deviceOf(stream, "hipErrorInvalidHandle");
      return direct.hipStreamGetId(stream);
    },
    hipStreamQuery(stream) {
      direct.hipStreamQuery(stream);
      waits.settle();
    },
    hipStreamSynchronize(stream) {
      const wait = waitForStream(session, stream);
      if (!session.allocations.hasPooled || stream === 0) return wait;
      // Pools give memory back only in the vendor's own wait, which an idle stream ends at once.
      const trim = (): void =>
        void captures.aside(() =>
          succeeds(
            () =>
              captures.includes(stream) ||
              (direct.hipStreamQuery(stream) ?? direct.hipStreamSynchronize(stream)),
          ),
        );
      return wait ? wait.then(trim) : trim();
    },
    hipLaunchHostFunc: (stream, callback, data) => enqueue(stream, callback, () => callback?.(data)),
    hipStreamAddCallback(stream, callback, data, flags) {
      expectFlags(flags, 0);
      enqueue(stream, callback, () => callback?.(stream, hipError_t.hipSuccess, data));
    },

    hipEventCreate: createEvent,
    hipEventCreateWithFlags: createEvent,
    hipEventDestroy(event) {
      session.handles.native("hipEvent_t", event, "hipErrorContextIsDestroyed");
      direct.hipEventDestroy(event);
      waits.events.delete(event);
    },
    hipEventQuery(event) {
      direct.hipEventQuery(event);
      waits.settle();
    },
    hipEventSynchronize(event) {
      try {
        direct.hipEventQuery(event);
        waits.settle();
        if (!session.modules.mayPrint) return waits.report(undefined);
      } catch (error) {
        if ((error as Error).name !== "hipErrorNotReady") throw error;
      }
      // A stream keeps the record that it saw, even if the event is then recorded again or destroyed.
      const stream = create(hipStreamNonBlocking);
      try {
        direct.hipStreamWaitEvent(stream, event, 0);
        return waits.report(waits.forStream(stream));
      } finally {
        direct.hipStreamDestroy(stream);
        streams.delete(stream);
      }
    },

    hipStreamBeginCapture: (stream, mode) =>
      begin(stream, mode, () => direct.hipStreamBeginCapture(stream, mode)),
    hipStreamBeginCaptureToGraph: (...values) =>
      begin(values[0], values[5], () => direct.hipStreamBeginCaptureToGraph(...values)),
    hipStreamEndCapture(stream) {
      if (captures.includes(stream) && !captures.open.has(stream))
        fail("hipErrorStreamCaptureUnmatched", "the capture began on another stream");
      let graph = 0;
      if (captures.open.has(stream))
        succeeds(() => {
          graph = direct.hipStreamGetCaptureInfo_v2(stream).graph_out;
        });
      try {
        return direct.hipStreamEndCapture(stream);
      } catch (error) {
        // The vendor destroys the graph of a capture that fails.
        session.handles.delete(graph);
        throw error;
      } finally {
        captures.open.delete(stream);
      }
    },
    hipThreadExchangeStreamCaptureMode(mode) {
      expectValue(mode in hipStreamCaptureMode, `${mode} is not a capture mode`);
      const previous = direct.hipThreadExchangeStreamCaptureMode(mode);
      captures.threadMode = mode;
      return previous;
    },
  };
}
