/** One run of the program's host side, with everything that it imports. */
import type { RunnerImport } from "@hipts/compiler";
import { ProgramMemory } from "../memory.ts";
import type { Ending, Service, Setup } from "../protocol.ts";
import { Client } from "./client.ts";
import { describeException } from "./exceptions.ts";
import { appendToTable } from "./function-table.ts";
import { createSbrk } from "./heap.ts";
import { launchImports } from "./launches.ts";
import { describePlace, dropsResult, plainName } from "./stack.ts";
import { EXIT_CODES, Stop } from "./stop.ts";
import { systemCalls } from "./system.ts";

interface Exports {
  readonly __indirect_function_table: WebAssembly.Table;
  readonly __stack_pointer: WebAssembly.Global;
  /** The address of the `FILE*`. */
  readonly stdout: WebAssembly.Global;
  _start(): void;
  malloc(bytes: number): number;
  chdir(path: number): number;
  fwrite(address: number, size: number, count: number, file: number): number;
  fflush(file: number): number;
}

const STACK_OVERFLOW = "stack overflow";

const CRASH_CODES: readonly (readonly [reason: RegExp, exitCode: number])[] = [
  [/^abort/, EXIT_CODES.abort],
  [/by zero|unrepresentable/, EXIT_CODES.arithmetic],
];

function crashed(reason: string, place: string): Ending {
  const exitCode = CRASH_CODES.find(([pattern]) => pattern.test(reason))?.[1] ?? EXIT_CODES.segmentation;
  return { exitCode, crash: `the program crashed${place}: ${reason}` };
}

export class Process {
  readonly #memory: ProgramMemory;
  readonly #client: Client;
  readonly #exports: Exports;

  constructor(
    private readonly setup: Setup,
    wakeServer: () => void,
  ) {
    this.#memory = new ProgramMemory(setup.memory);
    const client = new Client(setup.mailbox, this.#memory, setup.spins, {
      wakeServer,
      runCallback: (index, ...values) => this.#exports.__indirect_function_table.get(index)(...values),
      print: (address, length) => this.#print(address, length),
      dropsResult: () => dropsResult(setup.wasm),
    });
    this.#client = client;
    const bridged = Object.fromEntries(setup.functions.map((each) => [each.name, client.bridge(each)]));
    const launches = launchImports(this.#memory, client, bridged);
    const instance = new WebAssembly.Instance(setup.module, {
      env: { memory: setup.memory, ...bridged, ...launches, ...this.#runnerImports() },
      wasi_snapshot_preview1: systemCalls(setup, this.#memory, client),
    });
    this.#exports = instance.exports as unknown as Exports;
    if (setup.takesAddresses) {
      const first = appendToTable(this.#exports.__indirect_function_table, setup.functions, bridged);
      client.service("functionTable", first);
    }
  }

  run(): Ending {
    const ending = this.#attempt(() => {
      this.#enterFolder();
      this.#exports._start();
    }) ?? { exitCode: 0 };
    if (ending.exitCode === EXIT_CODES.brokenPipe) return ending;
    if (!ending.crash) return this.#attempt(() => this.#client.service("finish")) ?? ending;
    // A native program would lose what it had printed into a buffer, which only hides where it got to.
    this.#exports.__stack_pointer.value = this.setup.stack.top;
    this.#attempt(() => this.#exports.fflush(0));
    return ending;
  }

  #attempt(action: () => void): Ending | undefined {
    try {
      action();
      return undefined;
    } catch (error) {
      if (error instanceof Stop) return error.ending;
      if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
      return crashed(this.#explain(error), describePlace(error));
    }
  }

  #explain(trap: Error): string {
    const { limit, top } = this.setup.stack;
    const pointer = this.#exports.__stack_pointer.value >>> 0;
    if (/call stack/.test(trap.message) || pointer < limit || pointer > top) return STACK_OVERFLOW;
    if (!/unreachable/.test(trap.message)) return trap.message;
    return /\babort\b/.test(trap.stack ?? "") ? "abort" : "it reached code whose behaviour is undefined";
  }

  #enterFolder(): void {
    const path = new TextEncoder().encode(`${this.setup.folder}\0`);
    const address = this.#exports.malloc(path.length) >>> 0;
    this.#memory.bytes.set(path, address);
    this.#exports.chdir(address);
  }

  /** Going through C's own stream keeps kernel output after what the host has printed. */
  #print(address: number, length: number): void {
    const file = this.#memory.word(this.#exports.stdout.value);
    this.#exports.fwrite(address, 1, length, file);
    this.#exports.fflush(file);
  }

  #runnerImports(): Record<Exclude<RunnerImport, "__hipts_launch">, (...values: number[]) => unknown> {
    const memory = this.#memory;
    const client = this.#client;
    const string = (address: number): string => memory.string(address >>> 0);
    const inFunction = (name: number): string => ` in ${plainName(string(name))}`;
    const forward =
      (name: Service) =>
      (...values: number[]): number =>
        client.service(name, ...values);
    const stop = (ending: Ending): never => {
      throw new Stop(ending);
    };
    const thrown = (what: string): never =>
      stop({
        exitCode: EXIT_CODES.abort,
        crash: `the program threw ${what}\n  An exception ends the program, even inside try. It was thrown${describePlace(new Error())}.`,
      });
    return {
      __hipRegisterFatBinary: forward("__hipRegisterFatBinary"),
      __hipRegisterFunction: forward("__hipRegisterFunction"),
      __hipRegisterVar: forward("__hipRegisterVar"),
      __hipRegisterManagedVar: forward("__hipRegisterManagedVar"),
      // Modules stay to the end, for the destructors and the kernels that are still to run.
      __hipUnregisterFatBinary: () => {},
      __hipts_assert_fail: (message, file, line) =>
        stop({ exitCode: EXIT_CODES.abort, crash: `${string(file)}:${line}: ${string(message)}` }),
      __hipts_bad_access: (address, name) =>
        stop({ ...crashed("invalid memory access", inFunction(name)), address: address >>> 0 }),
      __hipts_crash: (reason, name) => stop(crashed(string(reason), inFunction(name))),
      __hipts_poll: () => client.poll(),
      __cxa_allocate_exception: (bytes) => this.#exports.malloc(bytes),
      __cxa_throw: (object, type) =>
        thrown(describeException(memory, this.#exports.__indirect_function_table, object >>> 0, type >>> 0)),
      __cxa_rethrow: () => thrown("again, with no exception in flight"),
      __wrap_pthread_create: () =>
        stop({
          exitCode: EXIT_CODES.unsupported,
          crash: `host threads are not supported, and the program starts one${describePlace(new Error())}`,
        }),
      __wrap_sbrk: createSbrk(forward("lendMemory")),
    };
  }
}
