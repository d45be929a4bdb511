import {
  hipMemAccessFlags as Access,
  hipMemAllocationGranularity_flags as Granularity,
  hipMemAllocationType,
  hipMemcpyKind,
} from "@hipts/core";
import { defineCases } from "../../case.ts";
import type { Fixture } from "../../fixture.ts";
import {
  BASIC_KERNELS,
  expectHeld,
  INVALID_DEVICE,
  INVALID_VALUE,
  independentStream,
  launchOne,
  newInt,
  onDevice,
  pattern,
  readInt,
  TOO_MANY_BYTES,
  UNDEFINED_VALUE,
} from "./support.ts";

const PROPERTIES = { type: hipMemAllocationType.hipMemAllocationTypePinned, location: onDevice(0) };

/** A reserved range, in units of the granularity. What is still mapped or held goes when the case ends. */
class Range {
  readonly unit: number;
  readonly base: number;
  readonly #mapped = new Set<number>();

  constructor(
    private readonly t: Fixture,
    units: number,
  ) {
    this.unit = granularity(t);
    this.base = t.hip.hipMemAddressReserve(units * this.unit, 0, 0, 0);
    t.defer(async () => {
      for (const index of this.#mapped) await this.unmap(index);
      t.hip.hipMemAddressFree(this.base, units * this.unit);
    });
  }

  create(): number {
    const handle = this.t.hip.hipMemCreate(this.unit, PROPERTIES, 0);
    this.t.defer(() => this.t.hip.hipMemRelease(handle));
    return handle;
  }

  map(index: number, handle = this.create(), flags = Access.hipMemAccessFlagsProtReadWrite): number {
    const address = this.base + index * this.unit;
    this.t.hip.hipMemMap(address, this.unit, 0, handle, 0);
    this.#mapped.add(index);
    if (flags !== Access.hipMemAccessFlagsProtNone) this.allow(address, flags);
    return address;
  }

  allow(address: number, flags: Access, device = 0): void {
    this.t.hip.hipMemSetAccess(address, this.unit, [{ location: onDevice(device), flags }], 1);
  }

  unmap(index: number): Promise<void> {
    this.#mapped.delete(index);
    return this.t.hip.hipMemUnmap(this.base + index * this.unit, this.unit);
  }
}

function granularity({ hip }: Fixture): number {
  return hip.hipMemGetAllocationGranularity(PROPERTIES, Granularity.hipMemAllocationGranularityMinimum);
}

const settings = { kernels: BASIC_KERNELS, needs: ["virtualMemory"] } as const;

export const virtualMemoryCases = defineCases("virtual-memory", settings, (test) => {
  test("granularity", (t) => {
    const query = t.hip.hipMemGetAllocationGranularity;
    t.ok(Number.isInteger(Math.log2(granularity(t))), "the granularity is a power of two");
    t.equal(query(PROPERTIES, Granularity.hipMemAllocationGranularityRecommended) % granularity(t), 0);
    t.throws(INVALID_VALUE, () => query(PROPERTIES, UNDEFINED_VALUE));
    t.throws(INVALID_VALUE, () =>
      query({ location: onDevice(0) }, Granularity.hipMemAllocationGranularityMinimum),
    );
  });

  test("whole-life", { needs: ["noPageableMemoryAccess"] }, async (t) => {
    const { hip } = t;
    const size = granularity(t);
    const values = new Int32Array(10).fill(10);
    const handle = hip.hipMemCreate(size, PROPERTIES, 0);
    const address = hip.hipMemAddressReserve(size, 0, 0, 0);
    const upload = (): Promise<void> =>
      hip.hipMemcpy(address, values, 40, hipMemcpyKind.hipMemcpyHostToDevice);
    hip.hipMemMap(address, size, 0, handle, 0);
    hip.hipMemSetAccess(
      address,
      size,
      [{ location: onDevice(0), flags: Access.hipMemAccessFlagsProtReadWrite }],
      1,
    );
    await upload();
    launchOne(t, "add", 0, address, 10, 1);
    t.every(await t.read(Int32Array, address, 10), 11);
    t.equal(hip.hipMemRetainAllocationHandle(address), handle);
    await hip.hipMemUnmap(address, size);
    hip.hipMemAddressFree(address, size);
    hip.hipMemRelease(handle);
    hip.hipMemRelease(handle);
    await t.rejects(INVALID_VALUE, upload);
  });

  test("handle-keeps-its-properties", (t) => {
    const handle = new Range(t, 1).create();
    t.like(t.hip.hipMemGetAllocationPropertiesFromHandle(handle), { ...PROPERTIES, requestedHandleTypes: 0 });
    t.throws(INVALID_VALUE, () => t.hip.hipMemGetAllocationPropertiesFromHandle(0));
  });

  test("references-are-counted", async (t) => {
    const { hip } = t;
    const range = new Range(t, 1);
    const handle = hip.hipMemCreate(range.unit, PROPERTIES, 0);
    const address = range.map(0, handle);
    hip.hipMemRelease(handle);
    launchOne(t, "store", 0, address, 4);
    t.equal(await readInt(t, address), 4, "the mapping keeps the memory");
    const retained = hip.hipMemRetainAllocationHandle(address + 100);
    await range.unmap(0);
    t.equal(await readInt(t, range.map(0, retained)), 4, "the retained handle keeps the memory");
    await range.unmap(0);
    hip.hipMemRelease(retained);
    t.throws(INVALID_VALUE, () => hip.hipMemRelease(retained));
  });

  test("contents-survive-a-remap", async (t) => {
    const range = new Range(t, 2);
    const handle = range.create();
    launchOne(t, "store", 0, range.map(0, handle) + 8, 55);
    await t.hip.hipDeviceSynchronize();
    await range.unmap(0);
    launchOne(t, "store", 0, range.map(0) + 8, 66);
    t.equal([await readInt(t, range.map(1, handle) + 8), await readInt(t, range.base + 8)], [55, 66]);
  });

  test("a-remap-falls-between-earlier-and-later-work", async (t) => {
    const range = new Range(t, 2);
    const [first, second] = [range.create(), range.create()];
    const address = range.map(0, first);
    const [slow, fast] = [await independentStream(t), await independentStream(t)];
    const release = t.hold(slow);
    launchOne(t, "store", slow, address, 5);
    const unmapping = range.unmap(0);
    launchOne(t, "store", fast, range.map(0, second), 6);
    await expectHeld(t, unmapping, release);
    await t.hip.hipDeviceSynchronize();
    t.equal([await readInt(t, range.map(1, first)), await readInt(t, address)], [5, 6]);
  });

  test("one-handle-at-two-addresses", async (t) => {
    const range = new Range(t, 2);
    const handle = range.create();
    const [first, second] = [range.map(0, handle), range.map(1, handle)];
    launchOne(t, "store", 0, first, 1);
    launchOne(t, "append", 0, second, 2);
    launchOne(t, "append", 0, first, 3);
    t.equal(await readInt(t, second), 123);
  });

  test("work-crosses-adjacent-mappings", async (t) => {
    const range = new Range(t, 2);
    const start = range.map(1) - 2000;
    range.map(0);
    await t.hip.hipMemcpyHtoD(start, pattern(4000), 4000);
    t.equal(await t.read(Uint8Array, start, 4000), pattern(4000));
    await t.hip.hipMemsetD32(start, 5, 1000);
    t.kernel("add").launch({ grid: 3, block: 64 }, start, 1000, 2);
    t.every(await t.read(Int32Array, start, 1000), 7);
  });

  test("access-flags", async (t) => {
    const range = new Range(t, 1);
    const address = range.map(0, range.create(), Access.hipMemAccessFlagsProtNone);
    const access = (): number => t.hip.hipMemGetAccess(onDevice(0), address);
    t.equal(access(), Access.hipMemAccessFlagsProtNone);
    range.allow(address, Access.hipMemAccessFlagsProtReadWrite);
    t.equal(access(), Access.hipMemAccessFlagsProtReadWrite);
    await t.hip.hipMemsetD32(address, 9, 1);
    await t.hip.hipDeviceSynchronize();
    range.allow(address, Access.hipMemAccessFlagsProtRead);
    t.equal(access(), Access.hipMemAccessFlagsProtRead);
    const target = newInt(t);
    launchOne(t, "transfer", 0, target, address);
    t.equal(await readInt(t, target), 9);
  });

  test("access-is-by-device", { needs: ["peerAccess"] }, async (t) => {
    const range = new Range(t, 1);
    const address = range.map(0);
    t.equal(t.hip.hipMemGetAccess(onDevice(1), address), Access.hipMemAccessFlagsProtNone);
    range.allow(address, Access.hipMemAccessFlagsProtReadWrite, 1);
    t.hip.hipSetDevice(1);
    (await t.load(BASIC_KERNELS)).kernel("store").launch({ grid: 1, block: 1 }, address, 12);
    t.equal(await readInt(t, address), 12);
  });

  const denied = { params: { access: ["None", "Read"] }, isolated: true } as const;
  test("access-is-enforced", denied, async (t, { access }) => {
    const { hip } = t;
    const size = granularity(t);
    const address = hip.hipMemAddressReserve(size, 0, 0, 0);
    hip.hipMemMap(address, size, 0, hip.hipMemCreate(size, PROPERTIES, 0), 0);
    hip.hipMemSetAccess(
      address,
      size,
      [{ location: onDevice(0), flags: Access[`hipMemAccessFlagsProt${access}`] }],
      1,
    );
    if (access === "Read") launchOne(t, "store", 0, address, 1);
    else launchOne(t, "transfer", 0, newInt(t), address);
    await t.rejects("hipErrorIllegalAddress", () => hip.hipDeviceSynchronize());
  });

  test("reserve", (t) => {
    const { hip } = t;
    const size = granularity(t);
    const address = hip.hipMemAddressReserve(size, size * 16, 0, 0);
    t.equal(address % (size * 16), 0, "the alignment");
    t.throws(INVALID_VALUE, () => hip.hipMemAddressFree(address, 0));
    hip.hipMemAddressFree(address, size);
    t.throws(INVALID_VALUE, () => hip.hipMemAddressFree(address, size));
    t.throws(INVALID_VALUE, () => hip.hipMemAddressReserve(size + 1, 0, 0, 0));
    t.throws(INVALID_VALUE, () => hip.hipMemAddressReserve(size, size * 3, 0, 0));
    t.throws(INVALID_VALUE, () => hip.hipMemAddressReserve(size, 0, 0, 1));
  });

  test("create-refuses", (t) => {
    const { hipMemCreate } = t.hip;
    const size = granularity(t);
    for (const bad of [0, size - 1]) t.throws(INVALID_VALUE, () => hipMemCreate(bad, PROPERTIES, 0));
    t.throws(INVALID_VALUE, () => hipMemCreate(size, PROPERTIES, 1));
    t.throws(INVALID_VALUE, () => hipMemCreate(size, { location: onDevice(0) }, 0));
    t.throws(INVALID_DEVICE, () => hipMemCreate(size, { ...PROPERTIES, location: onDevice(99) }, 0));
    t.throws("hipErrorOutOfMemory", () => hipMemCreate(TOO_MANY_BYTES, PROPERTIES, 0));
  });

  test("mapping-refuses", async (t) => {
    const { hip } = t;
    const range = new Range(t, 2);
    const { unit, base } = range;
    const handle = range.create();
    t.throws(INVALID_VALUE, () => hip.hipMemMap(base, unit, unit, handle, 0));
    t.throws(INVALID_VALUE, () => hip.hipMemMap(base, unit, 0, handle, 1));
    t.throws(INVALID_VALUE, () => hip.hipMemMap(base, unit - 1, 0, handle, 0));
    t.throws(INVALID_VALUE, () => hip.hipMemMap(base, unit, 0, 0, 0));
    t.throws(INVALID_VALUE, () => range.allow(base, Access.hipMemAccessFlagsProtRead));
    t.throws(INVALID_VALUE, () => hip.hipMemGetAccess(onDevice(0), base));
    t.throws(INVALID_VALUE, () => hip.hipMemRetainAllocationHandle(base));
    range.map(0, handle);
    t.throws(INVALID_VALUE, () => hip.hipMemMap(base, unit, 0, handle, 0));
    t.throws(INVALID_VALUE, () => range.allow(base, UNDEFINED_VALUE));
    await t.rejects(INVALID_VALUE, () => hip.hipMemUnmap(base, unit / 2));
    await t.rejects(INVALID_VALUE, () => hip.hipMemUnmap(0, unit));
  });
});
