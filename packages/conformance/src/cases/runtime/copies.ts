import { hipMemcpySrcAccessOrder, hipMemcpyKind as Kind } from "@hipts/core";
import { defineCases } from "../../case.ts";
import type { Fixture } from "../../fixture.ts";
import {
  BASIC_KERNELS,
  DESTROYED,
  destroyedStream,
  expectHeld,
  FORMS,
  INVALID_VALUE,
  independentStream,
  inForm,
  newInt,
  pattern,
  readInt,
  UNDEFINED_VALUE,
} from "./support.ts";

const BAD_DIRECTION = "hipErrorInvalidMemcpyDirection";
const PLACES = ["device", "pinned", "array"] as const;

/** Memory of the given kind that holds `bytes`, seen from `offset` on. */
function place(
  t: Fixture,
  kind: (typeof PLACES)[number],
  bytes: Uint8Array,
  offset: number,
): { at: number | Uint8Array; read(): Promise<Uint8Array> } {
  if (kind === "array") return { at: bytes.subarray(offset), read: async () => bytes };
  const array = kind === "device" ? t.gpu.upload(bytes) : t.gpu.pinned(Uint8Array, bytes.length);
  if ("view" in array) (array.view as Uint8Array).set(bytes);
  return { at: array.pointer + offset, read: () => array.read() };
}

export const copyCases = defineCases("copy", {}, (test) => {
  test("between", { params: { form: FORMS, from: PLACES, to: PLACES } }, async (t, p) => {
    const side = (kind: string): "Device" | "Host" => (kind === "device" ? "Device" : "Host");
    const copy = inForm(t, p.form, "hipMemcpy");
    for (const kind of [Kind[`hipMemcpy${side(p.from)}To${side(p.to)}`], Kind.hipMemcpyDefault]) {
      const source = place(t, p.from, pattern(1100), 3);
      const target = place(t, p.to, new Uint8Array(1100), 6);
      await copy(target.at, source.at, 1001, kind);
      t.every(await target.read(), (i) => (i >= 6 && i < 1007 ? 1 + ((i - 3) % 251) : 0), Kind[kind]);
    }
  });

  test("driver-forms", { params: { form: FORMS, bytes: [1, 2, 7, 4096, 2 ** 20 + 5] } }, async (t, p) => {
    const [first, second] = [t.hip.hipMalloc(p.bytes), t.hip.hipMalloc(p.bytes)];
    const [sent, received] = [pattern(p.bytes), new Uint8Array(p.bytes)];
    await inForm(t, p.form, "hipMemcpyHtoD")(first, sent, p.bytes);
    await inForm(t, p.form, "hipMemcpyDtoD")(second, first, p.bytes);
    await inForm(t, p.form, "hipMemcpyDtoH")(received, second, p.bytes);
    t.equal(received, sent);
  });

  test("within-one-allocation", async (t) => {
    const pointer = t.upload(pattern(100));
    await t.hip.hipMemcpyDtoD(pointer + 51, pointer + 2, 40);
    t.equal(await t.read(Uint8Array, pointer, 100), pattern(100).copyWithin(51, 2, 42));
  });

  test("pointers-decide-the-direction", async (t) => {
    const pointer = newInt(t);
    await t.hip.hipMemcpy(pointer, Int32Array.of(5), 4, Kind.hipMemcpyDeviceToHost);
    t.equal(await readInt(t, pointer), 5);
  });

  test("an-array-is-read-at-the-call", async (t) => {
    const [pointer, stream, values] = [newInt(t), t.hip.hipStreamCreate(), Int32Array.of(1)];
    const release = t.hold(stream);
    t.hip.hipMemcpyAsync(pointer, values, 4, Kind.hipMemcpyHostToDevice, stream);
    values[0] = 2;
    release();
    t.equal(await readInt(t, pointer), 1);
  });

  test("calls-keep-their-order-unawaited", async (t) => {
    const pointer = newInt(t);
    const seen = Array.from({ length: 20 }, () => new Int32Array(1));
    await Promise.all(
      seen.flatMap((into, index) => [
        t.hip.hipMemcpyHtoD(pointer, Int32Array.of(index), 4),
        t.hip.hipMemcpyDtoH(into, pointer, 4),
      ]),
    );
    t.every(
      seen.map(([value]) => value),
      (index) => index,
    );
  });

  test("with-stream-waits-for-it", async (t) => {
    const [pointer, received] = [t.upload(Int32Array.of(3)), new Int32Array(1)];
    const stream = await independentStream(t);
    const copy = (): Promise<void> =>
      t.hip.hipMemcpyWithStream(received, pointer, 4, Kind.hipMemcpyDeviceToHost, stream);
    const release = t.hold(stream);
    await expectHeld(t, copy(), release);
    t.equal(received, [3]);
    await t.rejects(INVALID_VALUE, () =>
      t.hip.hipMemcpyWithStream(0, pointer, 4, Kind.hipMemcpyDefault, stream),
    );
  });

  test("refuses", { params: { form: FORMS } }, async (t, { form }) => {
    const copy = inForm(t, form, "hipMemcpy");
    const [pointer, host] = [t.upload(pattern(64)), new Uint8Array(128)];
    await copy(0, 0, 0, Kind.hipMemcpyDefault);
    await t.rejects(INVALID_VALUE, () => copy(0, host, 4, Kind.hipMemcpyHostToDevice));
    await t.rejects(BAD_DIRECTION, () => copy(pointer, host, 4, UNDEFINED_VALUE));
    await t.rejects(INVALID_VALUE, () => copy(pointer + 1, host, 64, Kind.hipMemcpyHostToDevice));
    await t.rejects(INVALID_VALUE, () => inForm(t, form, "hipMemcpyHtoD")(pointer, host, 65));
    await t.rejects(INVALID_VALUE, () => inForm(t, form, "hipMemcpyDtoH")(host, pointer, 65));
    await t.rejects(INVALID_VALUE, () => inForm(t, form, "hipMemcpyDtoD")(pointer, t.hip.hipMalloc(128), 65));
    t.equal([await t.read(Uint8Array, pointer, 64), host], [pattern(64), new Uint8Array(128)]);
  });

  test("destroyed-stream", (t) => {
    const [target, source] = [newInt(t), newInt(t)];
    t.throws(DESTROYED, () =>
      t.hip.hipMemcpyAsync(target, source, 4, Kind.hipMemcpyDefault, destroyedStream(t)),
    );
  });

  test("batch", async (t) => {
    const stream = t.hip.hipStreamCreate();
    const targets = [t.hip.hipMalloc(10), t.hip.hipMalloc(300)];
    const sources = [t.upload(pattern(10)), t.upload(pattern(300))];
    const attributes = [{ srcAccessOrder: hipMemcpySrcAccessOrder.hipMemcpySrcAccessOrderStream }];
    t.hip.hipMemcpyBatchAsync(targets, sources, [10, 300], 2, attributes, [0], 1, stream);
    t.equal(await t.read(Uint8Array, targets[0], 10), pattern(10));
    t.equal(await t.read(Uint8Array, targets[1], 300), pattern(300));
    t.throws(INVALID_VALUE, () =>
      t.hip.hipMemcpyBatchAsync([0], sources, [10], 1, attributes, [0], 1, stream),
    );
  });

  test("symbol", { params: { form: FORMS }, kernels: BASIC_KERNELS }, async (t, { form }) => {
    const [table, factor] = ["table", "factor"].map((name) => t.module.global(name).pointer);
    const [write, read] = [inForm(t, form, "hipMemcpyToSymbol"), inForm(t, form, "hipMemcpyFromSymbol")];
    const found = new Int32Array(3);
    await write(table, Int32Array.of(1, 2, 3, 4), 16, 8, Kind.hipMemcpyHostToDevice);
    await write(factor, t.upload(Int32Array.of(5)), 4, 0, Kind.hipMemcpyDeviceToDevice);
    t.kernel("scaleTable").launch({ grid: 1, block: 8 });
    await read(found, table, 12, 12, Kind.hipMemcpyDeviceToHost);
    t.equal(found, [10, 15, 20]);
  });

  test("symbol-refuses", { params: { form: FORMS }, kernels: BASIC_KERNELS }, async (t, { form }) => {
    const table = t.module.global("table").pointer;
    const [write, read] = [inForm(t, form, "hipMemcpyToSymbol"), inForm(t, form, "hipMemcpyFromSymbol")];
    const host = new Int32Array(16);
    await t.rejects(INVALID_VALUE, () => write(table, host, 8, 28, Kind.hipMemcpyHostToDevice));
    await t.rejects(INVALID_VALUE, () => read(host, table, 36, 0, Kind.hipMemcpyDeviceToHost));
    await t.rejects(BAD_DIRECTION, () => write(table, host, 4, 0, Kind.hipMemcpyDeviceToHost));
    await t.rejects(BAD_DIRECTION, () => read(host, table, 4, 0, Kind.hipMemcpyHostToDevice));
    await t.rejects("hipErrorInvalidSymbol", () => write(newInt(t), host, 4, 0, Kind.hipMemcpyHostToDevice));
  });
});
