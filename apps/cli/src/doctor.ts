import { parseArgs } from "node:util";
import {
  type BackendName,
  backendNames,
  createCompiler,
  defaultCacheFolder,
  type Gpu,
  loadBackend,
  open,
} from "hipts";
import { version } from "../../../package.json";

function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), 3);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${["B", "KiB", "MiB", "GiB"][power]}`;
}

function describeDevice(gpu: Gpu, device: number): string {
  const properties = gpu.properties(device);
  const limits = {
    memory: formatBytes(properties.totalGlobalMem),
    multiprocessors: properties.multiProcessorCount,
    "warp size": properties.warpSize,
    "threads per block": properties.maxThreadsPerBlock,
    "largest block": properties.maxThreadsDim.join(" x "),
    "largest grid": properties.maxGridSize.join(" x "),
    "shared memory": `${formatBytes(properties.sharedMemPerBlock)} per block`,
  };
  const rows = Object.entries(limits).map(([name, value]) => `    ${name.padEnd(19)}${value}`);
  return [`  device ${device}: ${properties.name}`, ...rows].join("\n");
}

/** Each check resolves to its report, or rejects with what is wrong. */
async function checkBackend(name: BackendName): Promise<string> {
  const probe = await (await loadBackend(name)).probe();
  if (!probe.usable) throw new Error(probe.reason);
  const gpu = await open({ backend: name });
  try {
    const devices = Array.from({ length: gpu.deviceCount }, (_, device) => describeDevice(gpu, device));
    return [probe.detail, ...devices].join("\n");
  } finally {
    await gpu.close();
  }
}

async function checkCompiler(): Promise<string> {
  await createCompiler({ cacheDir: false }).compile("__global__ void empty() {}");
  return `Clang compiles a kernel\n  cache: ${defaultCacheFolder()}`;
}

async function checkDefault(): Promise<string> {
  const gpu = await open();
  await gpu.close();
  return `picks ${gpu.backend}`;
}

async function report(subject: string, check: Promise<string>): Promise<boolean> {
  try {
    console.log(`${subject}: usable, ${await check}`);
    return true;
  } catch (error) {
    console.log(`${subject}: not usable, ${(error as Error).message}`);
    return false;
  }
}

/** Fails if a program that calls `open()` and compiles a kernel would. */
export async function run(args: string[]): Promise<number> {
  parseArgs({ args });
  console.log(`hipts ${version} on Node ${process.versions.node}, ${process.platform} ${process.arch}\n`);
  for (const name of backendNames) await report(name, checkBackend(name));
  const canCompile = await report("compiler", checkCompiler());
  const canOpen = await report("open()", checkDefault());
  return canCompile && canOpen ? 0 : 1;
}
