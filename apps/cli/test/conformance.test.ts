import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { runCommandLine } from "../src/shell.ts";

const folder = mkdtempSync(join(tmpdir(), "hipts conformance é "));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

async function conformance(...args) {
  const lines = [];
  for (const method of ["log", "error"])
    vi.spyOn(console, method).mockImplementation((line) => lines.push(line));
  return { code: await runCommandLine(["conformance", ...args]), output: lines.join("\n") };
}

test("runs each combination of settings, and writes reports", async () => {
  const [json, junit] = [join(folder, "a.json"), join(folder, "a.xml")];
  const { code, output } = await conformance(
    ...["--backend", "sim", "--devices", "1", "--devices", "2", "--filter", "device/uuids-differ"],
    ...["--json", json, "--junit", junit],
  );
  expect(code).toBe(0);
  expect(output).toMatch(/sim, 1 device +sim, 2 devices\ndevice +0\/0, 1 skipped +1\/1\n/);
  expect(JSON.parse(readFileSync(json, "utf8"))[1].results).toMatchObject([{ outcome: "pass" }]);
  expect(readFileSync(junit, "utf8")).toContain('<skipped message="needs twoDevices"/>');
});

test("takes a third party's backend and its gaps from a module", async () => {
  const module = join(folder, "backend.mjs");
  writeFileSync(
    module,
    `const functions = {
       hipGetDeviceCount: () => 1, hipGetDeviceProperties: () => ({ name: "toy" }), hipSetDevice() {},
       hipDeviceSynchronize() {}, hipInit() {}, hipRuntimeGetVersion: () => 70000000, hipDriverGetVersion: () => 1,
     };
     export default { name: "toy", open: async () => ({ functions, async close() {} }) };
     export const knownGaps = [{ backend: "toy", cases: "device/choose", fails: "NotSupported", why: "one device" }];`,
  );
  const filters = ["init", "versions", "choose"].flatMap((name) => ["--filter", `device/${name}`]);
  const { code, output } = await conformance("--backend", module, "--backend", "sim", ...filters);
  expect(code).toBe(1);
  expect(output).toMatch(/FAILED on toy: device\/init\n.*got success/);
  expect(output).toMatch(/total +1\/3, 1 FAILED, 1 known +3\/3/);
});

test.each([
  [["--filter", "nonsense"], /No case matches "nonsense"/],
  [["--warp-size", "48"], /--warp-size cannot be "48"/],
  [["--devices", "0"], /--devices cannot be "0"/],
  [["--backend", "nonsense"], /There is no backend "nonsense"/],
  [["--backend", "./missing.js"], /There is no file \.\/missing\.js/],
  [["--backend", "sim", "--json", join(folder, "missing", "a.json")], /ENOENT/],
])("refuses %j", async (args, message) => {
  expect(await conformance(...args)).toEqual({ code: 1, output: expect.stringMatching(message) });
});
