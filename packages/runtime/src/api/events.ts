import {
  hipEventBlockingSync,
  hipEventDisableSystemFence,
  hipEventDisableTiming,
  hipEventInterprocess,
  hipEventRecordExternal,
  hipEventReleaseToDevice,
  hipEventReleaseToSystem,
} from "@hipts/core";
import type { Context } from "../context.ts";
import { checkFlags, fail, invalidValue } from "../errors.ts";
import { Event } from "../streams/event.ts";
import type { EventOperation } from "../streams/operations.ts";
import type { Stream } from "../streams/stream.ts";
import type { Functions } from "./functions.ts";

const RELEASE_FLAGS = [hipEventReleaseToDevice, hipEventReleaseToSystem, hipEventDisableSystemFence];
const EVENT_FLAGS = RELEASE_FLAGS.reduce(
  (all, flag) => all | flag,
  hipEventBlockingSync | hipEventDisableTiming | hipEventInterprocess,
);

export function recordOperation(event: Event, stream: Stream, external: boolean): EventOperation {
  if (event.ordinal !== stream.ordinal && !stream.capture) {
    fail(
      "hipErrorInvalidHandle",
      `the event is on device ${event.ordinal}, and the stream on ${stream.ordinal}`,
    );
  }
  return { kind: "recordEvent", event, external };
}

export function eventFunctions(context: Context): Functions {
  const { events } = context;

  function create(flags: number): number {
    checkFlags(flags, EVENT_FLAGS);
    if (RELEASE_FLAGS.filter((flag) => flags & flag).length > 1)
      invalidValue("at most one release flag may be set");
    const timed = (flags & hipEventDisableTiming) === 0;
    if (flags & hipEventInterprocess && timed)
      invalidValue("hipEventInterprocess needs hipEventDisableTiming");
    return events.add(new Event(context.current.ordinal, timed));
  }

  function record(handle: number, streamHandle: number, flags = 0): void {
    checkFlags(flags, hipEventRecordExternal);
    const event = events.get(handle);
    const stream = context.stream(streamHandle);
    stream.submit(recordOperation(event, stream, flags === hipEventRecordExternal));
  }

  function waitedEvent(handle: number): Event {
    const event = events.get(handle);
    context.captures?.beforeEventWait(event);
    return event;
  }

  function checkReached({ record }: Event): void {
    if (record && !record.marker.done) fail("hipErrorNotReady", "the event's stream has not reached it yet");
  }

  function timeOf({ record }: Event): { readonly milliseconds: number } {
    return record?.time ?? fail("hipErrorInvalidHandle", "an event was never recorded, or keeps no time");
  }

  return {
    hipEventCreate: () => create(0),
    hipEventCreateWithFlags: create,
    hipEventDestroy: (handle) =>
      events.delete(events.get(handle, handle === 0 ? undefined : "hipErrorContextIsDestroyed")),
    hipEventRecord: (event, stream) => record(event, stream),
    hipEventRecordWithFlags: record,
    hipEventSynchronize(handle) {
      const { record } = waitedEvent(handle);
      return context.wait(record ? [record.marker] : []);
    },
    hipEventQuery(handle) {
      checkReached(waitedEvent(handle));
      context.finishWait();
    },
    hipEventElapsedTime(startHandle, stopHandle) {
      const pair = [waitedEvent(startHandle), waitedEvent(stopHandle)];
      if (pair[0].ordinal !== pair[1].ordinal)
        fail("hipErrorInvalidHandle", "the events are on different devices");
      const [start, stop] = pair.map(timeOf);
      pair.forEach(checkReached);
      return stop.milliseconds - start.milliseconds;
    },
    hipStreamWaitEvent(streamHandle, handle, flags) {
      const event = events.get(handle);
      const stream = context.stream(streamHandle, "hipErrorInvalidHandle");
      if (context.captures?.waitEvent(stream, event, flags)) return;
      checkFlags(flags, 0);
      stream.submit({ kind: "waitEvent", event });
    },
  };
}
