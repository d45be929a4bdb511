/**
 * The one order in which all work runs. A submit costs as much as several launches, so commands gather in a batch,
 * which goes out when the caller yields. Batches retire in the order that they were submitted.
 */
import { alignUp, type DeviceHost } from "@hipts/runtime";
import type { Adapter } from "./adapter.ts";
import { Batch } from "./batch.ts";
import { Errors, type Failure, REFUSED_WORK } from "./errors.ts";
import { STORAGE_USAGE, USAGE } from "./flags.ts";
import { clearTimeout, startTimer, type Timer } from "./platform.ts";
import { Readback } from "./readback.ts";
import { Reports } from "./reports.ts";
import { StagingPool } from "./staging.ts";

/** A batch is small while the GPU waits for it. Each that is ahead of it doubles its size, to hide the submit. */
const BATCH_COMMANDS = { least: 32, most: 256 };
const COSTLY_BATCH_COMMANDS = 65536;
/** With this many submitted, the GPU has enough to do, so the open batch may as well grow. */
const BATCHES_AHEAD = 2;
const INBOX_BYTES = 2 ** 20;
/** WebGPU cannot stop a running kernel, so closing waits this long for it, and then leaves it behind. */
const CLOSING_MILLISECONDS = 1000;

export class Timeline {
  readonly device: GPUDevice;
  readonly errors: Errors;
  readonly reports: Reports;
  /** Parameters and small uploads. It is written anew ahead of each batch. */
  readonly inbox: GPUBuffer;
  readonly #inboxBytes = new Uint8Array(INBOX_BYTES);
  #inboxUsed = 0;
  readonly staging = new StagingPool((size, usage) => this.createBuffer(size, usage));
  readonly #buffers = new Set<GPUBuffer>();
  #open: Batch | undefined;
  readonly #submitted = new Set<Batch>();
  #lastRetirement: Promise<void> = Promise.resolve();
  #closed = false;

  constructor(
    host: DeviceHost,
    private readonly adapter: Adapter,
  ) {
    this.device = adapter.device;
    this.errors = new Errors(host, adapter);
    this.inbox = this.keepBuffer(INBOX_BYTES, STORAGE_USAGE | USAGE.uniform);
    this.reports = new Reports(host, this);
  }

  /** The batch that takes the next command. */
  get batch(): Batch {
    if (this.#open) return this.#open;
    this.#open = this.#newBatch();
    void Promise.resolve().then(() => this.#submitIfDue());
    return this.#open;
  }

  get isIdle(): boolean {
    return !this.#open && this.#submitted.size === 0;
  }

  get isRecording(): boolean {
    return this.#open !== undefined;
  }

  /** A zeroed buffer, which the caller destroys. One for uploads starts mapped. */
  createBuffer(size: number, usage: number): GPUBuffer {
    return this.errors.guard(
      ["out-of-memory"],
      () => this.device.createBuffer({ size, usage, mappedAtCreation: (usage & USAGE.mapWrite) !== 0 }),
      () => outOfMemory(size),
    );
  }

  /** A zeroed buffer that lasts until it is discarded, or until the timeline closes. */
  keepBuffer(size: number, usage: number): GPUBuffer {
    const buffer = this.createBuffer(size, usage);
    this.#buffers.add(buffer);
    return buffer;
  }

  /** Commands that are already recorded may still use the buffer. */
  discard(buffer: GPUBuffer): void {
    this.#buffers.delete(buffer);
    if (this.#open) this.#open.afterSubmit.push(() => buffer.destroy());
    else buffer.destroy();
  }

  /** Submits the open batch unless its inbox has room for this much. */
  reserveInbox(bytes: number): void {
    if (this.#inboxUsed + bytes > INBOX_BYTES) this.submit();
  }

  /** Puts bytes into the open batch's inbox, which must have room, and returns their place. */
  post(bytes: Uint8Array, alignment: number): number {
    const start = alignUp(this.#inboxUsed, alignment);
    this.#inboxBytes.set(bytes, start);
    this.#inboxUsed = start + bytes.length;
    return start;
  }

  /** A whole command has been recorded. */
  endCommand(): void {
    const { batch } = this;
    const usual = Math.min(BATCH_COMMANDS.least * 2 ** this.#submitted.size, BATCH_COMMANDS.most);
    if (++batch.commands >= (batch.isCostly ? COSTLY_BATCH_COMMANDS : usual)) this.submit();
  }

  submit(): void {
    const batch = this.#open;
    if (!batch) return;
    for (const action of batch.beforeSubmit) action();
    const tellReport = this.reports.collect(batch);
    this.#open = undefined;
    if (this.#inboxUsed > 0)
      this.device.queue.writeBuffer(this.inbox, 0, this.#inboxBytes, 0, alignUp(this.#inboxUsed, 4));
    this.#inboxUsed = 0;
    this.#send(batch.encoder);
    for (const action of batch.afterSubmit) action();
    this.#submitted.add(batch);
    const outcome = Promise.all([batch.readback.arrive(), this.errors.takeFailure(), this.#lastRetirement]);
    this.#lastRetirement = outcome.then(async ([arrived, failure]) => {
      this.#deliver(batch, arrived, failure);
      try {
        if (!this.#closed) await tellReport();
      } catch (error) {
        this.errors.report({ name: "hipErrorUnknown", message: `the kernel's output was lost: ${error}` });
      }
      this.#submitted.delete(batch);
      batch.retire();
      this.#submitIfDue();
    });
  }

  /** Submits commands at once: after the batches that are submitted, and ahead of the open one. */
  runAhead(record: (encoder: GPUCommandEncoder) => void): void {
    const encoder = this.device.createCommandEncoder();
    record(encoder);
    this.#send(encoder);
  }

  /** As `runAhead`, for commands that read. Resolves once the reads are delivered. */
  async readAhead(record: (batch: Batch) => void): Promise<void> {
    const batch = this.#newBatch();
    record(batch);
    this.#send(batch.encoder);
    this.#deliver(batch, await batch.readback.arrive(), undefined);
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const batch of [...this.#submitted, this.#open]) batch?.retire();
    this.#open?.readback.abandon();
    for (const action of this.#open?.afterSubmit ?? []) action();
    this.#open = undefined;
    // Dawn would block the thread until the running kernels end.
    const released = this.#lastRetirement.then(() => {
      this.staging.clear();
      for (const buffer of this.#buffers) buffer.destroy();
      if (this.adapter.ownsDevice) this.device.destroy();
    });
    let timer: Timer | undefined;
    const late = new Promise<void>((resolve) => {
      timer = startTimer(CLOSING_MILLISECONDS, resolve);
    });
    await Promise.race([released, late]);
    clearTimeout(timer);
  }

  #newBatch(): Batch {
    return new Batch(this.device.createCommandEncoder(), new Readback(this.staging));
  }

  #submitIfDue(): void {
    if (this.#submitted.size < BATCHES_AHEAD) this.submit();
  }

  #send(encoder: GPUCommandEncoder): void {
    this.errors.guard(
      ["validation"],
      () => this.device.queue.submit([encoder.finish()]),
      () => REFUSED_WORK,
    );
  }

  #deliver({ readback }: Batch, arrived: boolean, failure: Failure | undefined): void {
    try {
      if (this.#closed) return;
      if (arrived && !failure) readback.deliver();
      else this.errors.report(failure);
    } catch (error) {
      // The device was destroyed after the bytes arrived, or the array that they were for is detached.
      this.errors.report({ name: "hipErrorUnknown", message: `a read failed: ${error}` });
    } finally {
      readback.abandon();
    }
  }
}

function outOfMemory(size: number): Failure {
  return {
    name: "hipErrorOutOfMemory",
    message: `the adapter has no memory left for a buffer of ${size} bytes`,
    hint: "Allocate less. WebGPU tells of this only when the memory is first used.",
  };
}
