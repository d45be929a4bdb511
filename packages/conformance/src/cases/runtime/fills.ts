import { defineCases } from "../../case.ts";

export const fillCases = defineCases("fill", {}, (test) => {
  test("range", { params: { bytes: [1, 3, 4096], offset: [0, 1] } }, async (t, { bytes, offset }) => {
    const pointer = t.upload(new Uint8Array(4100));
    await t.hip.hipMemset(pointer + offset, 0xab, bytes);
    t.every(await t.read(Uint8Array, pointer, 4100), (i) => (i >= offset && i < offset + bytes ? 0xab : 0));
    await t.rejects("hipErrorInvalidValue", () => t.hip.hipMemset(pointer, 0, 4101));
  });
});
