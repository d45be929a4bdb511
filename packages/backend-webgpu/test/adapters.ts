/** The two software adapters. Dawn looks for drivers once in a process, so a test file can use only one. */
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { webgpu } from "@hipts/backend-webgpu";
import { describe, test } from "vitest";

const lavapipe = `${homedir()}/.cache/hipts-lavapipe`;
const machine = process.arch === "arm64" ? "aarch64" : "x86_64";

const ADAPTERS = {
  lavapipe: {
    driver: `${lavapipe}/share/vulkan/icd.d/lvp_icd.${machine}.json`,
    install: `apt install libvulkan1 && micromamba create -p ${lavapipe} -c conda-forge mesa-lavapipe`,
  },
  SwiftShader: {
    driver: "/usr/lib/chromium/vk_swiftshader_icd.json",
    install: "apt install libvulkan1 chromium",
  },
};

/** Defines tests that run on the adapter. If it is missing, this says so, and in CI it fails. */
export async function describeOn(name: keyof typeof ADAPTERS, what: string, define: () => void) {
  const { driver, install } = ADAPTERS[name];
  process.env.VK_DRIVER_FILES = driver;
  const probe = existsSync(driver)
    ? await webgpu.probe()
    : { usable: false, reason: `there is no ${driver}` };
  if (probe.usable) return void describe(`${what} on ${name}`, define);
  const message = `Skipped ${what} on ${name}: ${probe.reason}. To get it on Debian: ${install}`;
  process.stderr.write(`${message}\n`);
  test(`${what} on ${name}`, ({ skip }) => {
    if (process.env.CI) throw new Error(message);
    skip(message);
  });
}
