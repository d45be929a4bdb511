import { webgpu } from "@hipts/backend-webgpu";
import { createCompiler } from "@hipts/compiler";
import { ALL_CASES, registerConformance } from "@hipts/conformance";
import { afterAll, test } from "vitest";
import { describeOn } from "./adapters.ts";

// The math library's cases are slow to compile, so only SwiftShader runs them.
const filter = ALL_CASES.map(({ id }) => id).filter((id) => !/^math\/|^intrinsics\/exact-math/.test(id));

await describeOn("lavapipe", "the WebGPU conformance suite", () => {
  registerConformance(
    { test, afterAll },
    { backend: webgpu, compiler: createCompiler(), devices: 2, filter },
  );
});
