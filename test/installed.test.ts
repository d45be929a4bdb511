/** The package as a user gets it: packed, and installed outside the checkout. */
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { type Browser, chromium } from "playwright-core";
import { build, createLogger, createServer, preview } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { executablePath } from "./find-browser.ts";

const checkout = fileURLToPath(new URL("..", import.meta.url));
const project = mkdtempSync(join(tmpdir(), "hipts café "));
const CHECKED_RESULT = "all 65536 values of y = 2x + 1 are right";

function run(command: string, args: string[]) {
  // npm's own variables would point the commands back at the checkout.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_config_local_prefix$|^VITEST/.test(name),
  );
  const env = { ...Object.fromEntries(inherited), HIPTS_CACHE_DIR: join(project, "cache") };
  return promisify(execFile)(command, args, { cwd: project, env, timeout: 100_000 });
}

function runTool(script: string, ...args: string[]) {
  return run(process.execPath, [join(checkout, "node_modules", script), ...args]);
}

beforeAll(async () => {
  cpSync(join(checkout, "examples/saxpy"), project, { recursive: true });
  writeFileSync(join(project, "package.json"), '{ "type": "module", "private": true }');
  const packed = await run("npm", ["pack", checkout, "--ignore-scripts", "--silent"]);
  await run("npm", [
    "install",
    `./${packed.stdout.trim()}`,
    "--prefer-offline",
    "--no-audit",
    "--omit=optional",
  ]);
}, 300_000);

afterAll(() => rmSync(project, { recursive: true, force: true }));

describe("in Node", () => {
  test("the example runs quietly and exits, and needs no Clang the second time", async () => {
    const cold = await run(process.execPath, ["main.js"]);
    expect(cold.stdout.split("\n")).toEqual([
      "backend: sim",
      `result:  ${CHECKED_RESULT}`,
      expect.any(String),
      "",
    ]);
    expect(cold.stderr).toBe("");

    const clang = join(project, "node_modules/@yowasp/clang");
    renameSync(clang, `${clang}-away`);
    onTestFinished(() => renameSync(`${clang}-away`, clang));
    expect((await run(process.execPath, ["main.js"])).stdout).toContain(CHECKED_RESULT);
  });

  test("the command is installed", async () => {
    expect((await run("npx", ["--no", "hipts", "doctor"])).stdout).toContain("sim: usable");
  });

  test("the example runs under vitest", async () => {
    rmSync(join(project, "cache"), { recursive: true, force: true });
    writeFileSync(join(project, "main.test.js"), 'test("saxpy", () => import("./main.js"), 60_000);');
    expect((await runTool("vitest/vitest.mjs", "run", "--globals")).stdout).toContain(CHECKED_RESULT);
  });

  test("the type declarations stand alone", async () => {
    const source = `import { open } from "hipts";
      const values: Float32Array = await (await open({ backend: "sim" })).zeros(Float32Array, 4).read();
      // @ts-expect-error: there is no such backend
      await open({ backend: "cuda" });`;
    writeFileSync(join(project, "typed.ts"), source);
    const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "esnext"];
    expect((await runTool("typescript/bin/tsc", ...flags, "typed.ts")).stdout).toBe("");
  });
});

describe.runIf(executablePath || process.env.CI)("in a Vite page", () => {
  const ISOLATION = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
  };
  const customLogger = createLogger("silent");
  const config = { root: project, configFile: false, customLogger } as const;
  let browser: Browser;

  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  });
  afterAll(() => browser?.close());

  async function expectExampleToRun(url: string | undefined, isolated: boolean) {
    // The preview server would spend most of the test compressing Clang.
    const page = await browser.newPage({ extraHTTPHeaders: { "Accept-Encoding": "identity" } });
    onTestFinished(() => page.close());
    const result = new Promise((resolve, reject) => {
      page.on("console", (message) => message.text().startsWith("result:") && resolve(message.text()));
      page.on("pageerror", reject);
    });
    const [text] = await Promise.all([result, page.goto(String(url))]);
    expect(text).toContain(CHECKED_RESULT);
    expect(await page.evaluate("crossOriginIsolated")).toBe(isolated);
  }

  test.each([false, true])("the development server runs the example (isolated: %s)", async (isolated) => {
    const server = await createServer({ ...config, server: { port: 0, headers: isolated ? ISOLATION : {} } });
    onTestFinished(() => server.close());
    await server.listen();
    await expectExampleToRun(server.resolvedUrls?.local[0], isolated);
  });

  describe("built", () => {
    const warnings: string[] = [];
    beforeAll(async () => {
      const warn = (message: string) => warnings.push(message);
      await build({ ...config, customLogger: { ...customLogger, warn, warnOnce: warn } });
    });

    test("nothing is missing, and no Node module is imported", () => {
      expect(warnings.filter((warning) => !warning.includes("chunks are larger"))).toEqual([]);
    });

    test.each([false, true])("it runs the example (isolated: %s)", async (isolated) => {
      const server = await preview({ ...config, preview: { port: 0, headers: isolated ? ISOLATION : {} } });
      onTestFinished(() => server.close());
      await expectExampleToRun(server.resolvedUrls?.local[0], isolated);
    });
  });
});
