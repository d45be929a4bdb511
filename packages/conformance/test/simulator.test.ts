import { simulator } from "@hipts/backend-sim";
import { createCompiler } from "@hipts/compiler";
import { afterAll, describe, test } from "vitest";
import { registerConformance } from "../src/index.ts";

const compiler = createCompiler();

describe("two devices, warp size 32", () => {
  registerConformance({ test, afterAll }, { backend: simulator, compiler, devices: 2, warpSize: 32 });
});

describe("one device, warp size 64", () => {
  registerConformance({ test, afterAll }, { backend: simulator, compiler, devices: 1, warpSize: 64 });
});
