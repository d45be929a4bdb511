import { buildProgram } from "@hipts/compiler";
import { expect, test } from "vitest";
import { fixture, run } from "./support.ts";

test("the driver API launches what NVRTC compiled, at addresses that are integers", async () => {
  const program = await buildProgram([fixture("driver.cu")]);
  expect(await run(program, { devices: 2 })).toMatchObject({ exitCode: 0, stdout: "1 12 13\n", stderr: "" });
});
