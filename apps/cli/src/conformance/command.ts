import { writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import {
  type CaseResult,
  comparisonTable,
  countOutcomes,
  junitReport,
  type Run,
  runConformance,
  type SuiteOptions,
  selectCases,
} from "@hipts/conformance";
import { createCompiler } from "hipts";
import { findTargets } from "./targets.ts";

const OPTIONS = {
  backend: { type: "string", multiple: true },
  filter: { type: "string", multiple: true },
  devices: { type: "string", multiple: true },
  "warp-size": { type: "string", multiple: true },
  json: { type: "string" },
  junit: { type: "string" },
  list: { type: "boolean" },
} as const;

const CLEAR_LINE = "\r\x1b[K";

function numbers(flag: string, given: readonly string[] | undefined, valid: RegExp): (number | undefined)[] {
  const wrong = given?.find((text) => !valid.test(text));
  if (wrong !== undefined) throw new Error(`--${flag} cannot be "${wrong}".`);
  return given?.map(Number) ?? [undefined];
}

function labelOf({ backend, devices, warpSize }: SuiteOptions): string {
  const deviceNote = devices && `${devices} device${devices > 1 ? "s" : ""}`;
  return [backend.name, deviceNote, warpSize && `warp ${warpSize}`].filter(Boolean).join(", ");
}

/** A terminal gets one line that is rewritten. A log gets a line for each tenth. */
function progress(label: string, total: number): (result: CaseResult) => void {
  const { isTTY, columns } = process.stdout;
  let done = 0;
  return ({ id, outcome, message = "" }) => {
    done++;
    if (isTTY) process.stdout.write(CLEAR_LINE);
    if (outcome === "fail") console.log(`FAILED on ${label}: ${id}\n${message.replace(/^/gm, "    ")}`);
    const line = `${label}: ${done}/${total}`;
    if (isTTY && done < total) process.stdout.write(`${line} ${id}`.slice(0, columns - 1));
    else if (done === total || done % Math.max(50, Math.ceil(total / 10)) === 0) console.log(line);
  };
}

export async function run(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: OPTIONS });
  const { filter } = values;
  const cases = selectCases(filter);
  if (values.list) {
    console.log(cases.map(({ id }) => id).join("\n"));
    return 0;
  }
  const deviceCounts = numbers("devices", values.devices, /^[1-9]\d*$/);
  const warpSizes = numbers("warp-size", values["warp-size"], /^(32|64)$/) as SuiteOptions["warpSize"][];
  const targets = await findTargets(values.backend);
  const compiler = createCompiler();
  const configurations = targets.flatMap((target) =>
    deviceCounts.flatMap((devices) =>
      warpSizes.map((warpSize) => ({ ...target, devices, warpSize, compiler, filter })),
    ),
  );

  const runs: Run[] = [];
  // Writing before the first run shows a bad path at once, and after each one keeps its results if the next dies.
  const save = async (): Promise<void> => {
    if (values.json) await writeFile(values.json, `${JSON.stringify(runs, null, 2)}\n`);
    if (values.junit) await writeFile(values.junit, junitReport(runs));
  };
  await save();
  const start = performance.now();
  for (const options of configurations) {
    const label = labelOf(options);
    runs.push({ label, results: await runConformance(options, progress(label, cases.length)) });
    await save();
  }

  const failures = countOutcomes(runs.flatMap(({ results }) => results)).fail;
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const verdict = failures > 0 ? `${failures} failed` : "No failures";
  console.log(`\n${comparisonTable(runs)}\n\n${verdict}, in ${seconds} s.`);
  if (failures > 0) console.log("To rerun a case, pass its id in quotes to --filter.");
  return failures > 0 ? 1 : 0;
}
