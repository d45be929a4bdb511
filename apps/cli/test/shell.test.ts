import { afterEach, expect, test, vi } from "vitest";
import { version } from "../../../package.json";
import { runCommandLine } from "../src/shell.ts";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

async function hipts(...args: string[]) {
  const [log, error] = (["log", "error"] as const).map((name) =>
    vi
      .spyOn(console, name)
      .mockReset()
      .mockImplementation(() => {}),
  );
  const code = await runCommandLine(args);
  return { code, stdout: log.mock.calls.join("\n"), stderr: error.mock.calls.join("\n") };
}

test("help and version", async () => {
  expect(await hipts()).toMatchObject({ code: 0, stdout: expect.stringMatching(/^ {2}doctor +Show/m) });
  expect((await hipts("doctor", "--help")).stdout).toMatch(/^Usage: hipts doctor/);
  expect(await hipts("--version")).toEqual({ code: 0, stdout: version, stderr: "" });
});

test("a wrong command or flag exits with 2 and shows the usage", async () => {
  for (const args of [["constructor"], ["doctor", "--fix"]]) {
    expect(await hipts(...args)).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining("Usage:"),
    });
  }
});

test("doctor shows each backend with its devices and limits", async () => {
  const { code, stdout } = await hipts("doctor");
  expect(stdout).toMatch(/^rocm: not usable, \w+/m);
  expect(stdout).toMatch(/^sim: usable, .*\n {2}device 0: /m);
  expect(stdout).toMatch(/threads per block +1024/);
  expect(stdout).toMatch(/^compiler: usable/m);
  expect(code).toBe(0);
});

test("doctor fails when open() would", async () => {
  vi.stubEnv("HIPTS_BACKEND", "typo");
  expect(await hipts("doctor")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('no backend "typo"'),
  });
});
