import { defineCases } from "../../case.ts";
import { DESTROYED, destroyedStream, FORMS, INVALID_VALUE, inForm, pattern } from "./support.ts";

const ELEMENTS = { 8: Uint8Array, 16: Uint16Array, 32: Uint32Array };
const VALUES = { 8: 0xab, 16: 0xabcd, 32: 0xabcd1234 };
const bits = [8, 16, 32] as const;

export const fillCases = defineCases("fill", {}, (test) => {
  test("bytes", { params: { form: FORMS, bytes: [1, 3, 70_001], offset: [0, 1] } }, async (t, p) => {
    const before = pattern(p.bytes + 8);
    const pointer = t.upload(before);
    await inForm(t, p.form, "hipMemset")(pointer + p.offset, 0x1ff, p.bytes);
    t.equal(
      await t.read(Uint8Array, pointer, before.length),
      before.fill(0xff, p.offset, p.offset + p.bytes),
    );
  });

  test("bytes-refuses", { params: { form: FORMS } }, async (t, { form }) => {
    const fill = inForm(t, form, "hipMemset");
    const pointer = t.upload(pattern(64));
    await fill(0, 1, 0);
    await t.rejects(INVALID_VALUE, () => fill(0, 1, 4));
    await t.rejects(INVALID_VALUE, () => fill(pointer + 1, 0, 64));
    t.equal(await t.read(Uint8Array, pointer, 64), pattern(64));
  });

  test("elements", { params: { form: FORMS, bits } }, async (t, p) => {
    const type = ELEMENTS[p.bits];
    const fill = inForm(t, p.form, `hipMemsetD${p.bits}`);
    const pointer = t.upload(new type(40));
    await fill(pointer + type.BYTES_PER_ELEMENT, VALUES[p.bits], 37);
    await t.rejects(INVALID_VALUE, () => fill(pointer, 1, 41));
    t.equal(await t.read(type as typeof Uint8Array, pointer, 40), new type(40).fill(VALUES[p.bits], 1, 38));
  });

  test("rows", { params: { form: FORMS } }, async (t, { form }) => {
    const fill = inForm(t, form, "hipMemset2D");
    const { ptr, pitch } = t.hip.hipMallocPitch(100, 6);
    await fill(ptr, pitch, 1, pitch, 6);
    await fill(ptr + pitch + 3, pitch, 7, 50, 4);
    await t.rejects(INVALID_VALUE, () => fill(ptr, pitch, 9, 100, 7));
    const inside = (x: number, y: number): boolean => x >= 3 && x < 53 && y >= 1 && y < 5;
    t.every(await t.read(Uint8Array, ptr, pitch * 6), (i) =>
      inside(i % pitch, Math.floor(i / pitch)) ? 7 : 1,
    );
  });

  test("rows-of-elements", { params: { form: FORMS, bits } }, async (t, p) => {
    const type = ELEMENTS[p.bits];
    const fill = inForm(t, p.form, `hipMemsetD2D${p.bits}`);
    const pointer = t.upload(new type(256 * 4));
    const pitch = 256 * type.BYTES_PER_ELEMENT;
    await fill(pointer, pitch, VALUES[p.bits], 20, 3);
    await t.rejects(INVALID_VALUE, () => fill(pointer, pitch, 1, 20, 5));
    const found = await t.read(type as typeof Uint8Array, pointer, 256 * 4);
    t.every(found, (i) => (i % 256 < 20 && i < 256 * 3 ? VALUES[p.bits] : 0));
  });

  test("volume", { params: { form: FORMS } }, async (t, { form }) => {
    const fill = inForm(t, form, "hipMemset3D");
    const volume = t.hip.hipMalloc3D({ width: 40, height: 5, depth: 3 });
    const { pitch } = volume;
    await t.hip.hipMemset(volume.ptr as number, 1, pitch * 15);
    await fill(volume, 7, { width: 30, height: 4, depth: 2 });
    await t.rejects(INVALID_VALUE, () => fill(volume, 9, { width: 40, height: 5, depth: 4 }));
    const inside = (x: number, row: number): boolean => x < 30 && row % 5 < 4 && row < 10;
    const found = await t.read(Uint8Array, volume.ptr as number, pitch * 15);
    t.every(found, (i) => (inside(i % pitch, Math.floor(i / pitch)) ? 7 : 1));
  });

  test("pinned-memory", async (t) => {
    const { pointer, view } = t.gpu.pinned(Uint8Array, 100);
    await t.hip.hipMemset(pointer, 3, 100);
    t.every(view, 3);
  });

  test("destroyed-stream", (t) => {
    const pointer = t.hip.hipMalloc(4);
    t.throws(DESTROYED, () => t.hip.hipMemsetAsync(pointer, 0, 4, destroyedStream(t)));
  });
});
