import {
  hipEventBlockingSync,
  hipEventDisableTiming,
  hipEventInterprocess,
  hipEventRecordDefault,
  hipEventReleaseToDevice,
  hipEventReleaseToSystem,
} from "@hipts/core";
import { defineCases } from "../../case.ts";
import {
  BASIC_KERNELS,
  DESTROYED,
  destroyedStream,
  expectHeld,
  INVALID_HANDLE,
  INVALID_VALUE,
  independentStream,
  UNDEFINED_FLAG,
} from "./support.ts";

const NOT_READY = "hipErrorNotReady";

export const eventCases = defineCases("event", {}, (test) => {
  const flags = [0, hipEventBlockingSync, hipEventDisableTiming];

  test("follows-its-stream", { params: { flags } }, async (t, p) => {
    const { hip } = t;
    const [event, stream] = [hip.hipEventCreateWithFlags(p.flags), hip.hipStreamCreate()];
    const release = t.hold(stream);
    hip.hipEventRecordWithFlags(event, stream, hipEventRecordDefault);
    t.throws(NOT_READY, () => hip.hipEventQuery(event));
    await expectHeld(t, hip.hipEventSynchronize(event), release);
    hip.hipEventQuery(event);
  });

  test("ignores-later-work", async (t) => {
    const { hip } = t;
    const [event, stream] = [hip.hipEventCreate(), hip.hipStreamCreate()];
    hip.hipEventRecord(event, stream);
    t.hold(stream);
    await hip.hipEventSynchronize(event);
    t.throws(NOT_READY, () => hip.hipStreamQuery(stream));
  });

  test("unrecorded-is-complete", async (t) => {
    const { hip } = t;
    const [event, stream] = [hip.hipEventCreate(), hip.hipStreamCreate()];
    hip.hipEventQuery(event);
    await hip.hipEventSynchronize(event);
    hip.hipStreamWaitEvent(stream, event, 0);
    await hip.hipStreamSynchronize(stream);
    t.throws(INVALID_HANDLE, () => hip.hipEventElapsedTime(event, event));
  });

  test(
    "a-wait-keeps-the-record-it-saw",
    { params: { later: ["record", "destroy"] } },
    async (t, { later }) => {
      const { hip } = t;
      const event = hip.hipEventCreate();
      const [slow, waiting, idle] = await Promise.all([0, 1, 2].map(() => independentStream(t)));
      const release = t.hold(slow);
      hip.hipEventRecord(event, slow);
      hip.hipStreamWaitEvent(waiting, event, 0);
      if (later === "record") {
        hip.hipEventRecord(event, idle);
        await hip.hipEventSynchronize(event);
      } else hip.hipEventDestroy(event);
      await expectHeld(t, hip.hipStreamSynchronize(waiting), release);
    },
  );

  test("times-a-delay", async (t) => {
    const { hip } = t;
    const [start, stop, stream] = [hip.hipEventCreate(), hip.hipEventCreate(), hip.hipStreamCreate()];
    const began = performance.now();
    hip.hipEventRecord(start, stream);
    await hip.hipEventSynchronize(start);
    const release = t.hold(stream);
    hip.hipEventRecord(stop, stream);
    t.throws(NOT_READY, () => hip.hipEventElapsedTime(start, stop));
    await t.pause(30);
    release();
    await hip.hipEventSynchronize(stop);
    const [elapsed, bound] = [hip.hipEventElapsedTime(start, stop), performance.now() - began];
    t.between(elapsed, 25, bound + 2, "the milliseconds");
    t.between(hip.hipEventElapsedTime(stop, start), -elapsed - 0.01, -elapsed + 0.01, "in reverse");
  });

  test("times-kernels", { kernels: BASIC_KERNELS }, async (t) => {
    const { hip } = t;
    const count = 2 ** 21;
    const values = hip.hipMalloc(count * 4);
    const [start, stop] = [hip.hipEventCreate(), hip.hipEventCreate()];
    const began = performance.now();
    hip.hipEventRecord(start, 0);
    for (let round = 0; round < 4; round++) t.kernel("add").launch({ grid: 8, block: 256 }, values, count, 1);
    hip.hipEventRecord(stop, 0);
    await hip.hipEventSynchronize(stop);
    t.between(hip.hipEventElapsedTime(start, stop), 0.005, performance.now() - began + 2);
  });

  test("untimed", async (t) => {
    const { hip } = t;
    const events = [hip.hipEventCreate(), hip.hipEventCreateWithFlags(hipEventDisableTiming)];
    for (const event of events) hip.hipEventRecord(event, 0);
    await hip.hipDeviceSynchronize();
    t.throws(INVALID_HANDLE, () => hip.hipEventElapsedTime(events[0], events[1]));
  });

  test("create-refuses", (t) => {
    for (const bad of [
      UNDEFINED_FLAG,
      hipEventInterprocess,
      hipEventReleaseToDevice | hipEventReleaseToSystem,
    ]) {
      t.throws(INVALID_VALUE, () => t.hip.hipEventCreateWithFlags(bad));
    }
  });

  test("refuses", async (t) => {
    const { hip } = t;
    const event = hip.hipEventCreate();
    t.throws(INVALID_HANDLE, () => hip.hipEventRecord(0, 0));
    t.throws(INVALID_HANDLE, () => hip.hipEventQuery(0));
    t.throws(INVALID_HANDLE, () => hip.hipEventDestroy(0));
    t.throws(INVALID_HANDLE, () => hip.hipStreamWaitEvent(0, 0, 0));
    await t.rejects(INVALID_HANDLE, () => hip.hipEventSynchronize(0));
    t.throws(INVALID_VALUE, () => hip.hipEventRecordWithFlags(event, 0, UNDEFINED_FLAG));
    t.throws(INVALID_VALUE, () => hip.hipStreamWaitEvent(0, event, UNDEFINED_FLAG));
    t.throws(DESTROYED, () => hip.hipEventRecord(event, destroyedStream(t)));
    hip.hipEventDestroy(event);
    t.throws(DESTROYED, () => hip.hipEventDestroy(event));
  });
});
