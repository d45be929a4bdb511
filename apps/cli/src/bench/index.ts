import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { open } from "hipts";
import type { Benchmark, Figure, Rig } from "./benchmark.ts";
import { kernelBenchmarks } from "./kernel-benchmarks.ts";
import { launchBenchmarks } from "./launch-benchmarks.ts";
import { memoryBenchmarks } from "./memory-benchmarks.ts";
import { openPocl } from "./pocl.ts";
import { startBenchmark } from "./start-benchmark.ts";
import { geometricMean } from "./timing.ts";

// Start-up comes first: a child's peak memory starts from what its parent held when it forked.
const BENCHMARKS = [startBenchmark, ...kernelBenchmarks, ...launchBenchmarks, ...memoryBenchmarks];

interface Row extends Figure {
  readonly id: string;
  /** How many times faster than the peer hipts is. */
  readonly ratio?: number;
}

function select(filter: string | undefined): Benchmark[] {
  const wanted = filter?.split(",") ?? [""];
  const selected = BENCHMARKS.filter(({ id }) => wanted.some((text) => id.includes(text)));
  if (selected.length > 0) return selected;
  throw new Error(`no benchmark matches "${filter}". They are: ${BENCHMARKS.map(({ id }) => id).join(", ")}`);
}

function formatRow({ name, detail, unit, hipts, peer, ratio }: Row): string {
  const amount = (value: number): string => `${value.toFixed(value < 100 ? 2 : 0)} ${unit}`.padStart(10);
  const comparison =
    peer && ratio ? `${amount(peer.value)} ${ratio.toFixed(2).padStart(7)}x ${peer.name}` : "";
  return `${name.padEnd(23)} ${detail.padEnd(33)} ${amount(hipts)} ${comparison}`.trimEnd();
}

async function measureRows({ id, measure }: Benchmark, rig: Rig): Promise<Row[]> {
  const figures = await measure(rig);
  return figures.map((figure) => ({ id, ...figure, ratio: figure.peer && figure.peer.value / figure.hipts }));
}

export async function run(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: { filter: { type: "string" }, json: { type: "boolean" } } });
  const selected = select(values.filter);
  const show = values.json ? console.error : console.log;
  const needsPocl = selected.some(({ id }) => /^(kernel|launch)\//.test(id));
  const machine = `${cpus()[0]?.model}, ${availableParallelism()} threads, Node ${process.versions.node}`;
  show(machine);
  show(`\n${"hipts".padStart(68)} ${"peer".padStart(10)} ${"ratio".padStart(8)}`);

  const rows: Row[] = [];
  const failures: { id: string; message: string }[] = [];
  const pocl = needsPocl ? await openPocl().catch(explainMissingPocl) : undefined;
  for (const benchmark of selected) {
    // One each, so that a fault or a grown heap cannot affect the next.
    const gpu = await open({ backend: "sim" });
    try {
      const measured = await measureRows(benchmark, { gpu, pocl });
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

  const ratios = rows.flatMap(({ id, ratio }) => (id.startsWith("kernel/") && ratio ? [ratio] : []));
  const kernels =
    ratios.length > 0
      ? { count: ratios.length, geometricMean: geometricMean(ratios), lowest: Math.min(...ratios) }
      : undefined;
  if (kernels) {
    const summary = `geometric mean ${kernels.geometricMean.toFixed(2)}x, lowest ${kernels.lowest.toFixed(2)}x`;
    show(`\nAgainst ${pocl?.version} on ${kernels.count} of ${kernelBenchmarks.length} kernels: ${summary}`);
  }
  if (values.json)
    console.log(JSON.stringify({ machine, pocl: pocl?.version, kernels, rows, failures }, null, 2));
  return failures.length > 0 ? 1 : 0;
}

function explainMissingPocl(error: Error): undefined {
  console.error(
    `PoCL is missing, so hipts is timed alone (${error.message}). Debian has it as pocl-opencl-icd.`,
  );
}
