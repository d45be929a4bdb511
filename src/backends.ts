import type { BackendPlugin } from "@hipts/core";

/** In the order that `open` prefers them. Each is imported when it is first asked for. */
const loaders = {
  rocm: async () => (await import("@hipts/backend-rocm")).rocm,
  webgpu: async () => (await import("@hipts/backend-webgpu")).webgpu,
  sim: async () => (await import("@hipts/backend-sim")).simulator,
} satisfies Record<string, () => Promise<BackendPlugin>>;

export type BackendName = keyof typeof loaders;

export const backendNames = Object.keys(loaders) as readonly BackendName[];

/** Not safe as a default: WebGPU gets some tiny floats wrong, and no AMD card has run `rocm`. */
const ONLY_BY_NAME: ReadonlySet<BackendName> = new Set(["rocm", "webgpu"]);

export async function loadBackend(name: string): Promise<BackendPlugin> {
  if (!Object.hasOwn(loaders, name)) {
    throw new Error(`There is no backend "${name}". The backends are ${backendNames.join(", ")}.`);
  }
  return loaders[name as BackendName]();
}

export async function detectBackend(): Promise<BackendPlugin> {
  const reasons: string[] = [];
  for (const name of backendNames.filter((name) => !ONLY_BY_NAME.has(name))) {
    const plugin = await loadBackend(name);
    const probe = await plugin.probe();
    if (probe.usable) return plugin;
    reasons.push(`  ${name}: ${probe.reason}`);
  }
  throw new Error(`No backend can start here.\n${reasons.join("\n")}`);
}
