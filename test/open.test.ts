import { open } from "hipts";
import { afterEach, expect, test, vi } from "vitest";

afterEach(() => vi.unstubAllEnvs());

async function backendOf(options?: Parameters<typeof open>[0]) {
  const gpu = await open(options);
  await gpu.close();
  return gpu.backend;
}

test("with nothing named, the first usable backend is picked", async () => {
  vi.stubEnv("HIPTS_BACKEND", "");
  expect(await backendOf()).toBe("sim");
});

test("HIPTS_BACKEND names the backend unless the call does, and there is no fallback", async () => {
  vi.stubEnv("HIPTS_BACKEND", "rocm");
  await expect(open()).rejects.toThrow('The backend "rocm" cannot start: ');
  expect(await backendOf({ backend: "sim" })).toBe("sim");
});

test("a wrong choice says what is wrong", async () => {
  await expect(open({ backend: "cuda" as never })).rejects.toThrow("The backends are rocm, webgpu, sim.");
  await expect(open({ backend: "webgpu", check: true })).rejects.toThrow("Only the simulator");
  await expect(open({ warpsize: 64 } as never)).rejects.toThrow('no option "warpsize"');
  await expect(open("sim" as never)).rejects.toThrow("open takes an object");
});
