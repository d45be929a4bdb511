/** Calls into a shared library whose functions take only integers and pointers. */
import { addon } from "./addon.ts";

/** An array stands for its address, and text for that of its UTF-8. */
export type Word = number | bigint | string | ArrayBufferView;
export type NativeCall = readonly [address: number, ...words: Word[]];

const FRAME_WORDS = 24;
const HIGH = 2 ** 32;

/** What calls on other threads are using. */
const inUse = new Set<unknown>();

export function addressOf({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
  return addon().addressOf(new Uint8Array(buffer, byteOffset, byteLength));
}

export function bytesAt(address: number, byteLength: number): Uint8Array {
  return byteLength > 0 ? new Uint8Array(addon().view(address, byteLength)) : new Uint8Array();
}

export function toText(text: string): Uint8Array {
  return new TextEncoder().encode(`${text}\0`);
}

/** A struct whose fields each take eight bytes. A pair is two fields of four. */
export function packWords(...words: (number | readonly [number, number])[]): Uint32Array {
  return Uint32Array.from(
    words.flatMap((word) => (typeof word === "number" ? [word, Math.floor(word / HIGH)] : word)),
  );
}

export function unpackWords(packed: ArrayBufferView): number[] {
  return Array.from(new BigUint64Array(packed.buffer, packed.byteOffset, packed.byteLength / 8), Number);
}

/** Calls' addresses and arguments, in memory that the addon reads. */
export class Frames {
  readonly #halves: Uint32Array;
  readonly address: number;
  /** Holds what the frames point to. */
  readonly #kept: ArrayBufferView[] = [];

  constructor(count = 1) {
    this.#halves = new Uint32Array(2 * FRAME_WORDS * count);
    this.address = addressOf(this.#halves);
  }

  /** The last call's whole result. */
  get result(): number {
    return this.#halves[0] + this.#halves[1] * HIGH;
  }

  set(index: number, value: number): void {
    this.#halves[2 * index] = value;
    this.#halves[2 * index + 1] = Math.floor(value / HIGH);
  }

  fill(call: NativeCall, frame = 0): void {
    if (frame === 0) this.#kept.length = 0;
    for (let position = 0; position < call.length; position++) {
      const [index, word] = [frame * FRAME_WORDS + position, call[position]];
      // As a number, C's largest value has been rounded up to 2^64.
      if (typeof word === "number") this.set(index, word < HIGH * HIGH ? word : -1);
      else if (typeof word === "bigint") new BigUint64Array(this.#halves.buffer)[index] = word;
      else {
        const bytes = typeof word === "string" ? toText(word) : word;
        this.#kept.push(bytes);
        this.set(index, addressOf(bytes));
      }
    }
  }
}

let sharedFrame: Frames | undefined;

export function callNow(call: NativeCall): number {
  sharedFrame ??= new Frames();
  sharedFrame.fill(call);
  return addon().call(sharedFrame.address);
}

/** Resolves to the last call's result. */
export function callOnThread(...calls: NativeCall[]): Promise<number> {
  const frames = new Frames(calls.length);
  for (const [index, call] of calls.entries()) frames.fill(call, index);
  inUse.add(frames);
  return new Promise((resolve) =>
    addon().callOnThread(frames.address, calls.length, (status) => {
      inUse.delete(frames);
      resolve(status);
    }),
  );
}

export class Library {
  readonly #handle: number;
  readonly #symbols = new Map<string, number>();

  /** Loads the first of `names` that the system's loader or one of `folders` has. */
  constructor(names: readonly string[], folders: readonly (string | undefined)[] = []) {
    const problems: string[] = [];
    const prefixes = [...folders.filter(Boolean).map((folder) => `${folder}/`), ""];
    for (const path of prefixes.flatMap((prefix) => names.map((name) => prefix + name))) {
      const { openLibrary } = addon();
      try {
        this.#handle = openLibrary(path);
        return;
      } catch (error) {
        const { message } = error as Error;
        if (!message.startsWith(`${path}: cannot open`)) problems.push(message);
      }
    }
    throw new Error(problems[0] ?? `${names[0].replace(/\.so.*/, "")} was not found`);
  }

  /** 0 if the library lacks it. */
  find(name: string): number {
    const address = this.#symbols.get(name) ?? addon().findSymbol(this.#handle, name);
    this.#symbols.set(name, address);
    return address;
  }
}
