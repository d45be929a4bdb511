import {
  hipLaunchAttributeID,
  hipStreamDefault,
  hipStreamNonBlocking,
  hipStreamPerThread,
  hipSynchronizationPolicy,
} from "@hipts/core";
import { defineCases } from "../../case.ts";
import {
  BASIC_KERNELS,
  DESTROYED,
  destroyedStream,
  expectHeld,
  INVALID_HANDLE,
  INVALID_VALUE,
  launchOne,
  newInt,
  readInt,
  UNDEFINED_FLAG,
  UNDEFINED_VALUE,
} from "./support.ts";

export const streamCases = defineCases("stream", { kernels: BASIC_KERNELS }, (test) => {
  test("flags", (t) => {
    const { hip } = t;
    t.equal(hip.hipStreamGetFlags(hip.hipStreamCreate()), hipStreamDefault);
    t.equal(hip.hipStreamGetFlags(hip.hipStreamCreateWithFlags(hipStreamNonBlocking)), hipStreamNonBlocking);
    t.throws(INVALID_VALUE, () => hip.hipStreamCreateWithFlags(UNDEFINED_FLAG));
    t.throws(INVALID_VALUE, () => hip.hipStreamCreateWithPriority(UNDEFINED_FLAG, 0));
  });

  test("priorities-are-clamped", (t) => {
    const { hip } = t;
    const { leastPriority, greatestPriority } = hip.hipDeviceGetStreamPriorityRange();
    const granted = (asked: number): number =>
      hip.hipStreamGetPriority(hip.hipStreamCreateWithPriority(0, asked));
    t.between(0, greatestPriority, leastPriority);
    t.equal([-1000, greatestPriority, 0, 1000].map(granted), [
      greatestPriority,
      greatestPriority,
      0,
      leastPriority,
    ]);
    t.equal(hip.hipStreamGetPriority(0), 0);
  });

  test("identity", (t) => {
    const { hip } = t;
    const streams = [0, hip.hipStreamCreate(), hip.hipStreamCreate()];
    t.equal(new Set(streams.map((stream) => hip.hipStreamGetId(stream))).size, 3);
    t.every(
      streams.map((stream) => hip.hipStreamGetDevice(stream)),
      0,
    );
    t.every(
      streams.map((stream) => hip.hipGetStreamDeviceId(stream)),
      0,
    );
    t.equal(hip.hipGetStreamDeviceId(destroyedStream(t)), -1);
  });

  test("attributes", (t) => {
    const { hip } = t;
    const { hipLaunchAttributeSynchronizationPolicy: policy, hipLaunchAttributePriority } =
      hipLaunchAttributeID;
    const syncPolicy = hipSynchronizationPolicy.hipSyncPolicyYield;
    const stream = hip.hipStreamCreateWithPriority(0, -1);
    hip.hipStreamSetAttribute(stream, policy, { syncPolicy });
    t.like(hip.hipStreamGetAttribute(stream, policy), { syncPolicy });
    t.like(hip.hipStreamGetAttribute(stream, hipLaunchAttributePriority), {
      priority: hip.hipStreamGetPriority(stream),
    });
    t.throws(INVALID_VALUE, () => hip.hipStreamSetAttribute(stream, UNDEFINED_VALUE, { syncPolicy }));
    t.throws(INVALID_VALUE, () => hip.hipStreamGetAttribute(stream, UNDEFINED_VALUE));
  });

  test("compute-unit-mask", async (t) => {
    const { hip } = t;
    const words = Math.ceil(t.gpu.properties().multiProcessorCount / 32);
    const [target, stream] = [newInt(t), hip.hipExtStreamCreateWithCUMask(1, [1])];
    t.every(hip.hipExtStreamGetCUMask(stream, words), (word) => (word === 0 ? 1 : 0));
    launchOne(t, "store", stream, target, 2);
    t.equal(await readInt(t, target), 2);
    t.throws(INVALID_VALUE, () => hip.hipExtStreamCreateWithCUMask(0, []));
    t.throws(INVALID_VALUE, () => hip.hipExtStreamGetCUMask(stream, 0));
  });

  test("query-and-synchronize", async (t) => {
    const { hip } = t;
    const stream = hip.hipStreamCreate();
    hip.hipStreamQuery(stream);
    const release = t.hold(stream);
    t.throws("hipErrorNotReady", () => hip.hipStreamQuery(stream));
    await expectHeld(t, hip.hipStreamSynchronize(stream), release);
    hip.hipStreamQuery(stream);
  });

  test("work-outlives-its-stream", async (t) => {
    const [target, stream] = [newInt(t), t.hip.hipStreamCreate()];
    const release = t.hold(stream);
    launchOne(t, "store", stream, target, 4);
    t.hip.hipStreamDestroy(stream);
    await expectHeld(t, t.hip.hipDeviceSynchronize(), release);
    t.equal(await readInt(t, target), 4);
  });

  test("default-streams-cannot-be-destroyed", (t) => {
    for (const stream of [0, hipStreamPerThread])
      t.throws(INVALID_HANDLE, () => t.hip.hipStreamDestroy(stream));
  });

  test("destroyed", async (t) => {
    const { hip } = t;
    const stream = destroyedStream(t);
    const { hipStreamDestroy, hipStreamQuery, hipStreamGetFlags, hipStreamGetPriority, hipStreamGetDevice } =
      hip;
    for (const call of [
      hipStreamDestroy,
      hipStreamQuery,
      hipStreamGetFlags,
      hipStreamGetPriority,
      hipStreamGetDevice,
    ]) {
      t.throws(DESTROYED, () => call(stream));
    }
    t.throws(DESTROYED, () => hip.hipLaunchHostFunc(stream, () => {}, 0));
    t.throws(INVALID_HANDLE, () => hip.hipStreamGetId(stream));
    await t.rejects(DESTROYED, () => hip.hipStreamSynchronize(stream));
  });

  test("host-functions-run-in-order", async (t) => {
    const stream = t.hip.hipStreamCreate();
    const seen: number[] = [];
    for (const data of [30, 31, 32]) t.hip.hipLaunchHostFunc(stream, (given) => void seen.push(given), data);
    t.equal(seen, [], "the calls made before the launch returns");
    await t.hip.hipStreamSynchronize(stream);
    t.equal(seen, [30, 31, 32]);
    t.throws(INVALID_VALUE, () => t.hip.hipLaunchHostFunc(stream, null as never, 0));
  });

  test("callback", async (t) => {
    const { hip } = t;
    const stream = hip.hipStreamCreate();
    const [source, received] = [t.upload(Int32Array.of(9)), t.gpu.pinned(Int32Array, 1)];
    const seen: number[] = [];
    hip.hipMemcpyDtoHAsync(received.pointer, source, 4, stream);
    hip.hipStreamAddCallback(stream, (...given) => void seen.push(...given, received.view[0]), 77, 0);
    await hip.hipStreamSynchronize(stream);
    t.equal(seen, [stream, 0, 77, 9]);
    t.throws(INVALID_VALUE, () => hip.hipStreamAddCallback(stream, () => {}, 0, 1));
    t.throws(INVALID_VALUE, () => hip.hipStreamAddCallback(stream, null as never, 0, 0));
  });
});
