/** The built package on WebGPU, in a process of its own and in a page. */
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { createCompiler } from "hipts";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { describeOn } from "../packages/backend-webgpu/test/adapters.ts";
import { executablePath } from "./find-browser.ts";

const dist = new URL("../dist/", import.meta.url);
const { code } = await createCompiler().compile(`
  __global__ void twice(const double* in, double* out) {
    out[threadIdx.x] = 2 * in[threadIdx.x];
    if (threadIdx.x == 1) printf("%.1f\\n", in[1]);
  }`);

/** It leaves the gpu open, and its result is what was printed and then the output. */
function script(entry) {
  return `(async () => {
    const { open } = await import(${JSON.stringify(entry)});
    let printed = "";
    const gpu = await open({ backend: "webgpu", print: (text) => (printed += text) });
    const out = gpu.managed(Float64Array, 2);
    const module = await gpu.load(Uint8Array.of(${code}));
    module.kernel("twice").launch({ grid: 1, block: 2 }, gpu.upload(Float64Array.of(0.1, 1.5)), out);
    await gpu.synchronize();
    return printed + out.view;
  })()`;
}

function runInNode(env = {}) {
  const source = `${script(new URL("index.js", dist).href)}.then(console.log, (error) => console.log(error.message))`;
  return promisify(execFile)(process.execPath, ["--eval", source], {
    env: { ...process.env, ...env },
    timeout: 100_000,
  });
}

await describeOn("SwiftShader", "the built package's WebGPU tests", () => {
  test("Node hears nothing from Dawn, and exits by itself", async () => {
    expect(await runInNode()).toEqual({ stdout: "1.5\n0.2,3\n", stderr: "" });
  });

  test("with no adapter, open says what is missing", async () => {
    const { stdout, stderr } = await runInNode({ VK_DRIVER_FILES: "none.json" });
    expect([stdout, stderr]).toEqual([
      expect.stringMatching(/no adapter.*Vulkan driver.*hipErrorNoDevice/),
      "",
    ]);
  });

  test("a page runs a kernel on navigator.gpu, and gets no warning", async () => {
    const args = ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"];
    const browser = await chromium.launch({ executablePath, args });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const messages = [];
    page.on("console", (message) => messages.push(message.text()));
    await page.route("**/*", (route) => {
      const file = new URL(route.request().url()).pathname.slice(1);
      return route.fulfill(
        file.endsWith(".js")
          ? { path: fileURLToPath(new URL(file, dist)) }
          : { contentType: "text/html", body: "" },
      );
    });
    await page.goto("http://localhost/");
    expect(await page.evaluate(script("/index.js"))).toBe("1.5\n0.2,3");
    expect(messages).toEqual([]);
  });
});
