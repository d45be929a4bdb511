import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { simulator } from "@hipts/backend-sim";
import { buildProgram, createCompiler, type Program } from "@hipts/compiler";
import { type RunOptions, runProgram } from "../src/index.ts";

export function fixture(name: string) {
  const fileName = fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
  return { fileName, text: readFileSync(fileName, "utf8") };
}

export async function run(program: Program, options: Partial<RunOptions> = {}) {
  const streams: Record<number, Uint8Array[]> = { 1: [], 2: [] };
  const reports: string[] = [];
  const exitCode = await runProgram(program, {
    backend: simulator,
    compiler: createCompiler(),
    output: (descriptor, bytes) => streams[descriptor].push(bytes),
    report: (message) => reports.push(message),
    ...options,
  });
  const [stdout, stderr] = [1, 2].map((descriptor) => Buffer.concat(streams[descriptor]).toString());
  return { exitCode, stdout, stderr, report: reports.join("\n") };
}

/** Gives the function that runs one of a fixture's scenarios. */
export function scenariosOf(name: string) {
  let program: Promise<Program> | undefined;
  return async (scenario: string, options?: Partial<RunOptions>) => {
    program ??= buildProgram([fixture(name)]);
    return run(await program, { args: [name, scenario], ...options });
  };
}

export const SILENT_SUCCESS = { exitCode: 0, stdout: "", stderr: "", report: "" };
