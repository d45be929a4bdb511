/** Brings bytes back to the host, through buffers that can be mapped. */
import { alignUp } from "@hipts/runtime";
import { MAP_READ, USAGE } from "./flags.ts";
import type { StagingPool } from "./staging.ts";

const SMALL_BYTES = 16384;
/** Larger reads come in pieces of this size, so that the host copies one out while the next arrives. */
export const PIECE_BYTES = 16 * 2 ** 20;

/** Gets a part of what was asked for, and how many bytes come before it. The bytes last until it returns. */
export type Receiver = (bytes: Uint8Array, offset: number) => void;

interface Stage {
  readonly buffer: GPUBuffer;
  readonly size: number;
  used: number;
}

/** The reads of one command buffer. */
export class Readback {
  readonly #stages: Stage[] = [];
  readonly #deliveries: { stage: Stage; start: number; size: number; offset: number; receive: Receiver }[] =
    [];

  constructor(private readonly pool: StagingPool) {}

  /** Up to `SMALL_BYTES` from a multiple of 4 come in one part. */
  add(encoder: GPUCommandEncoder, source: GPUBuffer, start: number, total: number, receive: Receiver): void {
    for (let offset = 0; offset < total; ) {
      const lead = (start + offset) % 4;
      const size = Math.min(total - offset, PIECE_BYTES - lead);
      const copied = alignUp(lead + size, 4);
      const stage = this.#stageFor(copied);
      encoder.copyBufferToBuffer(source, start + offset - lead, stage.buffer, stage.used, copied);
      this.#deliveries.push({ stage, start: stage.used + lead, size, offset, receive });
      stage.used = alignUp(stage.used + copied, 8);
      offset += size;
    }
  }

  /** Call it once the commands are submitted. Resolves to false if the bytes will never come. */
  async arrive(): Promise<boolean> {
    const mappings = this.#stages.map(({ buffer, used }) => buffer.mapAsync(MAP_READ, 0, used));
    return (await Promise.allSettled(mappings)).every(({ status }) => status === "fulfilled");
  }

  deliver(): void {
    const mapped = new Map(this.#stages.map((stage) => [stage, stage.buffer.getMappedRange(0, stage.used)]));
    for (const { stage, start, size, offset, receive } of this.#deliveries) {
      receive(new Uint8Array(mapped.get(stage) as ArrayBuffer, start, size), offset);
    }
    for (const { buffer } of this.#stages.splice(0)) {
      buffer.unmap();
      this.pool.giveBack(buffer);
    }
  }

  /** Lets go of what was not delivered. */
  abandon(): void {
    for (const { buffer } of this.#stages.splice(0)) buffer.destroy();
  }

  #stageFor(bytes: number): Stage {
    const last = this.#stages.at(-1);
    if (last && last.used + bytes <= last.size) return last;
    // Few sizes make stages easy to reuse. They also grow when reads are many, such as the rows of a pitched copy.
    let size = Math.min(SMALL_BYTES * 4 ** (this.#stages.length >> 1), PIECE_BYTES);
    while (size < bytes) size *= 4;
    const stage = { buffer: this.pool.take(size, USAGE.mapRead | USAGE.copyTarget), size, used: 0 };
    this.#stages.push(stage);
    return stage;
  }
}
