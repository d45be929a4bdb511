import { type HipApi, hipInvalidDeviceId, hipMemoryType, hipPointer_attribute } from "@hipts/core";
import { defineCases } from "../../case.ts";
import { freedPointer, INVALID_VALUE, UNDEFINED_VALUE } from "./support.ts";

const { hipMemoryTypeDevice, hipMemoryTypeHost, hipMemoryTypeManaged } = hipMemoryType;
const BYTES = 1_000_000;

type ShortName<Name> = Name extends `HIP_POINTER_ATTRIBUTE_${infer Short}` ? Short : never;
type Attribute = ShortName<keyof typeof hipPointer_attribute>;

function named(name: Attribute): hipPointer_attribute {
  return hipPointer_attribute[`HIP_POINTER_ATTRIBUTE_${name}`];
}

function attribute(hip: HipApi, name: Attribute, pointer: number): number {
  return hip.hipPointerGetAttribute(named(name), pointer);
}

export const pointerCases = defineCases("pointer", {}, (test) => {
  const params = { memory: ["hipMalloc", "hipHostMalloc"], offset: [0, 100, BYTES - 1] } as const;

  test("attribute", { params }, (t, { memory, offset }) => {
    const base = t.hip[memory](BYTES);
    const pointer = base + offset;
    const expected: Partial<Record<Attribute, number>> = {
      MEMORY_TYPE: memory === "hipMalloc" ? hipMemoryTypeDevice : hipMemoryTypeHost,
      DEVICE_POINTER: pointer,
      RANGE_START_ADDR: base,
      RANGE_SIZE: BYTES,
      IS_MANAGED: 0,
      MAPPED: 1,
      DEVICE_ORDINAL: 0,
      BUFFER_ID: attribute(t.hip, "BUFFER_ID", base),
      ...(memory === "hipHostMalloc" && { HOST_POINTER: pointer }),
    };
    const names = Object.keys(expected) as Attribute[];
    for (const name of names) t.equal(attribute(t.hip, name, pointer), expected[name], name);
    t.equal(
      t.hip.hipDrvPointerGetAttributes(names.length, names.map(named), pointer),
      Object.values(expected),
    );
  });

  test("attributes", { params }, (t, { memory, offset }) => {
    const pointer = t.hip[memory](BYTES) + offset;
    const onHost = memory === "hipHostMalloc";
    t.like(t.hip.hipPointerGetAttributes(pointer), {
      type: onHost ? hipMemoryTypeHost : hipMemoryTypeDevice,
      device: 0,
      devicePointer: pointer,
      hostPointer: onHost ? pointer : 0,
      isManaged: 0,
    });
  });

  test("managed", { needs: ["managedMemory"] }, (t) => {
    const pointer = t.hip.hipMallocManaged(BYTES) + 8;
    t.equal(attribute(t.hip, "IS_MANAGED", pointer), 1);
    t.like(t.hip.hipPointerGetAttributes(pointer), {
      type: hipMemoryTypeManaged,
      devicePointer: pointer,
      hostPointer: pointer,
      isManaged: 1,
    });
  });

  test("buffer-ids-are-never-reused", async (t) => {
    const { hip } = t;
    const pointers = [hip.hipMalloc(64), hip.hipHostMalloc(64)];
    const ids = pointers.map((pointer) => attribute(hip, "BUFFER_ID", pointer));
    await hip.hipFree(pointers[0]);
    t.equal(new Set([...ids, attribute(hip, "BUFFER_ID", hip.hipMalloc(64))]).size, 3);
  });

  test("ordinal-is-the-owner", { needs: ["twoDevices"] }, (t) => {
    const first = t.hip.hipMalloc(64);
    t.hip.hipSetDevice(1);
    const pointers = [first, t.hip.hipMalloc(64)];
    t.equal(
      pointers.map((pointer) => attribute(t.hip, "DEVICE_ORDINAL", pointer)),
      [0, 1],
    );
    t.equal(
      pointers.map((pointer) => t.hip.hipPointerGetAttributes(pointer).device),
      [0, 1],
    );
  });

  test("address-range", (t) => {
    const base = t.hip.hipMalloc(1000);
    t.equal(t.hip.hipMemGetAddressRange(base + 999), { pbase: base, psize: 1000 });
    t.equal(t.hip.hipMemPtrGetInfo(base), 1000);
    t.throws("hipErrorNotFound", () => t.hip.hipMemGetAddressRange(base + 1000));
  });

  test("unknown-memory", async (t) => {
    const { hip } = t;
    const freed = await freedPointer(t);
    for (const pointer of [freed, new Uint8Array(8)]) {
      t.equal(hip.hipPointerGetAttributes(pointer).type, hipMemoryType.hipMemoryTypeUnregistered);
    }
    const error = t.throws(INVALID_VALUE, () => attribute(hip, "DEVICE_ORDINAL", freed));
    t.equal(error.outputs, { data: hipInvalidDeviceId });
    t.throws(INVALID_VALUE, () => hip.hipMemPtrGetInfo(freed));
    t.throws("hipErrorNotFound", () => hip.hipMemGetAddressRange(freed));
  });

  test("refuses", (t) => {
    const { hip } = t;
    const pointer = hip.hipMalloc(64);
    t.throws(INVALID_VALUE, () => attribute(hip, "MEMORY_TYPE", 0));
    t.throws(INVALID_VALUE, () => attribute(hip, "HOST_POINTER", pointer));
    t.throws(INVALID_VALUE, () => hip.hipPointerGetAttribute(UNDEFINED_VALUE, pointer));
    t.throws(INVALID_VALUE, () => hip.hipDrvPointerGetAttributes(0, [], pointer));
    t.throws("hipErrorNotSupported", () => attribute(hip, "P2P_TOKENS", pointer));
  });

  test("set-attribute", (t) => {
    const { hip } = t;
    const pointer = hip.hipMalloc(64);
    for (const value of [1, 0]) {
      hip.hipPointerSetAttribute(value, named("SYNC_MEMOPS"), pointer);
      t.equal(attribute(hip, "SYNC_MEMOPS", pointer), value);
    }
    t.throws(INVALID_VALUE, () => hip.hipPointerSetAttribute(1, named("IS_MANAGED"), pointer));
    t.throws(INVALID_VALUE, () => hip.hipPointerSetAttribute(1, named("SYNC_MEMOPS"), 0));
  });
});
