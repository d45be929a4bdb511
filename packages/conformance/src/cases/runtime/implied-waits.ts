import { hipMemcpyKind, hipPointer_attribute } from "@hipts/core";
import { defineCases } from "../../case.ts";
import { BASIC_KERNELS, expectHeld, FORMS, inForm, launchOne, newInt, readInt } from "./support.ts";

const { hipMemcpyDefault } = hipMemcpyKind;

export const impliedWaitCases = defineCases("implied-wait", { kernels: BASIC_KERNELS }, (test) => {
  test("none-for-a-fill-or-copy-within-the-device", async (t) => {
    const { hip } = t;
    const [source, target] = [newInt(t), newInt(t)];
    await hip.hipDeviceSynchronize();
    const release = t.hold(0);
    launchOne(t, "store", 0, source, 1);
    await hip.hipMemsetD32(source, 7, 1);
    await hip.hipMemcpyDtoD(target, source, 4);
    t.throws("hipErrorNotReady", () => hip.hipStreamQuery(0));
    release();
    t.equal(await readInt(t, target), 7);
  });

  test("for-a-fill-that-the-host-can-see", async (t) => {
    const pinned = t.hip.hipHostMalloc(4, 0);
    const release = t.hold(0);
    await expectHeld(t, t.hip.hipMemsetD32(pinned, 7, 1), release);
    t.equal(await readInt(t, pinned), 7);
  });

  test("for-a-copy-with-synchronous-operations", async (t) => {
    const { hip } = t;
    const [source, target] = [hip.hipMalloc(4), hip.hipMalloc(4)];
    for (const pointer of [source, target]) {
      hip.hipPointerSetAttribute(1, hipPointer_attribute.HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS, pointer);
    }
    await hip.hipMemsetD32(source, 7, 1);
    const release = t.hold(0);
    await expectHeld(t, hip.hipMemcpyDtoD(target, source, 4), release);
    t.equal(await readInt(t, target), 7);
  });

  test(
    "for-the-device-that-owns-the-memory",
    { needs: ["twoDevices"], params: { form: FORMS } },
    async (t, { form }) => {
      const { hip } = t;
      const remote = newInt(t);
      await hip.hipDeviceSynchronize();
      const release = t.hold(0);
      launchOne(t, "store", 0, remote, 42);
      hip.hipSetDevice(1);
      const seen = new Int32Array(1);
      await expectHeld(t, inForm(t, form, "hipMemcpy")(seen, remote, 4, hipMemcpyDefault), release);
      t.equal(seen[0], 42);
    },
  );
});
