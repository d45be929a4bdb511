/** Checks a wait for a value in memory, or a write of one, and gives its operation. */
import {
  hipMemcpyKind,
  type hipStreamBatchMemOpParams,
  hipStreamBatchMemOpType,
  hipStreamWaitValueAnd,
  hipStreamWaitValueEq,
  hipStreamWaitValueGte,
  hipStreamWaitValueNor,
} from "@hipts/core";
import type { Context } from "../context.ts";
import { fail, invalidValue } from "../errors.ts";
import type { DevicePlace, Operation } from "../streams/operations.ts";
import { line } from "../streams/pieces.ts";
import { devicePlaceOf, linearOperand } from "./places.ts";
import { checked, linearFill } from "./transfers.ts";

const MAX_BATCH = 256;

const TESTS: Readonly<Record<number, (found: bigint, value: bigint, mask: bigint) => boolean>> = {
  [hipStreamWaitValueGte]: (found, value, mask) => (found & mask) >= value,
  [hipStreamWaitValueEq]: (found, value, mask) => (found & mask) === value,
  [hipStreamWaitValueAnd]: (found, value, mask) => (found & mask & value) !== 0n,
  [hipStreamWaitValueNor]: (found, value, mask) => ((found | value) & mask) !== mask,
};

function placeAt(context: Context, pointer: number, bytes: number): DevicePlace {
  if (pointer % bytes !== 0) invalidValue(`the pointer must be a multiple of ${bytes}`);
  return devicePlaceOf(context, linearOperand("ptr", pointer, bytes), line(bytes));
}

export function waitOperation(
  context: Context,
  bytes: 4 | 8,
  pointer: number,
  value: bigint,
  flags: number,
  mask = BigInt.asUintN(bytes * 8, -1n),
): Operation {
  const at = placeAt(context, pointer, bytes);
  const test = TESTS[flags] ?? invalidValue(`${flags} is not a way to wait for a value`);
  return { kind: "waitValue", at, bytes, test: (found) => test(found, value, mask) };
}

export function writeOperation(context: Context, bytes: 4 | 8, pointer: number, value: bigint): Operation {
  if (bytes === 4) return linearFill(context, pointer, Number(value), 1, bytes) as Operation;
  const from = {
    bytes: new Uint8Array(BigUint64Array.of(value).buffer),
    rowPitch: 8,
    slicePitch: 8,
    registered: false,
  };
  return checked({
    kind: "copy",
    to: placeAt(context, pointer, bytes),
    from,
    extent: line(bytes),
    direction: hipMemcpyKind.hipMemcpyHostToDevice,
  });
}

/** Checks the entries of `hipStreamBatchMemOp`, or of its graph node. */
export function batchOperations(
  context: Context,
  entries: readonly hipStreamBatchMemOpParams[],
): Operation[] {
  if (entries.length === 0 || entries.length > MAX_BATCH) {
    invalidValue(`a batch has 1 to ${MAX_BATCH} entries, not ${entries.length}`);
  }
  return entries.map(({ operation, waitValue, writeValue }) => {
    const type = operation || waitValue?.operation || writeValue?.operation;
    const {
      hipStreamMemOpWaitValue32,
      hipStreamMemOpWaitValue64,
      hipStreamMemOpWriteValue32,
      hipStreamMemOpWriteValue64,
    } = hipStreamBatchMemOpType;
    const waits = type === hipStreamMemOpWaitValue32 || type === hipStreamMemOpWaitValue64;
    const writes = type === hipStreamMemOpWriteValue32 || type === hipStreamMemOpWriteValue64;
    if (!waits && !writes) fail("hipErrorNotSupported", "a batch can only wait for values and write them");
    const entry =
      (waits ? waitValue : writeValue) ?? invalidValue("an entry lacks the member for its operation");
    const bytes = type === hipStreamMemOpWaitValue32 || type === hipStreamMemOpWriteValue32 ? 4 : 8;
    const value = BigInt.asUintN(bytes * 8, entry.value64 || BigInt(entry.value ?? 0));
    return waits
      ? waitOperation(context, bytes, entry.address, value, entry.flags)
      : writeOperation(context, bytes, entry.address, value);
  });
}
