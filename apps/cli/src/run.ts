import { readFile, writeFile } from "node:fs/promises";
import { parse } from "node:path";
import { parseArgs } from "node:util";
import { buildProgram, createCompiler, type ProgramSource } from "@hipts/compiler";
import { CompileError } from "@hipts/core";
import { runProgram } from "@hipts/program";
import { loadBackend } from "hipts";
import { runWithVendor } from "./vendor-run.ts";

const OPTIONS = {
  backend: { type: "string" },
  devices: { type: "string" },
  "warp-size": { type: "string" },
  check: { type: "boolean" },
  include: { type: "string", short: "I", multiple: true },
  define: { type: "string", short: "D", multiple: true },
  std: { type: "string" },
  genco: { type: "string" },
} as const;

/** Flags that a compiler's command line has, and that change nothing here. */
const WITHOUT_EFFECT = /^(-O\w?|-g\d?|-W[\w=+-]+|-w|-lm|--offload-arch=.*|-arch=.*)$/;

function misuse(message: string): never {
  throw Object.assign(new Error(message), { code: "ERR_PARSE_ARGS_INVALID_OPTION_VALUE" });
}

function parseDefine(define: string): [name: string, value: string] {
  const [name, ...value] = define.split("=");
  return [name, value.length > 0 ? value.join("=") : "1"];
}

function parseNumber(
  option: string,
  text: string | undefined,
  valid: RegExp,
  expected: string,
): number | undefined {
  if (text !== undefined && !valid.test(text)) misuse(`--${option} must be ${expected}, but is "${text}"`);
  return text === undefined ? undefined : Number(text);
}

async function readSource(fileName: string): Promise<ProgramSource> {
  const text = await readFile(fileName).catch(({ code, message }: NodeJS.ErrnoException) => {
    throw new Error(`cannot read ${fileName}: ${code === "ENOENT" ? "there is no such file" : message}`);
  });
  return { fileName, text };
}

export async function run(commandLine: string[]): Promise<number> {
  const separator = commandLine.includes("--") ? commandLine.indexOf("--") : commandLine.length;
  const programArgs = commandLine.slice(separator + 1);
  const { values, positionals: files } = parseArgs({
    args: commandLine
      .slice(0, separator)
      .filter((arg) => !WITHOUT_EFFECT.test(arg))
      .map((arg) => arg.replace(/^-std(?==|$)/, "--std")),
    options: OPTIONS,
    allowPositionals: true,
  });
  if (files.length === 0) misuse("name at least one source file");
  const { check, std, include: includeDirs = [], define = [] } = values;
  const devices = parseNumber("devices", values.devices, /^[1-9]\d*$/, "1 or more");
  const warpSize = parseNumber("warp-size", values["warp-size"], /^(32|64)$/, "32 or 64") as
    | 32
    | 64
    | undefined;
  const backendName = values.backend ?? (check ? "sim" : process.env.HIPTS_BACKEND || "sim");
  if (check && backendName !== "sim")
    misuse(`only the simulator can check kernels, and "${backendName}" was named`);
  if (values.genco !== undefined && (files.length > 1 || backendName === "rocm"))
    misuse("--genco takes one source file, and for a real GPU the vendor's compiler must do it");
  const sources = await Promise.all(files.map(readSource));

  if (backendName === "rocm") {
    if (devices || warpSize) misuse("--devices and --warp-size describe a simulated device, not a real one");
    return runWithVendor({ sources, includeDirs, defines: define, std, args: programArgs });
  }
  try {
    const defines = Object.fromEntries(define.map(parseDefine));
    if (values.genco !== undefined) {
      const [{ fileName, text }] = sources;
      const options = { fileName, includeDirs, defines, std, optimize: !check, dataModel: "ILP32" } as const;
      await writeFile(values.genco, (await createCompiler().compile(text, options)).code);
      return 0;
    }
    const backend = await loadBackend(backendName);
    const program = await buildProgram(sources, { includeDirs, defines, std, optimize: !check });
    const { dir, name } = parse(files[0]);
    const args = [`${dir || "."}/${name}`, ...programArgs];
    const options = { backend, devices, warpSize, check, args, env: process.env };
    return await runProgram(program, { ...options, compiler: createCompiler() });
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    console.error(error.message);
    return 1;
  }
}
