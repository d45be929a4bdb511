import {
  hipDeviceAttribute_t as Attribute,
  hipDeviceScheduleBlockingSync,
  hipDeviceScheduleMask,
  hipDeviceScheduleSpin,
  hipDeviceScheduleYield,
  hipFuncCache_t,
  hipLimit_t,
  hipSharedMemConfig,
} from "@hipts/core";
import { defineCases } from "../../case.ts";
import {
  BASIC_KERNELS,
  expectHeld,
  expectNoSuchDevice,
  INVALID_DEVICE,
  INVALID_VALUE,
  independentStream,
  newInt,
  readInt,
  UNDEFINED_FLAG,
  UNDEFINED_VALUE,
} from "./support.ts";

export const deviceManagementCases = defineCases("device", {}, (test) => {
  test("init", (t) => {
    t.hip.hipInit(0);
    t.throws(INVALID_VALUE, () => t.hip.hipInit(1));
  });

  test("versions", (t) => {
    t.between(Math.floor(t.hip.hipRuntimeGetVersion() / 1e7), 6, 99, "the major version");
    t.ok(t.hip.hipDriverGetVersion() > 0, "the driver has a version");
  });

  test("select", (t) => {
    const { hip } = t;
    t.equal(hip.hipGetDevice(), 0);
    for (let device = hip.hipGetDeviceCount() - 1; device >= 0; device--) {
      hip.hipSetDevice(device);
      t.equal([hip.hipGetDevice(), hip.hipDeviceGet(device)], [device, device]);
    }
    expectNoSuchDevice(t, INVALID_DEVICE, hip.hipSetDevice, hip.hipDeviceGet);
    t.equal(hip.hipGetDevice(), 0, "the device after a refusal");
  });

  test("choose", (t) => {
    const { major, minor } = t.gpu.properties();
    t.like(t.gpu.properties(t.hip.hipChooseDevice({ major, minor })), { major, minor });
  });

  test("valid-devices", { isolated: true }, (t) => {
    const last = t.gpu.deviceCount - 1;
    expectNoSuchDevice(t, INVALID_DEVICE, (device) => t.hip.hipSetValidDevices([device], 1));
    t.hip.hipSetValidDevices([last], 1);
    t.equal(t.hip.hipGetDevice(), last);
  });

  test("properties-are-plausible", (t) => {
    const properties = t.hip.hipGetDeviceProperties(0);
    t.ok([32, 64].includes(properties.warpSize), "the warp size is 32 or 64");
    t.ok(properties.name.length > 0, "the device has a name");
    t.between(properties.maxThreadsPerBlock, 256, 1024, "maxThreadsPerBlock");
    t.between(properties.sharedMemPerBlock, 8192, 2 ** 20, "sharedMemPerBlock");
    t.between(properties.multiProcessorCount, 1, 4096, "multiProcessorCount");
    t.between(properties.maxThreadsPerMultiProcessor, properties.maxThreadsPerBlock, Infinity);
    t.like(properties, { unifiedAddressing: 1, canMapHostMemory: 1 });
  });

  test("attributes-agree-with-properties", (t) => {
    const properties = t.hip.hipGetDeviceProperties(0);
    const expected: Partial<Record<keyof typeof Attribute, number>> = {
      hipDeviceAttributeWarpSize: properties.warpSize,
      hipDeviceAttributeMaxThreadsPerBlock: properties.maxThreadsPerBlock,
      hipDeviceAttributeMaxBlockDimX: properties.maxThreadsDim[0],
      hipDeviceAttributeMaxBlockDimY: properties.maxThreadsDim[1],
      hipDeviceAttributeMaxBlockDimZ: properties.maxThreadsDim[2],
      hipDeviceAttributeMaxGridDimX: properties.maxGridSize[0],
      hipDeviceAttributeMaxGridDimY: properties.maxGridSize[1],
      hipDeviceAttributeMaxGridDimZ: properties.maxGridSize[2],
      hipDeviceAttributeMaxSharedMemoryPerBlock: properties.sharedMemPerBlock,
      hipDeviceAttributeMaxRegistersPerBlock: properties.regsPerBlock,
      hipDeviceAttributeMaxThreadsPerMultiProcessor: properties.maxThreadsPerMultiProcessor,
      hipDeviceAttributeMultiprocessorCount: properties.multiProcessorCount,
      hipDeviceAttributeComputeCapabilityMajor: properties.major,
      hipDeviceAttributeComputeCapabilityMinor: properties.minor,
      hipDeviceAttributeClockRate: properties.clockRate,
      hipDeviceAttributeL2CacheSize: properties.l2CacheSize,
      hipDeviceAttributePciBusId: properties.pciBusID,
      hipDeviceAttributeUnifiedAddressing: properties.unifiedAddressing,
      hipDeviceAttributeManagedMemory: properties.managedMemory,
      hipDeviceAttributeConcurrentKernels: properties.concurrentKernels,
      hipDeviceAttributeConcurrentManagedAccess: properties.concurrentManagedAccess,
      hipDeviceAttributeCooperativeLaunch: properties.cooperativeLaunch,
      hipDeviceAttributeMemoryPoolsSupported: properties.memoryPoolsSupported,
    };
    for (const [name, value] of Object.entries(expected)) {
      t.equal(t.hip.hipDeviceGetAttribute(Attribute[name as keyof typeof Attribute], 0), value, name);
    }
    t.throws(INVALID_VALUE, () => t.hip.hipDeviceGetAttribute(UNDEFINED_VALUE, 0));
  });

  test("queries-agree-with-properties", (t) => {
    const { hip } = t;
    const { name, totalGlobalMem, major, minor, uuid } = hip.hipGetDeviceProperties(0);
    t.equal(hip.hipDeviceGetName(0), name);
    t.equal(hip.hipDeviceTotalMem(0), totalGlobalMem);
    t.equal(hip.hipDeviceComputeCapability(0), { major, minor });
    t.equal(hip.hipDeviceGetUuid(0), uuid);
  });

  test("queries-refuse-a-missing-device", (t) => {
    const { hip } = t;
    expectNoSuchDevice(
      t,
      INVALID_DEVICE,
      hip.hipGetDeviceProperties,
      hip.hipDeviceGetName,
      hip.hipDeviceTotalMem,
      hip.hipDeviceComputeCapability,
      hip.hipDeviceGetUuid,
      hip.hipDeviceGetPCIBusId,
      (device) => hip.hipDeviceGetAttribute(Attribute.hipDeviceAttributeWarpSize, device),
    );
  });

  test("bus-id", (t) => {
    for (let device = 0; device < t.gpu.deviceCount; device++) {
      const busId = t.hip.hipDeviceGetPCIBusId(device);
      t.match(busId, /^[\da-f]{4}:[\da-f]{2}:[\da-f]{2}\.[\da-f]$/i);
      t.equal(Number.parseInt(busId.slice(5, 7), 16), t.gpu.properties(device).pciBusID);
      t.equal(t.hip.hipDeviceGetByPCIBusId(busId), device);
    }
    t.throws(INVALID_VALUE, () => t.hip.hipDeviceGetByPCIBusId("nonsense"));
  });

  test("uuids-differ", { needs: ["twoDevices"] }, (t) => {
    t.ok(`${t.hip.hipDeviceGetUuid(0).bytes}` !== `${t.hip.hipDeviceGetUuid(1).bytes}`, "the UUIDs differ");
  });

  test("flags", (t) => {
    const { hip } = t;
    const original = hip.hipGetDeviceFlags();
    t.defer(() => hip.hipSetDeviceFlags(original));
    for (const flags of [hipDeviceScheduleYield, hipDeviceScheduleBlockingSync, hipDeviceScheduleSpin]) {
      hip.hipSetDeviceFlags(flags);
      t.equal(hip.hipGetDeviceFlags() & hipDeviceScheduleMask, flags);
    }
    t.throws(INVALID_VALUE, () => hip.hipSetDeviceFlags(hipDeviceScheduleSpin | hipDeviceScheduleYield));
    t.throws(INVALID_VALUE, () => hip.hipSetDeviceFlags(UNDEFINED_FLAG));
  });

  test("limits", { isolated: true }, (t) => {
    const { hipLimitStackSize, hipLimitMallocHeapSize } = hipLimit_t;
    t.hip.hipDeviceSetLimit(hipLimitStackSize, 3072);
    t.hip.hipDeviceSetLimit(hipLimitMallocHeapSize, 3 * 2 ** 22);
    t.equal(t.hip.hipDeviceGetLimit(hipLimitStackSize), 3072);
    t.equal(t.hip.hipDeviceGetLimit(hipLimitMallocHeapSize), 3 * 2 ** 22);
  });

  test("limits-refuse", (t) => {
    t.throws(INVALID_VALUE, () => t.hip.hipDeviceGetLimit(UNDEFINED_VALUE));
    t.throws(INVALID_VALUE, () => t.hip.hipDeviceSetLimit(UNDEFINED_VALUE, 1024));
    t.throws(INVALID_VALUE, () => t.hip.hipDeviceSetLimit(hipLimit_t.hipLimitStackSize, 2 ** 30));
    t.throws("hipErrorUnsupportedLimit", () => t.hip.hipDeviceGetLimit(99 as hipLimit_t));
  });

  test("cache-preferences", (t) => {
    const { hip } = t;
    hip.hipDeviceSetCacheConfig(hipFuncCache_t.hipFuncCachePreferNone);
    t.equal(hip.hipDeviceGetCacheConfig(), hipFuncCache_t.hipFuncCachePreferNone);
    hip.hipDeviceSetSharedMemConfig(hipSharedMemConfig.hipSharedMemBankSizeFourByte);
    t.equal(hip.hipDeviceGetSharedMemConfig(), hipSharedMemConfig.hipSharedMemBankSizeFourByte);
    t.throws(INVALID_VALUE, () => hip.hipDeviceSetCacheConfig(UNDEFINED_VALUE));
    t.throws(INVALID_VALUE, () => hip.hipDeviceSetSharedMemConfig(UNDEFINED_VALUE));
  });

  test("synchronize-waits-for-every-stream", async (t) => {
    const release = t.hold(await independentStream(t));
    await expectHeld(t, t.hip.hipDeviceSynchronize(), release);
  });

  test("synchronize-ignores-other-devices", { needs: ["twoDevices"] }, async (t) => {
    const stream = t.hip.hipStreamCreate();
    t.hold(stream);
    t.hip.hipSetDevice(1);
    await t.hip.hipDeviceSynchronize();
    t.throws("hipErrorNotReady", () => t.hip.hipStreamQuery(stream));
  });

  test("reset", { isolated: true }, async (t) => {
    const { hip } = t;
    const pointer = hip.hipMalloc(64);
    const stream = hip.hipStreamCreate();
    await hip.hipDeviceReset();
    await t.rejects(INVALID_VALUE, () => hip.hipMemset(pointer, 0, 64));
    t.throws("hipErrorContextIsDestroyed", () => hip.hipStreamDestroy(stream));
    const target = newInt(t);
    (await t.load(BASIC_KERNELS)).kernel("store").launch({ grid: 1, block: 1 }, target, 7);
    t.equal(await readInt(t, target), 7, "a kernel's result after the reset");
  });

  test("reset-spares-other-devices", { isolated: true, needs: ["twoDevices"] }, async (t) => {
    const kept = t.upload(Int32Array.of(5));
    t.hip.hipSetDevice(1);
    await t.hip.hipDeviceReset();
    t.hip.hipSetDevice(0);
    t.equal(await readInt(t, kept), 5);
  });
});
