/** Threads under Node and in browsers. Node's modules are looked up at run time, so no bundler sees them. */
import type { Step, WorkerSetup } from "./messages.ts";
import workerSource from "./worker/main.ts?inline-worker";

export interface Thread {
  post(steps: readonly Step[]): void;
  terminate(): Promise<unknown>;
}

export interface ThreadEvents<Message> {
  message(message: Message): void;
  died(reason: string): void;
}

const nodeThreads = globalThis.process?.getBuiltinModule?.("node:worker_threads");

export function hasThreads(): boolean {
  return nodeThreads !== undefined || typeof Worker === "function";
}

export function canShareMemory(): boolean {
  return typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false;
}

export function coreCount(): number {
  return nodeThreads
    ? process.getBuiltinModule("node:os").availableParallelism()
    : navigator.hardwareConcurrency;
}

/** The thread does not keep the process alive. */
export function startThread<Message>(setup: WorkerSetup, events: ThreadEvents<Message>): Thread {
  if (nodeThreads) {
    // The user's flags and preloaded modules would slow the start, or change how the source is read.
    const worker = new nodeThreads.Worker(workerSource, { eval: true, execArgv: [], env: {} });
    worker.on("message", events.message);
    worker.on("error", (error) => events.died(error.message));
    worker.on("exit", (code) => events.died(`it exited with code ${code}`));
    worker.unref();
    worker.postMessage(setup);
    return { post: (steps) => worker.postMessage(steps), terminate: () => worker.terminate() };
  }
  const url = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  const worker = new Worker(url, { name: "hipts simulator" });
  worker.onmessage = ({ data }) => events.message(data);
  worker.onerror = ({ message }) =>
    events.died(
      message ?? "it could not start; the page's Content-Security-Policy must allow worker-src blob:",
    );
  worker.postMessage(setup);
  return {
    post: (steps) => worker.postMessage(steps),
    terminate: async () => {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}

// Taken now, so that a test's fake timers do not stall its waits.
export const { setInterval, clearInterval } = globalThis;
const { setImmediate } = globalThis;
export const now: () => number = performance.now.bind(performance);

/** Resolves after the event loop has had a turn. */
export function nextTurn(): Promise<unknown> {
  return new Promise((resolve) => {
    if (nodeThreads) return void setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}
