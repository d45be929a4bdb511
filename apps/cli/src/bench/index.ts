import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { loadBackend, open } from "hipts";
import type { Benchmark, Figure, Rig } from "./benchmark.ts";
import { kernelBenchmarks } from "./kernel-benchmarks.ts";
import { launchBenchmarks } from "./launch-benchmarks.ts";
import { memoryBenchmarks } from "./memory-benchmarks.ts";
import { nativeBenchmarks } from "./native-benchmarks.ts";
import { openNvcc } from "./nvcc.ts";
import { openPocl } from "./pocl.ts";
import { programBenchmarks } from "./program-benchmarks.ts";
import type { Peer } from "./side.ts";
import { startBenchmark } from "./start-benchmark.ts";
import { geometricMean } from "./timing.ts";
import { webGpuBenchmarks } from "./webgpu-benchmarks.ts";

// Start-up comes first: a child's peak memory starts from what its parent held when it forked.
const BENCHMARKS = [
  startBenchmark,
  ...kernelBenchmarks,
  ...launchBenchmarks,
  ...memoryBenchmarks,
  ...programBenchmarks,
  ...webGpuBenchmarks,
  ...nativeBenchmarks,
];

const OPTIONS = {
  backend: { type: "string", default: "sim" },
  filter: { type: "string" },
  json: { type: "boolean" },
} as const;

interface Row extends Figure {
  readonly id: string;
  /** How many times faster than the peer hipts is. */
  readonly ratio?: number;
}

function select(filter: string | undefined, backendName: string): Benchmark[] {
  const fitting = BENCHMARKS.filter(({ backend = backendName }) => backend === backendName);
  const wanted = filter?.split(",") ?? [""];
  const selected = fitting.filter(({ id }) => wanted.some((text) => id.includes(text)));
  if (selected.length > 0) return selected;
  throw new Error(`no benchmark matches "${filter}". They are: ${fitting.map(({ id }) => id).join(", ")}`);
}

function formatRow({ name, detail, unit, hipts, peer, ratio }: Row): string {
  const amount = (value: number): string =>
    `${value.toFixed(value < 1 ? 3 : value < 100 ? 2 : 0)} ${unit}`.padStart(10);
  const comparison =
    peer && ratio ? `${amount(peer.value)} ${ratio.toFixed(2).padStart(7)}x ${peer.name}` : "";
  return `${name.padEnd(23)} ${detail.padEnd(33)} ${amount(hipts)} ${comparison}`.trimEnd();
}

async function measureRows({ id, measure }: Benchmark, rig: Rig): Promise<Row[]> {
  const figures = await measure(rig);
  return figures.map((figure) => ({ id, ...figure, ratio: figure.peer && figure.peer.value / figure.hipts }));
}

interface Summary {
  readonly count: number;
  readonly geometricMean: number;
  readonly lowest: number;
}

function summarise(rows: readonly Row[]): Summary | undefined {
  const ratios = rows.flatMap(({ id, ratio }) => (id.startsWith("kernel/") && ratio ? [ratio] : []));
  if (ratios.length === 0) return undefined;
  return { count: ratios.length, geometricMean: geometricMean(ratios), lowest: Math.min(...ratios) };
}

async function openPeer(isHardware: boolean): Promise<Peer | undefined> {
  try {
    return await (isHardware ? openNvcc() : openPocl());
  } catch (error) {
    const [name, advice] = isHardware
      ? ["nvcc", "It comes with NVIDIA's CUDA toolkit."]
      : ["PoCL", "Debian has it as pocl-opencl-icd."];
    console.error(`${name} is missing, so hipts is timed alone (${(error as Error).message}). ${advice}`);
    return undefined;
  }
}

export async function run(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: OPTIONS });
  const backend = await loadBackend(values.backend);
  const probe = await backend.probe();
  if (!probe.usable) throw new Error(`the backend "${backend.name}" cannot start: ${probe.reason}`);
  const isHardware = backend.name !== "sim" && !probe.emulated;
  const selected = select(values.filter, backend.name);
  const show = values.json ? console.error : console.log;
  const needsPeer = !probe.emulated && selected.some(({ id }) => /^(kernel|launch)\//.test(id));
  const machine = `${cpus()[0]?.model}, ${availableParallelism()} threads, Node ${process.versions.node}`;
  show(`${machine}\n${backend.name}: ${probe.detail}`);
  show(`\n${"hipts".padStart(68)} ${"peer".padStart(10)} ${"ratio".padStart(8)}`);

  const rows: Row[] = [];
  const failures: { id: string; message: string }[] = [];
  const peer = needsPeer ? await openPeer(isHardware) : undefined;
  for (const benchmark of selected) {
    // One each, so that a fault or a grown heap cannot affect the next.
    const gpu = await open({ backend });
    try {
      const measured = await measureRows(benchmark, { gpu, peer, isHardware });
      rows.push(...measured);
      for (const row of measured) show(formatRow(row));
    } catch (error) {
      const { message } = error as Error;
      failures.push({ id: benchmark.id, message });
      console.error(`${benchmark.id} FAILED: ${message}`);
    } finally {
      await gpu.close();
    }
  }

  const kernels = summarise(rows.filter(({ emulated }) => !emulated));
  const emulatedKernels = summarise(rows.filter(({ emulated }) => emulated));
  for (const [summary, which] of [
    [kernels, "kernels"],
    [emulatedKernels, "kernels with emulated types"],
  ] as const) {
    if (!summary) continue;
    const figures = `geometric mean ${summary.geometricMean.toFixed(2)}x, lowest ${summary.lowest.toFixed(2)}x`;
    show(`\nAgainst ${peer?.version} on ${summary.count} ${which}: ${figures}`);
  }
  const report = {
    machine,
    backend: probe.detail,
    peer: peer?.version,
    kernels,
    emulatedKernels,
    rows,
    failures,
  };
  if (values.json) console.log(JSON.stringify(report, null, 2));
  return failures.length > 0 ? 1 : 0;
}
