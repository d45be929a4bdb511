import { PROGRAM_LAYOUT, type Program } from "@hipts/compiler";
import {
  API_FUNCTION_NAMES,
  apiFunction,
  type BackendPlugin,
  type Compiler,
  Connection,
  type DeviceOptions,
  HipError,
} from "@hipts/core";
import type { ProgramHost, Runtime } from "@hipts/runtime";
import { isNode, startThread } from "@hipts/threads";
import { AccessMap } from "./access-map.ts";
import { bridgedFunctions } from "./bridge/abi.ts";
import { apiHandler, type Bridge } from "./bridge/calls.ts";
import { Pointers } from "./bridge/pointers.ts";
import { serveLaunch } from "./bridge/posted-launches.ts";
import { Failures } from "./failures.ts";
import { ProgramMemory } from "./memory.ts";
import { type Ending, type Message, SERVICES, type Setup } from "./protocol.ts";
import { type Handler, Server } from "./server.ts";
import { type Output, serviceHandlers } from "./services.ts";
import { PRINT_BUFFER_BYTES, Tasks } from "./tasks.ts";
import threadSource from "./thread/main.ts?inline-worker";

export interface RunOptions extends DeviceOptions {
  /** One that is built on `@hipts/runtime`. */
  readonly backend: BackendPlugin;
  /** For hiprtc. */
  readonly compiler?: Compiler;
  /** `argv`, which starts with the program's name. */
  readonly args?: readonly string[];
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Takes standard output (1) and standard error (2), which otherwise go to those of the process. */
  readonly output?: Output;
  /** Takes what hipts has to say about the run, a message at a time. The default is `console.error`. */
  readonly report?: (message: string) => void;
  /** Ends the program, and rejects with the reason. */
  readonly signal?: AbortSignal;
}

/** The engine's own stack, which limits how deeply the program can recurse. */
const ENGINE_STACK_MIB = 32;
const KEPT_CHUNK_BYTES = 2 ** 20;
const { setInterval, clearInterval } = globalThis;

/** Runs a program to its end, and resolves to its exit code. */
export async function runProgram(program: Program, options: RunOptions): Promise<number> {
  const { backend, compiler, devices, warpSize, check } = options;
  let print = (_text: string): void => {};
  const [runtime, module] = await Promise.all([
    backend.open({
      ...{ devices, warpSize, check },
      wholeProgram: true,
      compiler: compiler && forPrograms(compiler),
      print: (text) => print(text),
    }),
    WebAssembly.compile(program.wasm),
  ]);
  try {
    if (!("program" in runtime)) {
      throw new Error(`The backend "${backend.name}" cannot run the host side of a program.`);
    }
    const run = new Run(program, new Connection(backend.name, runtime), options);
    print = (text) => run.tasks.print(text);
    return await run.start(module);
  } finally {
    await runtime.close();
  }
}

/** Kernels that a program compiles for itself must lay out their arguments as it does. */
function forPrograms(compiler: Compiler): Compiler {
  return {
    compile: (source, options, signal) =>
      compiler.compile(source, { ...options, ...{ dataModel: "ILP32" } }, signal),
    close: () => compiler.close(),
  };
}

class Run implements Bridge {
  readonly host: ProgramHost;
  readonly server: Server;
  readonly tasks: Tasks;
  readonly pointers: Pointers;
  readonly failures: Failures;
  readonly accessMap: AccessMap;
  readonly #memory: ProgramMemory;
  readonly #report: (message: string) => void;
  readonly #spins = coreCount() > 1;
  #reject = (_error: unknown): void => {};
  #kept = { next: 0, end: 0 };

  constructor(
    private readonly program: Program,
    readonly connection: Connection,
    private readonly options: RunOptions,
  ) {
    const { backend } = connection;
    this.host = (backend as Runtime).program;
    this.#memory = new ProgramMemory(this.host.claimMemory(PROGRAM_LAYOUT.accessMap, program.memoryBytes));
    this.#report = options.report ?? ((message) => console.error(`hipts: ${message}`));
    this.failures = new Failures(this.#report);
    this.accessMap = new AccessMap(this.#memory, this.host);
    const handlers: Handler[] = [];
    const handlerAt = (index: number): Handler =>
      (handlers[index] ??= apiHandler(apiFunction(API_FUNCTION_NAMES[index - SERVICES.length]), this));
    this.server = new Server(
      this.#memory,
      this.#spins,
      handlerAt,
      (slot) => serveLaunch(this, slot),
      this.fail,
    );
    this.tasks = new Tasks(this.server, this.#memory, this.#allocate(PRINT_BUFFER_BYTES));
    this.pointers = new Pointers(this.#memory, {
      kernelSignature: (kernel) => backend.kernelSignature(kernel),
      runCallback: (index, values) => this.tasks.runCallback(index, values),
      allocate: (bytes) => this.#allocate(bytes),
    });
    const services = serviceHandlers(this, program.codeObjects, options.output);
    handlers.push(...SERVICES.map((name) => services[name]));
  }

  readonly fail = (error: unknown): void => this.#reject(error);

  async start(module: WebAssembly.Module): Promise<number> {
    const { signal } = this.options;
    signal?.throwIfAborted();
    let end = (_ending: Ending): void => {};
    const ended = new Promise<Ending>((resolve, reject) => {
      [end, this.#reject] = [resolve, reject];
    });
    const thread = startThread<Setup, Message>(threadSource, {
      name: "hipts program",
      stackMiB: ENGINE_STACK_MIB,
      message: (ending) => (ending ? end(ending) : this.server.wake()),
      died: (reason) => this.fail(new Error(`The program's thread stopped: ${reason}`)),
    });
    const abort = (): void => this.fail(signal?.reason);
    signal?.addEventListener("abort", abort);
    // The thread does not keep Node alive.
    const keepAlive = setInterval(() => {}, 2 ** 30);
    try {
      thread.post(this.#setup(module));
      return this.#conclude(await ended);
    } finally {
      this.server.stop();
      signal?.removeEventListener("abort", abort);
      clearInterval(keepAlive);
      void thread.terminate();
    }
  }

  #setup(module: WebAssembly.Module): Setup {
    const { args = ["program"], env = {}, output } = this.options;
    return {
      ...bridgedFunctions(module),
      wasm: this.program.wasm,
      module,
      memory: this.#memory.wasm,
      mailbox: this.server.words,
      stack: { limit: PROGRAM_LAYOUT.stackLimit, top: PROGRAM_LAYOUT.stackTop },
      spins: this.#spins,
      args,
      env: { ...env } as Setup["env"],
      folder: isNode ? process.cwd() : "/",
      capturesOutput: output !== undefined,
    };
  }

  #conclude({ exitCode, crash, address }: Ending): number {
    const where = address === undefined ? "" : ` through ${this.host.describe(address)}`;
    if (crash) this.#report(`${crash}${where}`);
    return this.failures.settle(exitCode);
  }

  #allocate(bytes: number): number {
    const size = Math.ceil(bytes / 16) * 16;
    if (this.#kept.next + size >= this.#kept.end) {
      const chunk = Math.max(size, KEPT_CHUNK_BYTES);
      const next = this.host.lendMemory(chunk);
      if (next === 0)
        throw new HipError("hipErrorOutOfMemory", { detail: "there is no room for the result" });
      this.#memory.refresh();
      this.accessMap.allow(next, chunk);
      this.#kept = { next, end: next + chunk };
    }
    this.#kept.next += size;
    return this.#kept.next - size;
  }
}

function coreCount(): number {
  return isNode ? process.getBuiltinModule("node:os").availableParallelism() : navigator.hardwareConcurrency;
}
