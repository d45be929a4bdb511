import {
  hipMemoryAdvise as Advice,
  hipMemRangeAttribute as Attribute,
  hipCpuDeviceId,
  hipInvalidDeviceId,
  hipMemAttachGlobal,
  hipMemAttachSingle,
  hipMemLocationType,
  hipMemRangeCoherencyMode,
} from "@hipts/core";
import { defineCases } from "../../case.ts";
import type { Fixture } from "../../fixture.ts";
import {
  BASIC_KERNELS,
  DESTROYED,
  destroyedStream,
  INVALID_DEVICE,
  INVALID_VALUE,
  launchOne,
  onDevice,
  UNDEFINED_VALUE,
} from "./support.ts";

const PAGE = 4096;
const BYTES = 4 * PAGE;
const LAST_PREFETCH = Attribute.hipMemRangeAttributeLastPrefetchLocation;
const ON_HOST = { type: hipMemLocationType.hipMemLocationTypeHost };

function rangeValue({ hip }: Fixture, attribute: Attribute, pointer: number, count = BYTES): number {
  return hip.hipMemRangeGetAttribute(4, attribute, pointer, count)[0];
}

const settings = { kernels: BASIC_KERNELS, needs: ["managedMemory"] } as const;

export const managedCases = defineCases("managed", settings, (test) => {
  test("host-and-kernel-share-it", { params: { count: [1, 4096, 8194] } }, async (t, { count }) => {
    const { pointer, view, byteLength } = t.gpu.managed(Int32Array, count);
    const stream = t.hip.hipStreamCreate();
    view.fill(123);
    t.hip.hipMemPrefetchAsync(pointer, byteLength, 0, stream);
    t.hip.hipLaunchKernel(t.kernel("add").handle, 8, 32, [pointer, count, 7], 0, stream);
    t.hip.hipMemPrefetchAsync(pointer, byteLength, hipCpuDeviceId, stream);
    await t.hip.hipStreamSynchronize(stream);
    t.every(view, 130);
  });

  test("devices-take-turns", { needs: ["twoDevices"] }, async (t) => {
    const { pointer, view } = t.gpu.managed(Int32Array, 1);
    for (const device of [0, 1, 0]) {
      t.hip.hipSetDevice(device);
      t.hip.hipMemPrefetchAsync(pointer, 4, device, t.hip.hipStreamCreate());
      (await t.load(BASIC_KERNELS)).kernel("append").launch({ grid: 1, block: 1 }, pointer, device + 1);
      await t.hip.hipDeviceSynchronize();
    }
    t.equal(view[0], 121);
  });

  const advice = ["ReadMostly", "PreferredLocation", "AccessedBy"] as const;

  test("advice-outlasts-prefetch-and-kernel", { params: { advice } }, async (t, p) => {
    const { hip } = t;
    const last = t.gpu.deviceCount - 1;
    const attribute = Attribute[`hipMemRangeAttribute${p.advice}`];
    const [unset, set] = p.advice === "ReadMostly" ? [0, 1] : [hipInvalidDeviceId, last];
    const { pointer, view } = t.gpu.managed(Int32Array, BYTES / 4);
    t.equal(rangeValue(t, attribute, pointer), unset, "at first");
    hip.hipMemPrefetchAsync(pointer, BYTES, 0, 0);
    hip.hipMemAdvise(pointer, BYTES, Advice[`hipMemAdviseSet${p.advice}`], last);
    t.equal(rangeValue(t, attribute, pointer), set, "once advised");
    hip.hipMemPrefetchAsync(pointer, BYTES, 0, 0);
    t.kernel("add").launch({ grid: 4, block: 32 }, pointer, view.length, 3);
    await hip.hipDeviceSynchronize();
    t.every(view, 3);
    t.equal(rangeValue(t, attribute, pointer), set, "after the kernel");
    hip.hipMemAdvise(pointer, BYTES, Advice[`hipMemAdviseUnset${p.advice}`], last);
    t.equal(rangeValue(t, attribute, pointer), unset, "once unset");
  });

  test("advice-is-by-page", { params: { advice } }, (t, p) => {
    const attribute = Attribute[`hipMemRangeAttribute${p.advice}`];
    const [unset, set] = p.advice === "ReadMostly" ? [0, 1] : [hipInvalidDeviceId, 0];
    const pointer = t.hip.hipMallocManaged(BYTES);
    t.hip.hipMemAdvise(pointer + PAGE + 100, 8, Advice[`hipMemAdviseSet${p.advice}`], 0);
    const byPage = [0, 1, 2, 3].map((page) => rangeValue(t, attribute, pointer + page * PAGE, PAGE));
    t.equal(byPage, [unset, set, unset, unset]);
    t.equal(rangeValue(t, attribute, pointer), unset, "a mixed range");
  });

  test("accessed-by-is-a-padded-list", (t) => {
    const pointer = t.hip.hipMallocManaged(BYTES);
    for (const device of [hipCpuDeviceId, 0])
      t.hip.hipMemAdvise(pointer, BYTES, Advice.hipMemAdviseSetAccessedBy, device);
    const list = t.hip.hipMemRangeGetAttribute(12, Attribute.hipMemRangeAttributeAccessedBy, pointer, BYTES);
    t.equal(list, [0, hipCpuDeviceId, hipInvalidDeviceId]);
  });

  test("coarse-grain", (t) => {
    const pointer = t.hip.hipMallocManaged(BYTES);
    const mode = (): string =>
      hipMemRangeCoherencyMode[rangeValue(t, Attribute.hipMemRangeAttributeCoherencyMode, pointer)];
    t.match(mode(), /FineGrain/);
    t.hip.hipMemAdvise(pointer, BYTES, Advice.hipMemAdviseSetCoarseGrain, 0);
    t.match(mode(), /CoarseGrain/);
  });

  test("last-prefetch-location", async (t) => {
    const pointer = t.hip.hipMallocManaged(BYTES);
    t.equal(rangeValue(t, LAST_PREFETCH, pointer), hipInvalidDeviceId);
    t.hip.hipMemPrefetchAsync(pointer, BYTES, hipCpuDeviceId, 0);
    t.hip.hipMemPrefetchAsync(pointer, BYTES / 2, 0, 0);
    await t.hip.hipDeviceSynchronize();
    t.equal(rangeValue(t, LAST_PREFETCH, pointer, BYTES / 2), 0);
    t.equal(rangeValue(t, LAST_PREFETCH, pointer + BYTES / 2, BYTES / 2), hipCpuDeviceId);
    t.equal(rangeValue(t, LAST_PREFETCH, pointer), hipInvalidDeviceId);
  });

  test("by-location", async (t) => {
    const { hip } = t;
    const pointer = hip.hipMallocManaged(BYTES);
    hip.hipMemAdvise_v2(pointer, BYTES, Advice.hipMemAdviseSetPreferredLocation, ON_HOST);
    hip.hipMemPrefetchAsync_v2(pointer, BYTES, onDevice(0), 0, 0);
    await hip.hipDeviceSynchronize();
    t.equal(rangeValue(t, Attribute.hipMemRangeAttributePreferredLocation, pointer), hipCpuDeviceId);
    t.equal(rangeValue(t, LAST_PREFETCH, pointer), 0);
    t.throws(INVALID_VALUE, () => hip.hipMemAdvise_v2(pointer, BYTES, Advice.hipMemAdviseSetAccessedBy, {}));
    t.throws(INVALID_VALUE, () => hip.hipMemPrefetchAsync_v2(pointer, BYTES, onDevice(0), 1, 0));
  });

  test("several-attributes", (t) => {
    const { hip } = t;
    const pointer = hip.hipMallocManaged(BYTES);
    hip.hipMemAdvise(pointer, BYTES, Advice.hipMemAdviseSetReadMostly, 0);
    const attributes = [Attribute.hipMemRangeAttributeReadMostly, LAST_PREFETCH];
    t.equal(hip.hipMemRangeGetAttributes([4, 4], attributes, 2, pointer, BYTES), [[1], [hipInvalidDeviceId]]);
    t.throws(INVALID_VALUE, () => hip.hipMemRangeGetAttributes([4, 8], attributes, 2, pointer, BYTES));
  });

  test("prefetch-refuses", (t) => {
    const { hip } = t;
    const pointer = hip.hipMallocManaged(BYTES);
    t.throws(INVALID_VALUE, () => hip.hipMemPrefetchAsync(0, BYTES, 0, 0));
    t.throws(INVALID_VALUE, () => hip.hipMemPrefetchAsync(pointer, 0, 0, 0));
    t.throws(INVALID_VALUE, () => hip.hipMemPrefetchAsync(pointer, BYTES + 1, 0, 0));
    t.throws(INVALID_DEVICE, () => hip.hipMemPrefetchAsync(pointer, BYTES, 9999, 0));
    t.throws(DESTROYED, () => hip.hipMemPrefetchAsync(pointer, BYTES, 0, destroyedStream(t)));
  });

  test("advice-refuses", (t) => {
    const { hip } = t;
    const pointer = hip.hipMallocManaged(BYTES);
    const accessedBy = Advice.hipMemAdviseSetAccessedBy;
    t.throws(INVALID_VALUE, () => hip.hipMemAdvise(pointer, BYTES + 1, accessedBy, 0));
    t.throws(INVALID_VALUE, () => hip.hipMemAdvise(pointer, BYTES, UNDEFINED_VALUE, 0));
    t.throws(INVALID_VALUE, () => hip.hipMemAdvise(hip.hipMalloc(BYTES), BYTES, accessedBy, 0));
    t.throws(INVALID_DEVICE, () => hip.hipMemAdvise(pointer, BYTES, accessedBy, 9999));
    hip.hipMemAdvise(pointer, BYTES, Advice.hipMemAdviseSetReadMostly, 9999);
    t.throws(INVALID_VALUE, () => hip.hipMemRangeGetAttribute(8, LAST_PREFETCH, pointer, BYTES));
    t.throws(INVALID_VALUE, () => rangeValue(t, LAST_PREFETCH, hip.hipMalloc(BYTES)));
  });

  test("attach-to-a-stream", async (t) => {
    const { hip } = t;
    const { pointer, view } = t.gpu.managed(Int32Array, 16);
    const stream = hip.hipStreamCreate();
    hip.hipStreamAttachMemAsync(stream, pointer, 0, hipMemAttachSingle);
    launchOne(t, "store", stream, pointer, 6);
    await hip.hipStreamSynchronize(stream);
    t.equal(view[0], 6);
    t.throws(INVALID_VALUE, () => hip.hipStreamAttachMemAsync(stream, 0, 0, hipMemAttachGlobal));
    t.throws(INVALID_VALUE, () => hip.hipStreamAttachMemAsync(stream, pointer, 32, hipMemAttachGlobal));
    t.throws(INVALID_VALUE, () => hip.hipStreamAttachMemAsync(0, pointer, 0, hipMemAttachSingle));
  });
});
