import { clearTimeout, startTimer, type Timer } from "./platform.ts";

const KEEP_MILLISECONDS = 2000;

/** Mappable buffers are slow to make, so they are kept until none has been used for a while. */
export class StagingPool {
  /** By size plus usage. Sizes are multiples of 4 KiB, and usages are less. */
  readonly #spare = new Map<number, GPUBuffer[]>();
  #timer: Timer | undefined;
  #wasUsed = false;

  constructor(private readonly create: (size: number, usage: number) => GPUBuffer) {}

  take(size: number, usage: number): GPUBuffer {
    return this.#spare.get(size + usage)?.pop() ?? this.create(size, usage);
  }

  giveBack(buffer: GPUBuffer): void {
    const key = buffer.size + buffer.usage;
    const spare = this.#spare.get(key) ?? [];
    spare.push(buffer);
    this.#spare.set(key, spare);
    this.#wasUsed = true;
    this.#timer ??= startTimer(KEEP_MILLISECONDS, () => this.#age());
  }

  clear(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    for (const buffers of this.#spare.values()) for (const buffer of buffers.splice(0)) buffer.destroy();
  }

  #age(): void {
    if (this.#wasUsed) this.#timer = startTimer(KEEP_MILLISECONDS, () => this.#age());
    else this.clear();
    this.#wasUsed = false;
  }
}
