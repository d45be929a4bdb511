/** JavaScript functions that a vendor's thread calls. They run on the JavaScript thread while that one waits. */
import { fail } from "./errors.ts";
import { addon } from "./native/addon.ts";
import type { Session } from "./session.ts";

/** A vendor blocks its caller when a stream's queue is full. */
const MOST_BEHIND_ONE = 400;
/** CUDA's queue is full at 56 that alternate with kernels. */
const MOST_UNFINISHED = 48;

export class HostFunctions {
  /** For each stream that has unfinished ones: how much work it has been given, and how much it had at each. */
  readonly #backlogs = new Map<number, { count: number; readonly marks: Map<number, number> }>();
  readonly #ids = new Set<number>();
  readonly #running = new Set<() => void>();

  constructor(private readonly session: Session) {}

  get anyQueued(): boolean {
    return this.#backlogs.size > 0;
  }

  /** Refuses work that could block this thread behind a host function that needs it. */
  admit(stream: number): void {
    const backlog = this.#backlogs.get(stream);
    if (!backlog) return;
    const [oldest] = backlog.marks.values();
    if (backlog.count - oldest >= MOST_BEHIND_ONE || backlog.marks.size >= MOST_UNFINISHED)
      fail(
        "hipErrorLaunchOutOfResources",
        `${backlog.count - oldest} operations are queued behind a host function`,
        "Await the stream, so that the function can run.",
      );
    backlog.count++;
  }

  /** Returns the `userData` for one of the addon's `hipHostFn_t`s. `use` is a stream, or what else will call it. */
  register(action: () => unknown, use: number | "graph" | "destructor"): number {
    const id = addon().createCallback(
      (finish) => {
        if (!this.#ids.has(id)) return finish();
        this.#running.add(finish);
        const end = (): void => {
          if (this.#running.delete(finish)) finish();
          if (use !== "graph") this.release(id);
        };
        const run = async (): Promise<unknown> => {
          this.session.waits.settle();
          return action();
        };
        run().then(end, (error) => {
          this.session.waits.failure ??= error;
          end();
        });
      },
      typeof use === "number",
    );
    this.#ids.add(id);
    if (typeof use === "number") {
      const backlog = this.#backlogs.get(use) ?? { count: 0, marks: new Map() };
      backlog.marks.set(id, backlog.count);
      this.#backlogs.set(use, backlog);
    }
    return id;
  }

  release(id: number): void {
    if (!this.#ids.delete(id)) return;
    for (const [stream, { marks }] of this.#backlogs)
      if (marks.delete(id) && marks.size === 0) this.#backlogs.delete(stream);
    addon().releaseCallback(id);
  }

  /** Lets the streams go on without running any more of them. */
  close(): void {
    for (const finish of this.#running) finish();
    this.#running.clear();
    for (const id of this.#ids) this.release(id);
  }
}
