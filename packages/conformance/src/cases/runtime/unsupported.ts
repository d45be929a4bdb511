import { API_FUNCTION_NAMES, type ApiType, apiFunction, hipChannelFormatKind } from "@hipts/core";
import { defineCases } from "../../case.ts";
import type { Fixture } from "../../fixture.ts";

/** An argument of the right JavaScript type. */
function placeholder({ kind }: ApiType): unknown {
  if (kind === "struct" || kind === "reference") return {};
  if (kind === "list") return [];
  return kind === "string" ? "name" : 0;
}

async function expectRefused(t: Fixture, topic: string): Promise<void> {
  for (const name of API_FUNCTION_NAMES) {
    const described = apiFunction(name);
    if (described.topic !== topic || described.returns) continue;
    const call = t.hip[name] as (...values: unknown[]) => unknown;
    const values = described.inputs.map(({ type }) => placeholder(type));
    t.like(await t.rejects("hipErrorNotSupported", async () => call(...values)), { call: name });
  }
}

export const unsupportedCases = defineCases("unsupported", {}, (test) => {
  test("arrays", { needs: ["noImages"] }, (t) => expectRefused(t, "array"));

  test("textures-and-surfaces", { needs: ["noImages"] }, (t) => expectRefused(t, "texture"));

  test("cooperation-across-devices", { needs: ["noCooperativeMultiDeviceLaunch"] }, (t) => {
    t.throws("hipErrorNotSupported", () => t.hip.hipLaunchCooperativeKernelMultiDevice([{}], 1, 0));
    t.throws("hipErrorNotSupported", () => t.hip.hipModuleLaunchCooperativeKernelMultiDevice([{}], 1, 0));
  });

  test("sharing-and-graphics", { needs: ["noInterprocessSharing"] }, (t) => expectRefused(t, "interop"));

  test("what-amd-refuses-too", async (t) => {
    const { hip } = t;
    t.throws("hipErrorNotSupported", () => hip.hipCtxGetFlags());
    t.throws("hipErrorNotSupported", () => hip.hipCtxGetCacheConfig());
    t.throws("hipErrorNotSupported", () => hip.hipCtxGetApiVersion(hip.hipCtxGetCurrent()));
    t.throws("hipErrorNotSupported", () => hip.hipProfilerStart());
    await t.rejects("hipErrorNotSupported", () => hip.hipCtxSynchronize());
  });

  test("a-channel-description-needs-no-images", (t) => {
    const f = hipChannelFormatKind.hipChannelFormatKindFloat;
    t.equal(t.hip.hipCreateChannelDesc(32, 16, 0, 0, f), { x: 32, y: 16, z: 0, w: 0, f });
  });
});
