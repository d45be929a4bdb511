import { createWebGpuBackend } from "@hipts/backend-webgpu";
import { createCompiler } from "@hipts/compiler";
import { registerConformance } from "@hipts/conformance";
import { afterAll, test } from "vitest";
import { describeOn } from "./adapters.ts";

await describeOn("SwiftShader", "the WebGPU conformance suite, with no optional feature,", () => {
  const backend = createWebGpuBackend({ optionalFeatures: false });
  registerConformance({ test, afterAll }, { backend, compiler: createCompiler(), devices: 2 });
});
