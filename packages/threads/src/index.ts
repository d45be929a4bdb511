/** Node's modules are reached through `process.getBuiltinModule`, so that one bundle serves browsers too. */
export const isNode = globalThis.process?.versions?.node !== undefined;

export interface Thread<Message = unknown> {
  post(message: Message): void;
  terminate(): Promise<unknown>;
}

export interface ThreadOptions<Reply> {
  /** Shown in debuggers. */
  readonly name: string;
  /** A browser chooses for itself. */
  readonly stackMiB?: number;
  message(reply: Reply): void;
  /** May be called more than once, and after `terminate`. */
  died(reason: string): void;
}

/** Runs a bundled script in a worker, which does not keep Node alive. */
export function startThread<Message, Reply>(
  source: string,
  { name, stackMiB, message, died }: ThreadOptions<Reply>,
): Thread<Message> {
  if (isNode) {
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    // The user's flags and preloaded modules would slow the start, or change how the source is read.
    const worker = new Worker(source, {
      name,
      eval: true,
      execArgv: [],
      env: {},
      resourceLimits: { stackSizeMb: stackMiB },
    });
    worker.on("message", message);
    worker.on("error", (error) => died(error.message));
    worker.on("exit", (code) => died(`it exited with code ${code}`));
    worker.unref();
    return { post: (data) => worker.postMessage(data), terminate: () => worker.terminate() };
  }
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(url, { name });
  worker.onmessage = ({ data }) => message(data);
  worker.onerror = (event) =>
    died(
      event.message ?? "it could not start; the page's Content-Security-Policy must allow worker-src blob:",
    );
  return {
    post: (data) => worker.postMessage(data),
    async terminate(): Promise<void> {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}

/** Inside a worker, the way to the thread that started it. */
export function parentPort(): MessagePort {
  const port = isNode ? process.getBuiltinModule("node:worker_threads").parentPort : globalThis;
  return port as unknown as MessagePort;
}
