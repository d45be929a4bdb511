import { simulator } from "@hipts/backend-sim";
import { createCompiler } from "@hipts/compiler";
import { API_FUNCTION_NAMES, open } from "@hipts/core";
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import {
  ALL_CASES,
  callOutcomes,
  registerConformance,
  supportTables,
  workingFunctions,
} from "../src/index.ts";

const compiler = createCompiler();

/** AMD's runtime refuses these never, or only for a null output, which TypeScript cannot pass. */
const CANNOT_FAIL =
  `__hipPushCallConfiguration hipApiName hipChooseDevice hipConfigureCall hipCreateChannelDesc
  hipCtxGetCurrent hipCtxGetDevice hipCtxGetSharedMemConfig hipDeviceGetCacheConfig hipDeviceGetSharedMemConfig
  hipDeviceGetStreamPriorityRange hipDeviceReset hipDriverGetVersion hipEventCreate hipExtGetLastError
  hipGetDevice hipGetDeviceCount hipGetDeviceFlags hipGetErrorName hipGetErrorString hipGetLastError
  hipGetStreamDeviceId hipKernelNameRef hipKernelNameRefByPtr hipMemGetInfo hipPeekAtLastError
  hipPointerGetAttributes hipRuntimeGetVersion hipStreamCreate hiprtcGetErrorString hiprtcVersion`.split(
    /\s+/,
  );

/** AMD's runtime refuses every call of these, with a code of its own. */
const CANNOT_SUCCEED = ["hipDevicePrimaryCtxSetFlags"];

const SUPPORT_INTRODUCTION = `# What each backend supports

A function works if it succeeded in a [conformance](conformance.md) case that passed. The others throw \`hipErrorNotSupported\`, except that \`hipDevicePrimaryCtxSetFlags\` gives \`hipErrorContextAlreadyInUse\`, as in AMD's runtime.

This page is generated from the API table and the suite's results. To rewrite it, run \`pnpm vitest run conformance/test/simulator -u\`.`;

/** The backend's functions, and core's own, which are the only ones to answer once a gpu is closed. */
async function implementedFunctions() {
  const gpu = await open({ backend: simulator });
  await gpu.close();
  const backend = await simulator.open({ print() {} });
  await backend.close();
  const isCoreFunction = (name) =>
    Promise.resolve()
      .then(() => gpu.hip[name]())
      .then(
        () => true,
        (error) => error.name !== "hipErrorDeinitialized",
      );
  const own = await Promise.all(API_FUNCTION_NAMES.map(isCoreFunction));
  return API_FUNCTION_NAMES.filter((name, index) => own[index] || name in backend.functions);
}

describe("two devices, warp size 32", () => {
  const results = registerConformance(
    { test, afterAll },
    { backend: simulator, compiler, devices: 2, warpSize: 32 },
  );

  describe("the calls that the cases made", () => {
    beforeEach(({ skip }) => skip(results.length < ALL_CASES.length, "only some cases ran"));

    test("include a success of each function", async () => {
      const working = workingFunctions(results);
      expect((await implementedFunctions()).filter((name) => !working.includes(name))).toEqual(
        CANNOT_SUCCEED,
      );
      expect(working.filter((name) => !name.startsWith("hiprtc")).length).toBeGreaterThanOrEqual(270);
    });

    test("include a failure of each function that can fail", async () => {
      // A wrong JavaScript type fails any function, and proves nothing about a backend.
      const outcomes = callOutcomes(results.filter(({ id }) => !id.startsWith("bad-input/")));
      const failed = (name) => [...outcomes.get(name)].some((status) => status !== "hipSuccess");
      expect((await implementedFunctions()).filter((name) => !failed(name)).sort()).toEqual(CANNOT_FAIL);
    });

    test("match docs/support.md", async () => {
      const page = `${SUPPORT_INTRODUCTION}\n\n${supportTables([{ label: "sim", results }])}\n`;
      await expect(page).toMatchFileSnapshot("../../../docs/support.md");
    });
  });
});

describe("one device, warp size 64", () => {
  registerConformance({ test, afterAll }, { backend: simulator, compiler, devices: 1, warpSize: 64 });
});

describe("no shared memory, as in a page without COOP and COEP headers", () => {
  beforeAll(() => {
    vi.stubGlobal("crossOriginIsolated", false);
    return () => vi.unstubAllGlobals();
  });
  registerConformance({ test, afterAll }, { backend: simulator, compiler, devices: 2 });
});
