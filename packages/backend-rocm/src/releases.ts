/**
 * Frees things once earlier work has ended. A vendor's free waits for the whole device, so it is made on
 * this thread only if the device is idle, and never while a host function needs this thread.
 */
import type { ApiFunctionName } from "@hipts/core";
import { succeeds } from "./errors.ts";
import type { Session } from "./session.ts";

interface Release {
  readonly name: ApiFunctionName;
  readonly values: unknown[];
  /** Stays alive until the call is made. */
  readonly kept: unknown;
  resolve(): void;
  reject(error: unknown): void;
}

export class Releases {
  readonly #queues = new Map<number, Set<Release>>();
  readonly #draining = new Map<number, Promise<void>>();

  constructor(private readonly session: Session) {}

  add(device: number, name: ApiFunctionName, values: unknown[], kept?: unknown): Promise<void> {
    return new Promise((resolve, reject) => {
      const queue = this.#queues.get(device) ?? new Set();
      this.#queues.set(device, queue.add({ name, values, kept, resolve, reject }));
      if (this.runIfIdle(device) || this.#draining.has(device)) return;
      this.#draining.set(device, this.#drain(device, queue));
    });
  }

  /** Lets a loop that never yields get its memory back. */
  runIfIdle(device: number): boolean {
    const { session } = this;
    const queue = this.#queues.get(device);
    if (!queue?.size) return true;
    let isIdle = false;
    // A capture hides the null stream, whose work may still be using the memory.
    succeeds(() => {
      isIdle = session.captures.open.size === 0 && session.waits.isIdle(device);
    });
    if (!isIdle) return false;
    for (const { name, values, resolve, reject } of queue) {
      try {
        session.onDevice(device, () => (session.direct[name] as (...values: unknown[]) => void)(...values));
        resolve();
      } catch (error) {
        reject(error);
      }
    }
    queue.clear();
    return true;
  }

  async finished(): Promise<void> {
    await Promise.all(this.#draining.values());
  }

  async #drain(device: number, queue: Set<Release>): Promise<void> {
    const { session } = this;
    while (queue.size > 0) {
      const batch = [...queue];
      try {
        await session.waits.forDevice(device, 0);
      } catch (error) {
        for (const release of batch) if (queue.delete(release)) release.reject(error);
      }
      if (this.runIfIdle(device) || session.hostFunctions.anyQueued) {
        await new Promise(setImmediate);
        continue;
      }
      for (const release of batch) {
        if (queue.delete(release))
          await session.onThread(release.name, release.values, device).then(release.resolve, release.reject);
      }
    }
    this.#draining.delete(device);
  }
}
