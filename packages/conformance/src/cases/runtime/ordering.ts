import { hipStreamLegacy, hipStreamNonBlocking, hipStreamPerThread } from "@hipts/core";
import { defineCases } from "../../case.ts";
import type { Fixture } from "../../fixture.ts";
import {
  BASIC_KERNELS,
  expectHeld,
  independentStream,
  keysOf,
  launchOne,
  newInt,
  readInt,
} from "./support.ts";

const STREAMS = {
  null: () => 0,
  legacy: () => hipStreamLegacy,
  perThread: () => hipStreamPerThread,
  blocking: ({ hip }) => hip.hipStreamCreate(),
  nonBlocking: ({ hip }) => hip.hipStreamCreateWithFlags(hipStreamNonBlocking),
} satisfies Record<string, (t: Fixture) => number>;
type StreamKind = keyof typeof STREAMS;
const KINDS = keysOf(STREAMS);

/** The null stream and the blocking streams wait for each other. No other pair does. */
function waitsFor(first: StreamKind, second: StreamKind): boolean {
  if (first === "nonBlocking" || second === "nonBlocking") return false;
  if (first === "perThread" && second === "perThread") return true;
  return [first, second].some((kind) => kind === "null" || kind === "legacy");
}

export const orderingCases = defineCases("ordering", { kernels: BASIC_KERNELS }, (test) => {
  test("between-streams", { params: { first: KINDS, second: KINDS } }, async (t, p) => {
    const { hip } = t;
    const [digits, done] = [newInt(t), hip.hipEventCreate()];
    const [first, second] = [STREAMS[p.first](t), STREAMS[p.second](t)];
    await hip.hipDeviceSynchronize();
    const release = t.hold(first);
    launchOne(t, "append", first, digits, 1);
    launchOne(t, "append", second, digits, 2);
    hip.hipEventRecord(done, second);
    const ordered = waitsFor(p.first, p.second);
    if (ordered) await expectHeld(t, hip.hipEventSynchronize(done), release);
    else await hip.hipEventSynchronize(done).then(release);
    await hip.hipDeviceSynchronize();
    t.equal(await readInt(t, digits), ordered ? 12 : 21);
  });

  test("within-a-stream", { params: { stream: KINDS } }, async (t, p) => {
    const { hip } = t;
    const [first, second, received] = [newInt(t), newInt(t), new Int32Array(1)];
    const stream = STREAMS[p.stream](t);
    await hip.hipDeviceSynchronize();
    hip.hipMemsetD32Async(first, 1, 1, stream);
    launchOne(t, "append", stream, first, 2);
    hip.hipMemcpyDtoDAsync(second, first, 4, stream);
    hip.hipMemcpyHtoDAsync(first, Int32Array.of(-1), 4, stream);
    launchOne(t, "append", stream, second, 3);
    hip.hipMemcpyDtoHAsync(received, second, 4, stream);
    hip.hipMemsetAsync(second, 0, 4, stream);
    await hip.hipStreamSynchronize(stream);
    t.equal(received, [123]);
  });

  test("a-kernel-sees-all-blocks-of-the-last", async (t) => {
    const count = 20_000;
    const values = t.upload(new Int32Array(count));
    for (let round = 0; round < 50; round++) {
      t.kernel("add").launch({ grid: 1 + ((round * 7) % 40), block: 64 }, values, count, 1);
    }
    t.every(await t.read(Int32Array, values, count), 50);
  });

  // Unlike a held stream, a busy one has given its work to the device, so the device must keep the order.
  test("behind-running-kernels", { params: { next: ["same", "null", "event"] } }, async (t, { next }) => {
    const { hip } = t;
    const count = 2 ** 20;
    const values = t.gpu.zeros(Int32Array, count).pointer;
    const [last, event, busy] = [values + 4 * (count - 1), hip.hipEventCreate(), hip.hipStreamCreate()];
    const stream = { same: busy, null: 0, event: hip.hipStreamCreate() }[next];
    const [sent, received] = [Int32Array.of(100), new Int32Array(2)];
    const beBusy = (): void => {
      for (let round = 0; round < 4; round++)
        hip.hipLaunchKernel(t.kernel("add").handle, 2, 64, [values, count, 1], 0, busy);
      hip.hipEventRecord(event, busy);
      if (next === "event") hip.hipStreamWaitEvent(stream, event, 0);
    };
    await hip.hipDeviceSynchronize();
    beBusy();
    hip.hipMemcpyHtoDAsync(last, sent, 4, stream);
    sent[0] = -1;
    await hip.hipStreamSynchronize(stream);
    beBusy();
    hip.hipMemcpyDtoHAsync(received, last - 4, 8, stream);
    await hip.hipStreamSynchronize(stream);
    t.equal(received, [8, 104]);
  });

  test("a-long-queue", async (t) => {
    const total = newInt(t);
    for (let amount = 1; amount <= 5000; amount++) launchOne(t, "add", 0, total, 1, amount);
    t.equal(await readInt(t, total), (5000 * 5001) / 2);
  });

  const waits = ["hipStreamSynchronize", "hipMemcpy", "hipMemset"] as const;
  test("null-stream-calls-wait-for-blocking-streams", { params: { call: waits } }, async (t, { call }) => {
    const { hip } = t;
    const { pointer } = t.gpu.pinned(Int32Array, 1);
    const source = newInt(t);
    const release = t.hold(hip.hipStreamCreate());
    const calls = {
      hipStreamSynchronize: () => hip.hipStreamSynchronize(0),
      hipMemcpy: () => readInt(t, source),
      hipMemset: () => hip.hipMemset(pointer, 0, 4),
    };
    await expectHeld(t, calls[call](), release);
  });

  test("null-stream-calls-ignore-non-blocking-streams", async (t) => {
    const value = t.upload(Int32Array.of(1));
    const stream = await independentStream(t);
    t.hold(stream);
    launchOne(t, "store", stream, value, 2);
    await t.hip.hipStreamSynchronize(0);
    t.equal(await readInt(t, value), 1);
  });

  test("events-chain-many-streams", async (t) => {
    const { hip } = t;
    const [digits, event] = [newInt(t), hip.hipEventCreate()];
    const streams = await Promise.all([0, 1, 2, 3].map(() => independentStream(t)));
    const release = t.hold(streams[1]);
    for (let digit = 1; digit <= 9; digit++) {
      const stream = streams[digit % 4];
      hip.hipStreamWaitEvent(stream, event, 0);
      launchOne(t, "append", stream, digits, digit);
      hip.hipEventRecord(event, stream);
    }
    await expectHeld(t, hip.hipEventSynchronize(event), release);
    t.equal(await readInt(t, digits), 123456789);
  });
});
