import { CONTROL, FIRST_ADDRESS, PAGE_BYTES } from "./layout.ts";

/** One short of 4 GiB, so that a typed array can span it. */
export const MAX_PAGES = 65535;

export function createWasmMemory(shared: boolean): WebAssembly.Memory {
  return new WebAssembly.Memory({ initial: FIRST_ADDRESS / PAGE_BYTES, maximum: MAX_PAGES, shared });
}

/** One thread's views of the Wasm memory. Growing replaces them, so they must not be kept. */
export class Memory {
  bytes!: Uint8Array;
  words!: Uint32Array;
  /** The same words, signed, as `Atomics.wait` wants them. */
  control!: Int32Array;
  longs!: BigUint64Array;
  doubles!: Float64Array;
  pages = 0;

  constructor(readonly wasm: WebAssembly.Memory) {
    this.#renewViews();
  }

  /** Only the main thread decides to grow. Throws a `RangeError` if the system has no more. */
  growTo(pages: number): void {
    this.wasm.grow(pages - this.pages);
    this.#renewViews();
    Atomics.store(this.control, CONTROL.pages, pages);
  }

  /** Follows growth by another thread. */
  catchUp(): void {
    if (Atomics.load(this.control, CONTROL.pages) <= this.pages) return;
    // A busy thread hears of growth late, unless it asks.
    this.wasm.grow(0);
    this.#renewViews();
  }

  #renewViews(): void {
    const { buffer } = this.wasm;
    this.bytes = new Uint8Array(buffer);
    this.words = new Uint32Array(buffer);
    this.control = new Int32Array(buffer);
    this.longs = new BigUint64Array(buffer);
    this.doubles = new Float64Array(buffer);
    this.pages = buffer.byteLength / PAGE_BYTES;
  }
}
