import { isNode } from "../platform.ts";

export interface Thread {
  post(message: unknown): void;
  terminate(): void;
}

export interface ThreadEvents<Message> {
  message(message: Message): void;
  error(error: Error): void;
}

/** Deeply nested templates and expressions recurse deeply in Clang. */
const STACK_MIB = 64;

/** Runs `source` in a worker that does not keep Node alive. */
export function startThread<Message>(source: string, events: ThreadEvents<Message>): Thread {
  if (isNode) {
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    // The parent's flags may load hooks or change how `source` is read.
    const worker = new Worker(source, {
      eval: true,
      execArgv: [],
      resourceLimits: { stackSizeMb: STACK_MIB },
    });
    worker.on("message", events.message).on("error", events.error).unref();
    return { post: (message) => worker.postMessage(message), terminate: () => void worker.terminate() };
  }
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(url);
  worker.onmessage = ({ data }) => events.message(data);
  worker.onerror = ({ message }) =>
    events.error(new Error(message ?? "The page may not start blob: workers."));
  return {
    post: (message) => worker.postMessage(message),
    terminate(): void {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}
