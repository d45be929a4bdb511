/** What differs between Node and browsers. */
import { isNode, startThread, type Thread, type ThreadOptions } from "@hipts/threads";
import type { Step, WorkerSetup } from "./messages.ts";
import workerSource from "./worker/main.ts?inline-worker";

export type SimThread = Thread<WorkerSetup | readonly Step[]>;

export function hasThreads(): boolean {
  return isNode || typeof Worker === "function";
}

export function canShareMemory(): boolean {
  return typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false;
}

export function coreCount(): number {
  return isNode ? process.getBuiltinModule("node:os").availableParallelism() : navigator.hardwareConcurrency;
}

/** Kernels mark their rare branches, which V8 follows unasked from 13.7 on. The flag changes nothing else. */
export function enableBranchHints(): void {
  if (!isNode || Number.parseFloat(process.versions.v8) >= 13.7) return;
  process.getBuiltinModule("node:v8").setFlagsFromString("--experimental-wasm-branch-hinting");
}

export function startWorker<Message>(
  setup: Omit<WorkerSetup, "timeOrigin">,
  events: Pick<ThreadOptions<Message>, "message" | "died">,
): SimThread {
  const thread: SimThread = startThread(workerSource, { name: "hipts simulator", ...events });
  thread.post({ ...setup, timeOrigin: performance.timeOrigin });
  return thread;
}

/** Below this, making a `Buffer` costs more than it saves. */
const LARGE_COPY_BYTES = 4096;
/** Where the C library puts a large array in its page. */
const MALLOC_OFFSET = 16;

/**
 * `set` copies shared memory word by word, or byte by byte if the sides are aligned differently, which takes up to
 * five times as long as `memcpy`. Node's `fill` calls `memcpy`. But on AMD's processors that is the slow one, by
 * three times, when the target lies just ahead of the source within a 4 KiB page.
 */
export function copyBytes(to: Uint8Array, from: Uint8Array): void {
  if (!isNode || from.length < LARGE_COPY_BYTES || (isShared(to) && isShared(from))) {
    to.set(from);
    return;
  }
  const lead = (pageOffset(to) - pageOffset(from)) & 4095;
  if (lead > 0 && lead <= 512 && lead % 8 === 0) to.set(from);
  else Buffer.from(to.buffer, to.byteOffset, to.length).fill(from);
}

function isShared({ buffer }: Uint8Array): boolean {
  return buffer instanceof SharedArrayBuffer;
}

function pageOffset(bytes: Uint8Array): number {
  return bytes.byteOffset + (isShared(bytes) ? 0 : MALLOC_OFFSET);
}

// Taken now, so that a test's fake timers do not stall its waits.
export const { setInterval, clearInterval } = globalThis;
const { setImmediate } = globalThis;
export const now: () => number = performance.now.bind(performance);

/** Resolves after the event loop has had a turn. */
export function nextTurn(): Promise<unknown> {
  return new Promise((resolve) => {
    if (isNode) return void setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}
