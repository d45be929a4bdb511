import {
  hipStreamBatchMemOpType,
  hipStreamWaitValueAnd,
  hipStreamWaitValueEq,
  hipStreamWaitValueGte,
  hipStreamWaitValueNor,
} from "@hipts/core";
import { defineCases } from "../../case.ts";
import {
  expectHeld,
  INVALID_VALUE,
  independentStream,
  keysOf,
  newInt,
  readInt,
  UNDEFINED_FLAG,
} from "./support.ts";

/** `near` just fails the comparison with `value`, and `met` passes it. */
const COMPARISONS = {
  gte: { flags: hipStreamWaitValueGte, value: 5n, near: 4n, met: 6n },
  gteAtTheLimit: { flags: hipStreamWaitValueGte, value: 5n, near: 4n, met: 5n },
  eq: { flags: hipStreamWaitValueEq, value: 5n, near: 6n, met: 5n },
  and: { flags: hipStreamWaitValueAnd, value: 6n, near: 9n, met: 4n },
  nor: { flags: hipStreamWaitValueNor, value: ~3n, near: 3n, met: 1n },
};
const comparison = keysOf(COMPARISONS);

export const streamValueCases = defineCases("stream-value", { needs: ["streamWaitValue"] }, (test) => {
  test("write", async (t) => {
    const pointer = t.upload(new Uint32Array(6).fill(7));
    const stream = t.hip.hipStreamCreate();
    t.hip.hipStreamWriteValue32(stream, pointer, 0xfffffff0, 0);
    t.hip.hipStreamWriteValue64(stream, pointer + 8, 0xfedcba9876543211n, 0);
    t.equal(await t.read(Uint32Array, pointer, 6), [0xfffffff0, 7, 0x76543211, 0xfedcba98, 7, 7]);
  });

  test("wait", { params: { bits: [32, 64], comparison } }, async (t, p) => {
    const { hip } = t;
    const { flags, value, near, met } = COMPARISONS[p.comparison];
    const whole = (number: bigint): bigint => BigInt.asUintN(p.bits, number);
    const pointer = t.upload(BigUint64Array.of(near));
    const [waiting, writing] = [await independentStream(t), await independentStream(t)];
    if (p.bits === 32) hip.hipStreamWaitValue32(waiting, pointer, Number(whole(value)), flags);
    else hip.hipStreamWaitValue64(waiting, pointer, whole(value), flags);
    const release = (): void => hip.hipStreamWriteValue64(writing, pointer, met, 0);
    await expectHeld(t, hip.hipStreamSynchronize(waiting), release);
  });

  test("wait-64-sees-the-high-half", async (t) => {
    const pointer = t.upload(BigUint64Array.of(1n));
    const [waiting, writing] = [await independentStream(t), await independentStream(t)];
    const value = 2n ** 60n + 1n;
    t.hip.hipStreamWaitValue64(waiting, pointer, value, hipStreamWaitValueEq);
    const release = (): void => t.hip.hipStreamWriteValue64(writing, pointer, value, 0);
    await expectHeld(t, t.hip.hipStreamSynchronize(waiting), release);
  });

  test("wait-with-a-mask", async (t) => {
    const pointer = t.upload(Uint32Array.of(0xf0));
    const [waiting, writing] = [await independentStream(t), await independentStream(t)];
    t.hip.hipStreamWaitValue32(waiting, pointer, 2, hipStreamWaitValueEq, 0x0f);
    const release = (): void => t.hip.hipStreamWriteValue32(writing, pointer, 0xf2, 0);
    await expectHeld(t, t.hip.hipStreamSynchronize(waiting), release);
  });

  test("the-host-ends-a-wait", { needs: ["concurrentManagedAccess"] }, async (t) => {
    const { pointer, view } = t.gpu.pinned(Uint32Array, 1);
    const stream = await independentStream(t);
    t.hip.hipStreamWaitValue32(stream, pointer, 1, hipStreamWaitValueEq);
    await expectHeld(t, t.hip.hipStreamSynchronize(stream), () => view.fill(1));
  });

  test("batch", async (t) => {
    const { hip } = t;
    const { hipStreamMemOpWaitValue32, hipStreamMemOpWriteValue32 } = hipStreamBatchMemOpType;
    const [gate, result] = [newInt(t), newInt(t)];
    const [waiting, writing] = [await independentStream(t), await independentStream(t)];
    const batch = [
      {
        waitValue: {
          operation: hipStreamMemOpWaitValue32,
          address: gate,
          value: 1,
          flags: hipStreamWaitValueEq,
        },
      },
      { writeValue: { operation: hipStreamMemOpWriteValue32, address: result, value: 8 } },
    ];
    hip.hipStreamBatchMemOp(waiting, 2, batch, 0);
    t.equal(await readInt(t, result), 0);
    await expectHeld(t, hip.hipStreamSynchronize(waiting), () =>
      hip.hipStreamWriteValue32(writing, gate, 1, 0),
    );
    t.equal(await readInt(t, result), 8);
    t.throws(INVALID_VALUE, () => hip.hipStreamBatchMemOp(waiting, 2, batch, 1));
  });

  test("refuses", (t) => {
    const { hip } = t;
    const [pointer, stream] = [hip.hipMalloc(8), hip.hipStreamCreate()];
    t.throws(INVALID_VALUE, () => hip.hipStreamWriteValue32(stream, 0, 1, 0));
    t.throws(INVALID_VALUE, () => hip.hipStreamWriteValue64(stream, 0, 1n, 0));
    t.throws(INVALID_VALUE, () => hip.hipStreamWaitValue32(stream, pointer, 1, UNDEFINED_FLAG));
    t.throws(INVALID_VALUE, () => hip.hipStreamWaitValue64(stream, 0, 1n, hipStreamWaitValueEq));
  });
});
