/** Workers that share the main thread's memory and drain the queues by themselves. */
import { announce, CONTROL, REPORT_BYTES, REPORTS } from "./layout.ts";
import type { Memory } from "./memory.ts";
import { copyBytes, type SimThread, startWorker } from "./platform.ts";
import type { WorkerEvents, Workers } from "./workers.ts";

/** A worker costs megabytes, so a small program on a large machine starts only a few. */
const FIRST_WORKERS = 4;

export class SharedWorkers implements Workers {
  readonly #threads: SimThread[] = [];
  readonly #decoder = new TextDecoder();
  #unfinishedLine = "";
  #closed = false;

  constructor(
    private readonly memory: Memory,
    readonly limit: number,
    private readonly events: WorkerEvents,
  ) {
    // The main thread keeps a core while it compiles and the workers start.
    this.#startUpTo(Math.min(FIRST_WORKERS, limit - 1) || 1);
  }

  submit(slot: number, count: number): void {
    announce(this.memory.control, slot, count);
  }

  deliverReports(): void {
    const { control, bytes } = this.memory;
    const written = Atomics.load(control, CONTROL.reportsWritten);
    let read = control[CONTROL.reportsRead];
    if (read === written) return;
    let text = this.#unfinishedLine;
    while (read !== written) {
      const offset = read & (REPORT_BYTES - 1);
      const size = Math.min((written - read) | 0, REPORT_BYTES - offset);
      text += this.#decoder.decode(bytes.slice(REPORTS + offset, REPORTS + offset + size), { stream: true });
      read = (read + size) | 0;
    }
    Atomics.store(control, CONTROL.reportsRead, read);
    Atomics.notify(control, CONTROL.reportsRead);
    const lines = text.split("\n");
    this.#unfinishedLine = lines.pop() ?? "";
    for (const line of lines) this.events.report(JSON.parse(line));
  }

  scale(): void {
    const started = this.#threads.length;
    if (Atomics.load(this.memory.control, CONTROL.awake) === started) this.#startUpTo(4 * started);
  }

  expectLargeLaunch(): void {
    this.#startUpTo(FIRST_WORKERS);
  }

  hostView(address: number, size: number): Uint8Array {
    return this.memory.bytes.subarray(address, address + size);
  }

  write(address: number, bytes: Uint8Array): void {
    copyBytes(this.hostView(address, bytes.length), bytes);
  }

  read(address: number, into: Uint8Array): undefined {
    copyBytes(into, this.hostView(address, into.length));
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all(this.#threads.splice(0).map((thread) => thread.terminate()));
  }

  // The workers see every write as it happens.
  publish(): void {}
  addHostRegion(): void {}
  removeHostRegion(): void {}

  #startUpTo(count: number): void {
    const { memory, limit, events } = this;
    if (this.#closed || this.#threads.length >= Math.min(count, limit)) return;
    const message = (): void => {
      Atomics.store(memory.control, CONTROL.doorbell, 0);
      events.progress();
    };
    for (let index = this.#threads.length; index < Math.min(count, limit); index++) {
      const setup = { memory: memory.wasm, index, workerLimit: limit };
      this.#threads.push(startWorker(setup, { message, died: events.died }));
    }
  }
}
