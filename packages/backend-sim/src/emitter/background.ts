/**
 * Emits kernels on a worker, one at a time. All simulators of a process share it, because a new worker runs the
 * emitter unoptimised. This file holds a second copy of the emitter, so it is loaded only when it is needed.
 */
import { HipError } from "@hipts/core";
import { UnsupportedError } from "@hipts/kernel-ir";
import { startThread, type Thread } from "@hipts/threads";
import type { WasmKernel } from "../kernel-abi.ts";
import { clearInterval, setInterval } from "../platform.ts";
import workerSource from "./main.ts?inline-worker";
import type { EmitReply, EmitRequest } from "./messages.ts";

const IDLE_MILLISECONDS = 5000;

interface Job {
  readonly request: Required<EmitRequest>;
  finish(reply: EmitReply): void;
}

/** The first is running. */
const jobs: Job[] = [];
let worker: { readonly thread: Thread<EmitRequest>; lastCode?: Uint8Array } | undefined;
/** Keeps Node alive while there are jobs, and ends the worker once there have been none for a while. */
let timer: ReturnType<typeof setInterval> | undefined;

/** Rejects with an `UnsupportedError` or a `HipError`. An abort ends the work at once. */
export function emitInBackground(request: Required<EmitRequest>, signal: AbortSignal): Promise<WasmKernel> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const cancel = (): void => {
      if (jobs[0] === job) stopWorker();
      finish(job, { message: "the gpu was closed" });
    };
    const job: Job = {
      request,
      finish(reply): void {
        signal.removeEventListener("abort", cancel);
        if ("bytes" in reply) resolve(reply);
        else if (reply.where) reject(new UnsupportedError(reply.message, reply.where));
        else {
          const detail = `the simulator could not translate a kernel: ${reply.message}`;
          reject(new HipError("hipErrorLaunchFailure", { detail }));
        }
      },
    };
    signal.addEventListener("abort", cancel);
    if (jobs.push(job) === 1) runFirst();
  });
}

function finish(job: Job, reply: EmitReply): void {
  const index = jobs.indexOf(job);
  jobs.splice(index, 1);
  job.finish(reply);
  if (index === 0) runFirst();
}

function runFirst(): void {
  clearInterval(timer);
  timer = setInterval(() => {
    if (jobs.length > 0) return;
    clearInterval(timer);
    stopWorker();
  }, IDLE_MILLISECONDS);
  if (jobs.length === 0) {
    timer.unref?.();
    return;
  }
  worker ??= { thread: startEmitter() };
  const { code, ...request } = jobs[0].request;
  worker.thread.post(code === worker.lastCode ? request : { code, ...request });
  worker.lastCode = code;
}

function startEmitter(): Thread<EmitRequest> {
  const thread: Thread<EmitRequest> = startThread(workerSource, {
    name: "hipts emitter",
    message(reply: EmitReply): void {
      if (worker?.thread === thread) finish(jobs[0], reply);
    },
    died(reason): void {
      if (worker?.thread !== thread) return;
      stopWorker();
      if (jobs.length > 0) finish(jobs[0], { message: `its worker died (${reason})` });
    },
  });
  return thread;
}

function stopWorker(): void {
  void worker?.thread.terminate();
  worker = undefined;
}
