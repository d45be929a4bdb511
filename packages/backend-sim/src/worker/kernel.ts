/** A worker's instances of emitted kernels, and the functions that they import. */
// By its path, because the package's index would bring the whole runtime into every worker.
import { formatPrintf } from "../../../runtime/src/printf.ts";
import { FAULTS, type KernelExports, type KernelImports, RANGE } from "../kernel-abi.ts";
import { CODE, CONTROL, findRange, LAUNCH_COMMAND } from "../layout.ts";
import type { FaultReport } from "../messages.ts";
import type { Context, Pace } from "./context.ts";

type Explanation = Pick<FaultReport, "cause" | "thread" | "at" | "assertion">;

const NEWLINE = 10;
/** A kernel that prints this much with no newline has it shown anyway. */
const LONGEST_LINE = 1 << 16;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

class KernelFault {
  constructor(readonly explanation: Explanation) {}
}

export function explainThrow(error: unknown): Explanation {
  if (error instanceof KernelFault) return error.explanation;
  if (error instanceof RangeError) return { cause: { kind: "stackOverflow" } };
  return { cause: { kind: "other", message: String(error) } };
}

export class Kernel implements Pace {
  millisecondsPerPiece = Number.POSITIVE_INFINITY;
  readonly suspends: boolean;
  /** The launch that is running. */
  printer: { print(text: string): void } | undefined;
  #exports: KernelExports | undefined;
  /** Printed, but not yet a whole line. */
  #output = "";
  readonly #outputDecoder = new TextDecoder("utf-8", { ignoreBOM: true });

  constructor(
    private readonly context: Context,
    readonly code: number,
  ) {
    this.suspends = context.memory.words[code + CODE.suspends] !== 0;
  }

  /** Compiled on first use, so that code which an engine refuses fails its launch like any fault. */
  get exports(): KernelExports {
    if (!this.#exports) {
      const { bytes, words } = this.context.memory;
      const start = 4 * (this.code + CODE.bytes);
      const module = new WebAssembly.Module(bytes.slice(start, start + words[this.code + CODE.length]));
      const { exports } = new WebAssembly.Instance(module, { env: { ...this.#imports() } });
      this.#exports = exports as unknown as KernelExports;
    }
    return this.#exports;
  }

  flushOutput(): void {
    if (this.#output === "") return;
    this.printer?.print(this.#output);
    this.#output = "";
  }

  #imports(): KernelImports {
    const { context } = this;
    const text = (pointer: number): string => decoder.decode(this.#readString(pointer >>> 0));
    return {
      memory: context.memory.wasm,
      fault: (index, at, thread, address, bytes, origin) => {
        const kind = FAULTS[index];
        const isAccess = kind === "read" || kind === "write" || kind === "misaligned";
        const cause = isAccess
          ? { kind, address: unsigned(address), bytes, origin: unsigned(origin) }
          : { kind };
        throw new KernelFault({ cause, at, thread });
      },
      assertFail: (at, thread, expression, file, line) => {
        const cause = { kind: "assert", expression: text(expression) } as const;
        throw new KernelFault({ cause, at, thread, assertion: { file: text(file), line } });
      },
      printf: (format, values) => this.#print(format >>> 0, values >>> 0),
      clock: () => BigInt(Math.floor(context.now() * 1e6)),
    };
  }

  #print(format: number, values: number): number {
    if (format === 0) return -1;
    const { memory } = this.context;
    const printed = formatPrintf(this.#readString(format), {
      values: new DataView(memory.bytes.buffer, values),
      pointerBytes: memory.words[this.code + CODE.pointerBytes] as 4 | 8,
      readString: (pointer) => this.#readString(pointer),
    });
    this.#output += this.#outputDecoder.decode(printed, { stream: true });
    if (printed.at(-1) === NEWLINE || this.#output.length > LONGEST_LINE) this.flushOutput();
    return printed.length;
  }

  /** Stops at the end of the allocation. A string that is in none is in shared or private memory. */
  #readString(pointer: number): Uint8Array {
    const { words, bytes } = this.context.memory;
    const range = findRange(words, pointer);
    const field = (offset: number): number => words[(range + offset) / 4];
    const start = range ? (pointer + field(RANGE.displacement)) >>> 0 : pointer;
    const room = range ? field(RANGE.start) + field(RANGE.size) - pointer : LONGEST_LINE;
    const rest = bytes.subarray(start, start + Math.max(room, 0));
    const length = rest.indexOf(0);
    return rest.slice(0, length < 0 ? rest.length : length);
  }
}

function unsigned(address: bigint): number {
  return Number(BigInt.asUintN(64, address));
}

export class KernelCache {
  readonly #kernels = new Map<number, Kernel>();
  #unloads = 0;

  constructor(private readonly context: Context) {}

  forLaunch(command: number): Kernel {
    const { words } = this.context.memory;
    const id = words[command + LAUNCH_COMMAND.codeId];
    let kernel = this.#kernels.get(id);
    if (!kernel) {
      this.dropUnloaded();
      kernel = new Kernel(this.context, words[command + LAUNCH_COMMAND.code] >>> 2);
      this.#kernels.set(id, kernel);
    }
    return kernel;
  }

  dropUnloaded(): void {
    const { control, words } = this.context.memory;
    const unloads = Atomics.load(control, CONTROL.unloads);
    if (unloads === this.#unloads) return;
    this.#unloads = unloads;
    for (const [id, { code }] of this.#kernels) if (words[code + CODE.id] !== id) this.#kernels.delete(id);
  }
}
