/** hiprtc, or NVRTC, which has the same functions under other names. */
import { type Compilation, CompileError, type CompileOptions } from "@hipts/core";
import { fail } from "../errors.ts";
import { addon } from "../native/addon.ts";
import {
  addressOf,
  callNow,
  callOnThread,
  type Library,
  type NativeCall,
  packWords,
  toText,
  type Word,
} from "../native/library.ts";

interface Toolchain {
  readonly library: Library;
  readonly prefix: "hiprtc" | "nvrtc";
  /** What it calls machine code. */
  readonly code: "Code" | "CUBIN";
  readonly flags: readonly string[];
  readonly headers: Readonly<Record<string, string>>;
}

function textOf(source: string | Uint8Array): string {
  return typeof source === "string" ? source.replace(/^\uFEFF/, "") : new TextDecoder().decode(source);
}

/** A `const char**`. The texts live as long as the result does. */
function textList(texts: readonly string[]): Uint32Array {
  const encoded = texts.map(toText);
  return Object.assign(packWords(...encoded.map(addressOf), 0), { encoded });
}

export class VendorCompiler {
  constructor(private readonly toolchain: Toolchain) {}

  async compile(source: string | Uint8Array, options: CompileOptions = {}): Promise<Compilation> {
    const { fileName = "source.hip", instantiate = [] } = options;
    const headers = Object.entries({ ...this.toolchain.headers, ...options.headers });
    const texts = textList(headers.map(([, text]) => textOf(text) || "\n"));
    const names = textList(headers.map(([name]) => name));
    const program = new BigUint64Array(1);
    this.#call("CreateProgram", program, textOf(source), fileName, headers.length, texts, names);
    try {
      for (const expression of instantiate) this.#call("AddNameExpression", program[0], expression);
      const flags = this.#flags(options);
      const status = await callOnThread(
        this.#prepare("CompileProgram", program[0], flags.length, textList(flags)),
      );
      const log = textOf(this.#read("ProgramLog", program[0])).replace(/\0+$/, "");
      if (status !== 0)
        throw new CompileError(log || `${this.toolchain.prefix} failed with status ${status}`, []);
      const lowered = (expression: string): [string, string] => {
        const text = new BigUint64Array(1);
        this.#call("GetLoweredName", program[0], expression, text);
        return [expression, addon().readText(Number(text[0]))];
      };
      const loweredNames = Object.fromEntries(instantiate.map(lowered));
      return { code: this.#read(this.toolchain.code, program[0]), loweredNames, log };
    } finally {
      this.#call("DestroyProgram", program);
    }
  }

  #flags({ defines = {}, includeDirs = [], std = "c++17" }: CompileOptions): string[] {
    return [
      ...this.toolchain.flags,
      `-std=${std}`,
      ...Object.entries(defines).map(
        ([name, value]) => `-D${name}=${typeof value === "boolean" ? Number(value) : value}`,
      ),
      ...includeDirs.map((folder) => `-I${folder}`),
    ];
  }

  #prepare(name: string, ...words: Word[]): NativeCall {
    const { library, prefix } = this.toolchain;
    return [
      library.find(prefix + name) || fail("hipErrorNotSupported", `${prefix} has no ${name}`),
      ...words,
    ];
  }

  #call(name: string, ...words: Word[]): void {
    const status = callNow(this.#prepare(name, ...words));
    if (status !== 0)
      fail("HIPRTC_ERROR_INTERNAL_ERROR", `${this.toolchain.prefix}${name} failed with status ${status}`);
  }

  #read(what: string, program: bigint): Uint8Array {
    const size = new BigUint64Array(1);
    this.#call(`Get${what}Size`, program, size);
    const bytes = new Uint8Array(Number(size[0]) + 1);
    if (size[0] > 0) this.#call(`Get${what}`, program, bytes);
    return bytes.subarray(0, -1);
  }
}
