import type { WebGpuOptions } from "@hipts/backend-webgpu";
import { createCompiler } from "@hipts/compiler";
import {
  type BackendPlugin,
  type OpenOptions as CoreOpenOptions,
  checkOptionNames,
  type Gpu,
  open as openPlugin,
} from "@hipts/core";
import { type BackendName, detectBackend, loadBackend } from "./backends.ts";

export interface OpenOptions extends Omit<CoreOpenOptions, "backend"> {
  /** By default `HIPTS_BACKEND`, or else the best that works here. */
  readonly backend?: BackendName | BackendPlugin;
  /** Settings for the backend "webgpu". Giving a `device` names that backend. */
  readonly webgpu?: WebGpuOptions;
}

const OPTION_NAMES = [
  "backend",
  "devices",
  "warpSize",
  "check",
  "print",
  "compiler",
  "webgpu",
] satisfies (keyof OpenOptions)[];

async function chooseBackend({ backend, check, webgpu }: OpenOptions): Promise<BackendPlugin> {
  const implied = webgpu?.device ? "webgpu" : check ? "sim" : undefined;
  const chosen = backend ?? implied ?? (globalThis.process?.env?.HIPTS_BACKEND || undefined);
  if (chosen === undefined) return detectBackend();
  if (typeof chosen !== "string") return chosen;
  const plugin = await loadBackend(chosen);
  if (check && chosen !== "sim")
    throw new Error(`Only the simulator can check kernels, and "${chosen}" was named.`);
  return plugin;
}

/** Starts a backend, with a compiler that loads Clang only when it has to. A named backend never falls back. */
export async function open(options: OpenOptions = {}): Promise<Gpu> {
  if (typeof options !== "object") throw new TypeError('open takes an object, such as { backend: "sim" }.');
  checkOptionNames(options, OPTION_NAMES, "open");
  let backend = await chooseBackend(options);
  if (options.webgpu && backend.name === "webgpu")
    backend = (await import("@hipts/backend-webgpu")).createWebGpuBackend(options.webgpu);
  return openPlugin({ ...options, backend, compiler: options.compiler ?? createCompiler() });
}
