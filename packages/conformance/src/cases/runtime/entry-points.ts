import { API_FUNCTION_NAMES, apiFunction, type HipApi, hipEnableDefault } from "@hipts/core";
import { defineCases } from "../../case.ts";
import { INVALID_VALUE, readInt, UNDEFINED_FLAG } from "./support.ts";

export const entryPointCases = defineCases("entry-point", {}, (test) => {
  test("every-function-resolves", (t) => {
    const version = t.hip.hipRuntimeGetVersion();
    for (const name of API_FUNCTION_NAMES.filter((each) => apiFunction(each).topic !== "hiprtc")) {
      t.equal(t.hip.hipGetProcAddress(name, version, 0), { pfn: t.hip[name], symbolStatus: 0 }, name);
    }
  });

  test("a-resolved-function-works", async (t) => {
    const allocate = t.hip.hipGetProcAddress("hipMalloc", 600, 0).pfn as HipApi["hipMalloc"];
    const fill = t.hip.hipGetDriverEntryPoint("hipMemsetD32", hipEnableDefault)
      .funcPtr as HipApi["hipMemsetD32"];
    const pointer = allocate(4);
    await fill(pointer, 77, 1);
    t.equal(await readInt(t, pointer), 77);
  });

  test("refuses", (t) => {
    const { hip } = t;
    const missing = t.throws(INVALID_VALUE, () => hip.hipGetProcAddress("hipNoSuchThing", 600, 0));
    t.equal(missing.outputs, { pfn: 0, symbolStatus: 1 });
    t.throws(INVALID_VALUE, () => hip.hipGetProcAddress("", 600, 0));
    t.throws(INVALID_VALUE, () => hip.hipGetProcAddress("hipMalloc", 600, UNDEFINED_FLAG));
    t.throws(INVALID_VALUE, () => hip.hipGetDriverEntryPoint("hipNoSuchThing", hipEnableDefault));
  });

  test("api-names", (t) => {
    t.equal(
      [0, 1, 2, 3, 100_000].map((id) => t.hip.hipApiName(id)),
      ["unknown", "__hipPopCallConfiguration", "__hipPushCallConfiguration", "hipArray3DCreate", "unknown"],
    );
  });
});
