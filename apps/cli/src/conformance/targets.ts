import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { KnownGap } from "@hipts/conformance";
import { type BackendPlugin, backendNames, loadBackend, open } from "hipts";

export interface Target {
  readonly backend: BackendPlugin;
  readonly knownGaps?: readonly KnownGap[];
}

async function importTarget(path: string): Promise<Target> {
  if (!existsSync(path)) throw new Error(`There is no file ${path}.`);
  const { default: backend, knownGaps } = await import(pathToFileURL(resolve(path)).href);
  if (typeof backend?.open !== "function" || typeof backend.name !== "string") {
    throw new Error(`The default export of ${path} must be a backend plugin: { name, probe, open }.`);
  }
  return { backend, knownGaps };
}

async function usableTargets(): Promise<Target[]> {
  const targets: Target[] = [];
  for (const name of backendNames) {
    const backend = await loadBackend(name);
    const probe = await backend.probe();
    if (probe.usable) targets.push({ backend });
    else console.log(`${name}: left out, ${probe.reason}`);
  }
  return targets;
}

async function defaultName(): Promise<string> {
  await using gpu = await open();
  return gpu.backend;
}

/** Each choice is a backend's name, `all`, or the path of a module. With none, it is what `open()` picks. */
export async function findTargets(choices: readonly string[] | undefined): Promise<Target[]> {
  const targets: Target[] = [];
  for (const choice of choices ?? [await defaultName()]) {
    if (choice === "all") targets.push(...(await usableTargets()));
    else if (/[./\\]/.test(choice)) targets.push(await importTarget(choice));
    else targets.push({ backend: await loadBackend(choice) });
  }
  return targets;
}
