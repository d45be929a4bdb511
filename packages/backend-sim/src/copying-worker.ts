/**
 * For a page that cannot share memory: one worker with a memory of its own. The main thread builds the same
 * structures as ever in its memory, and sends each write, in order, as a step.
 */
import type { Region } from "@hipts/runtime";
import type { Memory } from "./memory.ts";
import type { Reply, Step } from "./messages.ts";
import { Mirror } from "./mirror.ts";
import { type SimThread, startWorker } from "./platform.ts";
import type { WorkerEvents, Workers } from "./workers.ts";

interface HostRegion {
  readonly address: number;
  readonly bytes: Uint8Array;
  readonly mirror: Mirror;
}

export class CopyingWorker implements Workers {
  readonly limit = 1;
  readonly #thread: SimThread;
  readonly #steps: Step[] = [];
  /** By a number that is never used again, so that a late reply cannot reach a newer region. */
  readonly #hostRegions = new Map<number, HostRegion>();
  readonly #reads: ((bytes?: Uint8Array) => void)[] = [];
  #regionCount = 0;
  #pages: number;
  #closed = false;

  constructor(
    private readonly memory: Memory,
    private readonly events: WorkerEvents,
  ) {
    this.#pages = memory.pages;
    this.#thread = startWorker<Reply>(
      { index: 0, workerLimit: 1 },
      { message: (reply) => this.#receive(reply), died: events.died },
    );
  }

  publish(address: number, size: number): void {
    this.#send({ op: "write", patch: { address, bytes: this.memory.bytes.slice(address, address + size) } });
  }

  submit(slot: number, count: number, command: number): void {
    this.#sendHostWrites();
    this.#send({ op: "run", slot, count, command });
  }

  addHostRegion({ address, size }: Region): void {
    const region = this.#regionCount++;
    this.#hostRegions.set(region, { address, bytes: new Uint8Array(size), mirror: new Mirror(size) });
    this.#send({ op: "mirror", region, address, size });
  }

  removeHostRegion({ address }: Region): void {
    for (const [region, host] of this.#hostRegions) {
      if (host.address !== address) continue;
      this.#hostRegions.delete(region);
      this.#send({ op: "forget", region });
    }
  }

  hostView(address: number, size: number): Uint8Array {
    const bytes = this.#findHostBytes(address, size);
    if (bytes) return bytes;
    throw new RangeError(`the host cannot reach address ${address}`);
  }

  write(address: number, bytes: Uint8Array): void {
    this.#findHostBytes(address, bytes.length)?.set(bytes);
    this.#sendHostWrites();
    this.#send({ op: "write", patch: { address, bytes: new Uint8Array(bytes) } });
  }

  read(address: number, into: Uint8Array): Promise<void> | undefined {
    if (this.#closed) return undefined;
    this.#sendHostWrites();
    this.#send({ op: "read", address, size: into.length });
    return new Promise((resolve) => this.#reads.push((bytes) => resolve(bytes && into.set(bytes))));
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const finish of this.#reads.splice(0)) finish();
    await this.#thread.terminate();
  }

  // Reports come as messages, ahead of the count that covers them, and there is no second worker to start.
  deliverReports(): void {}
  scale(): void {}
  expectLargeLaunch(): void {}

  #findHostBytes(address: number, size: number): Uint8Array | undefined {
    for (const { address: start, bytes } of this.#hostRegions.values()) {
      const offset = address - start;
      if (offset >= 0 && offset + size <= bytes.length) return bytes.subarray(offset, offset + size);
    }
    return undefined;
  }

  #sendHostWrites(): void {
    for (const [region, { bytes, mirror }] of this.#hostRegions) {
      const changes = mirror.takeChanges(bytes);
      if (changes) this.#send({ op: "hostWrite", region, changes });
    }
  }

  #send(step: Step): void {
    if (this.#steps.length === 0) queueMicrotask(() => this.#thread.post(this.#steps.splice(0)));
    if (this.#pages < this.memory.pages) {
      this.#pages = this.memory.pages;
      this.#steps.push({ op: "grow", pages: this.#pages });
    }
    this.#steps.push(step);
  }

  #receive(reply: Reply): void {
    if (reply.op === "report") this.events.report(reply.report);
    else if (reply.op === "read") this.#reads.shift()?.(reply.bytes);
    else if (reply.op === "deviceWrite") {
      const host = this.#hostRegions.get(reply.region);
      host?.mirror.apply(host.bytes, reply.changes);
    } else {
      for (const { address, bytes } of reply.patches) this.memory.bytes.set(bytes, address);
      this.events.progress();
    }
  }
}
