/** What only a JavaScript caller can get wrong, and what C leaves undefined: each is refused and changes nothing. */
import { type HipApi, hipMemcpyKind } from "@hipts/core";
import { defineCases } from "../../case.ts";
import {
  BASIC_KERNELS,
  DESTROYED,
  freedPointer,
  INVALID_HANDLE,
  INVALID_VALUE,
  launchOne,
  newInt,
  pattern,
  readInt,
} from "./support.ts";

const { hipMemcpyDefault } = hipMemcpyKind;
const NOT_OURS = [DESTROYED, INVALID_HANDLE, INVALID_VALUE, "hipErrorNotFound"] as const;

/** Calls that take a handle of each kind. Each would harm or use what the handle names. */
function callsOn(
  hip: HipApi,
  handles: Record<"stream" | "event" | "module", number>,
): (() => Promise<unknown>)[] {
  const { stream, event, module } = handles;
  return [
    async () => hip.hipStreamQuery(stream),
    async () => hip.hipStreamDestroy(stream),
    async () => hip.hipMemsetAsync(hip.hipMalloc(4), 0, 4, stream),
    async () => hip.hipEventRecord(event, 0),
    async () => hip.hipStreamWaitEvent(0, event, 0),
    async () => hip.hipEventDestroy(event),
    async () => hip.hipModuleGetFunction(module, "store"),
    () => hip.hipModuleUnload(module),
  ];
}

export const badInputCases = defineCases("bad-input", { kernels: BASIC_KERNELS }, (test) => {
  test("size", { params: { size: [Number.NaN, -1, 1.5, Infinity, "8"] } }, async (t, p) => {
    const { hip } = t;
    const size = p.size as number;
    const [pointer, host] = [t.upload(pattern(64)), new Uint8Array(64)];
    for (const call of [hip.hipMalloc, hip.hipHostMalloc, hip.hipMallocManaged]) {
      t.throws(INVALID_VALUE, () => call(size));
    }
    t.throws(INVALID_VALUE, () => hip.hipMallocPitch(size, 4));
    t.throws(INVALID_VALUE, () => hip.hipMemsetAsync(pointer, 0, size));
    t.throws(INVALID_VALUE, () => hip.hipLaunchKernel(t.kernel("store").handle, size, 1, [pointer, 0]));
    t.throws(INVALID_VALUE, () => hip.hipLaunchKernel(t.kernel("store").handle, 1, 1, [pointer, 0], size));
    await t.rejects(INVALID_VALUE, () => hip.hipMemcpy(pointer, host, size, hipMemcpyDefault));
    await t.rejects(INVALID_VALUE, () => hip.hipMemcpy2D(host, 8, pointer, 8, 8, size, hipMemcpyDefault));
    t.equal([await t.read(Uint8Array, pointer, 64), host], [pattern(64), new Uint8Array(64)]);
  });

  test("pointer", { params: { pointer: [Number.NaN, -8, 0.5, 8, 2 ** 52] } }, async (t, { pointer }) => {
    const host = new Uint8Array(4);
    await t.rejects(INVALID_VALUE, () => t.hip.hipFree(pointer));
    await t.rejects(INVALID_VALUE, () => t.hip.hipMemset(pointer, 0, 4));
    await t.rejects(INVALID_VALUE, () => t.hip.hipMemcpy(host, pointer, 4, hipMemcpyDefault));
    await t.rejects(INVALID_VALUE, () => t.hip.hipMemcpy(pointer, host, 4, hipMemcpyDefault));
  });

  test("freed-pointer", async (t) => {
    const { hip } = t;
    const [live, host] = [t.upload(pattern(8)), new Uint8Array(8)];
    const freed = await freedPointer(t);
    await t.rejects(INVALID_VALUE, () => hip.hipFree(freed));
    await t.rejects(INVALID_VALUE, () => hip.hipMemset(freed, 0, 8));
    await t.rejects(INVALID_VALUE, () => hip.hipMemcpy(freed, host, 8, hipMemcpyDefault));
    await t.rejects(INVALID_VALUE, () => hip.hipMemcpy(host, freed, 8, hipMemcpyDefault));
    t.throws(INVALID_VALUE, () => hip.hipMemcpyDtoDAsync(live, freed, 8, 0));
    t.equal([await t.read(Uint8Array, live, 8), host], [pattern(8), new Uint8Array(8)]);
  });

  test("a-pointer-dies-at-the-call", async (t) => {
    const pointer = t.hip.hipMalloc(8);
    const freeing = t.hip.hipFree(pointer);
    t.throws(INVALID_VALUE, () => t.hip.hipMemsetAsync(pointer, 0, 8));
    await freeing;
  });

  test("short-array", async (t) => {
    const { hip } = t;
    const [pointer, whole] = [t.upload(pattern(64)), new Uint8Array(64)];
    const short = whole.subarray(0, 31);
    const pitched = (ptr: number | Uint8Array): object => ({ ptr, pitch: 8, xsize: 8, ysize: 2 });
    const extent = { width: 8, height: 2, depth: 2 };
    for (const [to, from] of [
      [pointer, short],
      [short, pointer],
    ]) {
      await t.rejects(INVALID_VALUE, () => hip.hipMemcpy(to, from, 32, hipMemcpyDefault));
      await t.rejects(INVALID_VALUE, () => hip.hipMemcpy2D(to, 8, from, 8, 8, 4, hipMemcpyDefault));
      const volume = { dstPtr: pitched(to), srcPtr: pitched(from), extent, kind: hipMemcpyDefault };
      await t.rejects(INVALID_VALUE, () => hip.hipMemcpy3D(volume));
    }
    t.throws(INVALID_VALUE, () => hip.hipHostRegister(short, 32, 0));
    t.throws(INVALID_VALUE, () => hip.hipLaunchKernel(t.kernel("store").handle, 1, 1, new Uint8Array(8)));
    t.equal([await t.read(Uint8Array, pointer, 64), whole], [pattern(64), new Uint8Array(64)]);
  });

  test("destroyed-handles", async (t) => {
    const { hip } = t;
    const module = await hip.hipModuleLoadData(await t.codeObject(BASIC_KERNELS));
    const handles = { stream: hip.hipStreamCreate(), event: hip.hipEventCreate(), module };
    hip.hipStreamDestroy(handles.stream);
    hip.hipEventDestroy(handles.event);
    await hip.hipModuleUnload(module);
    for (const call of callsOn(hip, handles)) await t.rejects(NOT_OURS, call);
  });

  test("handles-of-the-wrong-kind", async (t) => {
    const { hip } = t;
    const [stream, event, target] = [hip.hipStreamCreate(), hip.hipEventCreate(), newInt(t)];
    for (const call of callsOn(hip, { stream: event, event: stream, module: stream }))
      await t.rejects(NOT_OURS, call);
    launchOne(t, "store", stream, target, 1);
    hip.hipEventRecord(event, stream);
    t.equal(await readInt(t, target), 1);
  });

  test("handles-of-another-gpu", async (t) => {
    const other = await t.openAnother();
    const module = await other.load(await t.codeObject(BASIC_KERNELS));
    const [stream, event, target] = [other.stream(), other.event(), other.zeros(Int32Array, 1)];
    const handles = { stream: stream.handle, event: event.handle, module: module.handle };
    for (const call of callsOn(t.hip, handles)) await t.rejects(NOT_OURS, call);
    const kernel = module.kernel("store");
    t.throws("hipErrorInvalidDeviceFunction", () =>
      t.hip.hipLaunchKernel(kernel.handle, 1, 1, new Uint8Array(16)),
    );
    kernel.launch({ grid: 1, block: 1, stream }, target, 3);
    await event.record(stream).synchronize();
    t.equal(await target.read(), [3]);
  });

  test("a-closed-gpu", async (t) => {
    const other = await t.openAnother();
    await other.close();
    t.throws("hipErrorDeinitialized", () => other.hip.hipMalloc(4));
    t.equal(await readInt(t, t.upload(Int32Array.of(2))), 2, "the first gpu still works");
  });
});
