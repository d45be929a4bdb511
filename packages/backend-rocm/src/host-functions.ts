/** JavaScript functions that a vendor's thread calls. They run on the JavaScript thread while that one waits. */
import { addon } from "./native/addon.ts";
import type { Session } from "./session.ts";

export class HostFunctions {
  /** How many are in streams and have not finished. */
  queued = 0;
  readonly #ids = new Set<number>();
  readonly #running = new Set<() => void>();

  constructor(private readonly session: Session) {}

  /** Returns the `userData` for one of the addon's `hipHostFn_t`s. A graph's may be called many times. */
  register(action: () => unknown, use: "stream" | "graph" | "destructor"): number {
    const id = addon().createCallback((finish) => {
      if (!this.#ids.has(id)) return finish();
      this.#running.add(finish);
      const end = (): void => {
        if (this.#running.delete(finish)) finish();
        if (use !== "graph") this.release(id, use);
      };
      const run = async (): Promise<unknown> => {
        this.session.waits.settle();
        return action();
      };
      run().then(end, (error) => {
        this.session.waits.failure ??= error;
        end();
      });
    }, use === "stream");
    this.#ids.add(id);
    if (use === "stream") this.queued++;
    return id;
  }

  release(id: number, use: "stream" | "graph" | "destructor"): void {
    if (!this.#ids.delete(id)) return;
    if (use === "stream") this.queued--;
    addon().releaseCallback(id);
  }

  /** Lets the streams go on without running any more of them. */
  close(): void {
    for (const finish of this.#running) finish();
    this.#running.clear();
    for (const id of this.#ids) this.release(id, "graph");
    this.queued = 0;
  }
}
