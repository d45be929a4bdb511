import { encodeFunction, TYPE_CODES } from "./encode-function.ts";
import { WasmFunction } from "./function.ts";
import type { Callee, Signature } from "./nodes.ts";
import { opcodeNamed, unsignedLeb, type WasmType } from "./opcodes.ts";
import { PIN_TYPES } from "./pins.ts";

const MAX_PAGES = 65536;
const SECTIONS = { custom: 0, type: 1, import: 2, function: 3, global: 6, export: 7, code: 10 } as const;

/** The limit that the Wasm JavaScript API sets for all engines. */
const MAX_FUNCTION_BYTES = 7_654_321;

export class FunctionTooLargeError extends Error {}

type Writer = (fn: WasmFunction) => void;

/** A module that imports `env.memory` and some functions. */
export class WasmModule<Import extends string> {
  readonly imports: Readonly<Record<Import, Callee>>;
  private readonly callees: Callee[] = [];
  private readonly writers: Writer[] = [];
  private readonly named = new Map<string, Callee>();

  constructor(imports: Readonly<Record<Import, Signature>>) {
    const entries = Object.entries<Signature>(imports).map(([name, signature]) => [
      name,
      this.declare(signature),
    ]);
    this.imports = Object.fromEntries(entries);
  }

  /** The function of that name. It is written later and once, so functions can call each other. */
  define(name: string, signature: Signature, write: Writer): Callee {
    let callee = this.named.get(name);
    if (callee === undefined) {
      callee = this.declare(signature);
      this.named.set(name, callee);
      this.writers.push(write);
    }
    return callee;
  }

  encode(exports: Readonly<Record<string, Callee>>, sharedMemory: boolean): Uint8Array {
    const imports = Object.entries<Callee>(this.imports);
    const bodies: number[][] = [];
    const hints: number[][] = [];
    for (const write of this.writers) {
      const callee = this.callees[imports.length + bodies.length];
      const fn = new WasmFunction(callee);
      write(fn);
      const { code, rareBranches } = encodeFunction(fn);
      if (code.length > MAX_FUNCTION_BYTES) throw new FunctionTooLargeError();
      bodies.push(sized(code));
      hints.push(
        unsignedLeb(callee.index).concat(list(rareBranches.map((offset) => [...unsignedLeb(offset), 1, 0]))),
      );
    }
    const types = (names: readonly WasmType[]): number[] => sized(names.map((type) => TYPE_CODES[type]));
    const memory = [...text("env"), ...text("memory"), 2, sharedMemory ? 3 : 1, 1, ...unsignedLeb(MAX_PAGES)];
    const sections = [
      section(
        "type",
        this.callees.map(({ params, results }) => [0x60, ...types(params), ...types(results)]),
      ),
      section("import", [
        memory,
        ...imports.map(([name, { index }]) => [...text("env"), ...text(name), 0, index]),
      ]),
      section(
        "function",
        this.callees.slice(imports.length).map(({ index }) => unsignedLeb(index)),
      ),
      section(
        "global",
        PIN_TYPES.map((type) => [TYPE_CODES[type], 1, ...zeroOf(type), 0x0b]),
      ),
      section(
        "export",
        Object.entries(exports).map(([name, { index }]) => [...text(name), 0, ...unsignedLeb(index)]),
      ),
      section("custom", hints, text("metadata.code.branch_hint")),
      section("code", bodies),
    ];
    return Uint8Array.from([0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0].concat(...sections));
  }

  private declare(signature: Signature): Callee {
    const callee = { ...signature, index: this.callees.length };
    this.callees.push(callee);
    return callee;
  }
}

function section(name: keyof typeof SECTIONS, items: readonly number[][], heading: number[] = []): number[] {
  return [SECTIONS[name] as number].concat(sized(heading.concat(list(items))));
}

function list(items: readonly number[][]): number[] {
  const bytes = unsignedLeb(items.length);
  for (const item of items) for (const byte of item) bytes.push(byte);
  return bytes;
}

function sized(bytes: readonly number[]): number[] {
  return unsignedLeb(bytes.length).concat(bytes);
}

function text(name: string): number[] {
  return sized([...new TextEncoder().encode(name)]);
}

function zeroOf(type: WasmType): number[] {
  const opcode = type === "v128" ? opcodeNamed("v128.const").bytes : [0x41 + PIN_TYPES.indexOf(type)];
  return [...opcode, ...new Array({ i32: 1, i64: 1, f32: 4, f64: 8, v128: 16 }[type]).fill(0)];
}
