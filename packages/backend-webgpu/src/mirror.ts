/**
 * Memory that both the host and kernels reach. WebGPU has none, so each side has a copy, and a third holds the bytes
 * that they last agreed on. A batch that uses the memory starts with what the host has changed, and ends by bringing
 * back what it has changed. Only changed bytes are carried, so neither side undoes what the other wrote meanwhile.
 */
import { alignUp } from "@hipts/runtime";
import type { Batch } from "./batch.ts";
import type { Machine } from "./machine.ts";
import type { Block, Place } from "./memory.ts";
import { equalBytes, isUnshared, type Unshared } from "./platform.ts";
import { PIECE_BYTES } from "./readback.ts";

/** The unit in which changes are looked for. */
const CHUNK_BYTES = 65536;

/** Counts bytes from the start of the region. */
interface Span {
  start: number;
  end: number;
}

/** What the host wrote after a read was submitted, and the read must not undo. Without `before`, all changed. */
interface Patch {
  readonly start: number;
  readonly before?: Uint8Array;
  readonly after: Uint8Array;
}

interface Return extends Span {
  /** The device wrote every byte, so there is nothing to compare. */
  readonly isWhole: boolean;
  readonly patches: Patch[];
}

/** What the open batch does with the memory. */
interface Use {
  readonly needed: Span;
  readonly changed: Span;
  readonly overwritten: Span[];
}

export class Mirror {
  #isFreed = false;
  /** Laid out as the block is, padding included. Made when the GPU first needs it. */
  #padded: Unshared | undefined;
  #use: Use | undefined;
  readonly #returns = new Set<Return>();
  /** The last batch that writes to the memory, until it retires. */
  #writer: Batch | undefined;

  constructor(
    private readonly machine: Machine,
    private readonly block: Block,
    public host: Uint8Array,
  ) {}

  /** Resolves once the host's copy shows all queued writes. Undefined if it does now. */
  get settled(): Promise<void> | undefined {
    return this.#writer?.retired;
  }

  /** The next command reads these bytes, and may change any of them if it `writes`. */
  use(writes: boolean, start = 0, end = this.host.length): void {
    const use = this.#openUse(writes);
    widen(use.needed, start, end);
    if (writes) widen(use.changed, start, end);
  }

  /** The next command writes all of these bytes. */
  overwrite(start: number, end: number): void {
    this.#openUse(true).overwritten.push({ start, end });
  }

  /** Writes in order with the queued work, and shows it to the host at once. */
  write(start: number, bytes: Uint8Array): void {
    const { timeline, transfers } = this.machine;
    if (this.#use) timeline.submit();
    if (this.#returns.size > 0) {
      const patch = { start, after: new Uint8Array(bytes) };
      for (const { patches } of this.#returns) patches.push(patch);
      this.#agreed.set(bytes, start);
      transfers.write(this.#placeAt(start), bytes);
      // Later changes by the host go ahead of the open batch, and must not be undone by this one.
      timeline.submit();
    }
    this.host.set(bytes, start);
  }

  /** Plans may still refer to the mirror, and must not keep its bytes alive. */
  free(): void {
    this.#isFreed = true;
    this.host = new Uint8Array();
    this.#padded = undefined;
  }

  get #agreed(): Unshared {
    this.#padded ??= new Uint8Array(this.block.paddedSize);
    return this.#padded.subarray(this.block.lead);
  }

  #placeAt(offset: number): Place {
    return this.machine.memory.placeOf(this.block, this.block.region.address + offset);
  }

  #openUse(writes: boolean): Use {
    const { batch } = this.machine.timeline;
    if (writes) this.#writer = batch;
    if (this.#use) return this.#use;
    const use = { needed: nothing(), changed: nothing(), overwritten: [] };
    this.#use = use;
    batch.isCostly = true;
    batch.beforeSubmit.push(() => this.#exchange(batch, use));
    batch.whenRetired.push(() => {
      if (this.#writer === batch) this.#writer = undefined;
    });
    return use;
  }

  #exchange(batch: Batch, { needed, changed, overwritten }: Use): void {
    this.#use = undefined;
    if (this.#isFreed) return;
    if (needed.start < needed.end) this.#sendChanges(needed);
    if (changed.start < changed.end) this.#bringBack(batch, { ...changed, isWhole: false, patches: [] });
    for (const span of overwritten) this.#bringBack(batch, { ...span, isWhole: true, patches: [] });
  }

  #sendChanges({ start, end }: Span): void {
    const { host } = this;
    const agreed = this.#agreed;
    // What the host holds there is out of date, not newly written.
    for (const span of this.#returns)
      if (span.isWhole) agreed.set(host.subarray(span.start, span.end), span.start);
    let runStart = start;
    for (let at = start; at < end; at += CHUNK_BYTES) {
      const next = Math.min(at + CHUNK_BYTES, end);
      const isSame = equalBytes(host.subarray(at, next), agreed.subarray(at, next));
      if (!isSame && next < end && next - runStart < PIECE_BYTES) continue;
      this.#sendRun(runStart, isSame ? at : next);
      runStart = next;
    }
  }

  #sendRun(start: number, end: number): void {
    if (start === end) return;
    const { lead } = this.block;
    const agreed = this.#agreed;
    const first = start - ((lead + start) % 4);
    const words = new Uint8Array(agreed.buffer, lead + first, alignUp(end - first, 4));
    const before = this.#returns.size > 0 ? words.slice() : undefined;
    agreed.set(this.host.subarray(start, end), start);
    const place = this.#placeAt(first);
    if (!before) {
      this.machine.timeline.device.queue.writeBuffer(place.buffer, place.start, words);
      return;
    }
    this.machine.transfers.merge(place, before, words);
    const patch = { start: first, before, after: words.slice() };
    for (const { patches } of this.#returns) patches.push(patch);
  }

  #bringBack(batch: Batch, span: Return): void {
    const { buffer, start } = this.#placeAt(span.start);
    this.#returns.add(span);
    batch.whenRetired.push(() => this.#returns.delete(span));
    batch.read(buffer, start, span.end - span.start, (bytes, offset) => {
      if (this.#isFreed) return;
      const at = span.start + offset;
      for (const patch of span.patches) applyPatch(bytes, at, patch);
      if (span.isWhole) this.host.set(bytes, at);
      else this.#takeChanges(bytes, at);
      this.#agreed.set(bytes, at);
      if (at + bytes.length === span.end) this.#returns.delete(span);
    });
  }

  #takeChanges(bytes: Uint8Array, start: number): void {
    for (let done = 0; done < bytes.length; done += CHUNK_BYTES) {
      const after = bytes.subarray(done, done + CHUNK_BYTES);
      const [host, before] = [this.host, this.#agreed].map((all) =>
        all.subarray(start + done, start + done + after.length),
      );
      if (equalBytes(before, after)) continue;
      // A whole program runs on another thread, and may write at any moment.
      if (isUnshared(host) && equalBytes(host, before)) host.set(after);
      else mergeChanges(host, before, after);
    }
  }
}

function nothing(): Span {
  return { start: Infinity, end: 0 };
}

function widen(span: Span, start: number, end: number): void {
  span.start = Math.min(span.start, start);
  span.end = Math.max(span.end, end);
}

function mergeChanges(target: Uint8Array, before: Uint8Array, after: Uint8Array): void {
  for (let index = 0; index < target.length; index++) {
    if (before[index] !== after[index]) target[index] = after[index];
  }
}

/** `bytes` start at `start` in the region. */
function applyPatch(bytes: Uint8Array, start: number, patch: Patch): void {
  const first = Math.max(start, patch.start);
  const end = Math.min(start + bytes.length, patch.start + patch.after.length);
  if (first >= end) return;
  const target = bytes.subarray(first - start, end - start);
  const part = (all: Uint8Array): Uint8Array => all.subarray(first - patch.start, end - patch.start);
  if (patch.before) mergeChanges(target, part(patch.before), part(patch.after));
  else target.set(part(patch.after));
}
