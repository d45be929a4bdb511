import type { BackendOptions, BackendPlugin } from "./backend.ts";
import type { Compiler } from "./compiler.ts";
import { Connection } from "./connection.ts";
import { describeValue } from "./describe-value.ts";
import { HipError } from "./error.ts";
import { Gpu } from "./typed/gpu.ts";

export interface OpenOptions extends Partial<Omit<BackendOptions, "wholeProgram">> {
  readonly backend: BackendPlugin;
}

function printToConsole(text: string): void {
  if (globalThis.process?.stdout) process.stdout.write(text);
  else console.log(text.replace(/\n$/, ""));
}

function checkOption(name: string, value: unknown, valid: boolean, expected: string): void {
  if (valid) return;
  const detail = `${name} must be ${expected}, but got ${describeValue(value)}`;
  throw new HipError("hipErrorInvalidValue", { call: "open", detail });
}

/** Gpus may share a compiler, so closing one ends only its own compilations. */
function endingWith(signal: AbortSignal, compiler: Compiler): Compiler {
  return {
    compile: (source, options) => compiler.compile(source, options, signal),
    close: () => compiler.close(),
  };
}

/** Starts a backend. What kernels print goes to `print`, or else to standard output or the console. */
export async function open(options: OpenOptions): Promise<Gpu> {
  const { backend, compiler, devices, warpSize, check, print = printToConsole } = options ?? {};
  checkOption("backend", backend, typeof backend?.open === "function", "a backend plugin");
  checkOption(
    "devices",
    devices,
    devices === undefined || (Number.isInteger(devices) && devices > 0),
    "1 or more",
  );
  checkOption("warpSize", warpSize, [undefined, 32, 64].includes(warpSize), "32 or 64");
  checkOption("check", check, [undefined, true, false].includes(check), "true or false");
  checkOption("print", print, typeof print === "function", "a function");
  const ending = new AbortController();
  const forBackend = compiler && endingWith(ending.signal, compiler);
  const opened = await backend.open({ compiler: forBackend, devices, warpSize, check, print });
  return new Gpu(new Connection(backend.name, opened), compiler, ending);
}
