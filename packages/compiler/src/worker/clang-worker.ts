import { CompileError } from "@hipts/core";
import { startThread, type Thread } from "@hipts/threads";
import { type ClangLocation, installedClang } from "../clang/location.ts";
import { fileError } from "../limits.ts";
import type { Finished, Job, Reply, Setup } from "./protocol.ts";

/** Clang holds a few hundred megabytes, and takes under a second to load again. */
const IDLE_MS = 30_000;

/** Clang recurses deeply on nested templates and long expressions. */
const STACK_MIB = 64;

// Taken now, so that a test's fake timers neither end a compilation nor let Node exit during one.
const { setTimeout, clearTimeout } = globalThis;

export interface JobControl {
  /** What to blame when time runs out. */
  readonly fileName: string;
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
}

/** Runs jobs in turn. Its thread starts with the first, and again after a crash, a timeout or a long pause. */
export class ClangWorker {
  private thread?: Thread;
  private queue: Promise<unknown> = Promise.resolve();
  private idleTimer?: ReturnType<typeof setTimeout>;
  private settle?: (reply: Reply) => void;

  constructor(private readonly clang?: ClangLocation) {}

  run(job: Job, control: JobControl): Promise<Finished> {
    const finished = this.queue.then(() => this.runNow(job, control));
    this.queue = finished.catch(() => {});
    return finished;
  }

  private async runNow(job: Job, { fileName, timeoutMs, signal }: JobControl): Promise<Finished> {
    // The source is large, and a run that the cache serves never needs it.
    const { default: source } = await import("./main.ts?inline-worker");
    signal.throwIfAborted();
    clearTimeout(this.idleTimer);
    const message: Job & Setup = { ...job, clang: this.clang ?? installedClang() };
    this.thread ??= this.start(source);
    this.thread.post(message);
    const fail = (failure: unknown): void => this.settle?.({ failure });
    const abort = (): void => fail(signal.reason);
    signal.addEventListener("abort", abort);
    // This timer is also what keeps Node alive during the job.
    const deadline = setTimeout(
      () => fail(fileError(fileName, `compiling took longer than the limit of ${timeoutMs / 1000} s`)),
      timeoutMs,
    );
    const reply = await new Promise<Reply>((resolve) => {
      this.settle = resolve;
    });
    clearTimeout(deadline);
    signal.removeEventListener("abort", abort);

    if ("failure" in reply) {
      this.stop();
      throw reply.failure;
    }
    this.idleTimer = setTimeout(() => this.stop(), IDLE_MS);
    this.idleTimer.unref?.();
    if ("log" in reply) throw new CompileError(reply.log, reply.diagnostics);
    return reply.finished;
  }

  private start(source: string): Thread {
    // A thread that was stopped may still have a reply on its way.
    const settle = (reply: Reply): void => {
      if (this.thread === thread) this.settle?.(reply);
    };
    const thread: Thread = startThread(source, {
      name: "hipts compiler",
      stackMiB: STACK_MIB,
      message: settle,
      died: (reason) => settle({ failure: new Error(`The compiler's worker stopped: ${reason}`) }),
    });
    return thread;
  }

  private stop(): void {
    void this.thread?.terminate();
    this.thread = undefined;
  }
}
