/**
 * The structures in Wasm memory through which the main thread and the workers talk. None is in the address
 * table, so no kernel can reach them. Fields are indices of 32-bit words. Words that different threads write
 * often are on different cache lines.
 */
import { GRANULE_SHIFT, PAGE_SHIFT } from "./kernel-abi.ts";

export const PAGE_BYTES = 1 << PAGE_SHIFT;
export const LINE_BYTES = 64;
export const MAX_QUEUES = 16384;

const CONTROL_WORD = PAGE_BYTES / 4;

export const CONTROL = {
  /** Changes whenever there is new work to pick up. Idle workers watch it. */
  signal: CONTROL_WORD,
  spinning: CONTROL_WORD + 16,
  /** Workers that have started and are not asleep. */
  awake: CONTROL_WORD + 17,
  /** Workers that sleep with no timeout. */
  dormant: CONTROL_WORD + 32,
  pages: CONTROL_WORD + 33,
  /** How many queue slots have ever been used. */
  queues: CONTROL_WORD + 34,
  /** Changes when code is unloaded. */
  unloads: CONTROL_WORD + 35,
  /** 1 while a message that wakes the main thread is on its way. */
  doorbell: CONTROL_WORD + 48,
  reportLock: CONTROL_WORD + 49,
  reportsWritten: CONTROL_WORD + 50,
  reportsRead: CONTROL_WORD + 51,
  /** One bit for each queue with unfinished commands. */
  pending: CONTROL_WORD + 64,
} as const;

/** A ring of bytes that carries the workers' reports as lines of JSON. */
export const REPORTS = 2 * PAGE_BYTES;
export const REPORT_BYTES = PAGE_BYTES;
export const ADDRESS_TABLE = REPORTS + REPORT_BYTES;
const QUEUES = ADDRESS_TABLE + 4 * 2 ** (32 - PAGE_SHIFT);

/** The counts wrap around, and carry on when a slot is used again. */
export const QUEUE = {
  submitted: 0,
  /** The value of `completed` at which to wake the main thread. */
  wakeAt: 1,
  completed: 16,
  /** 1 while all workers are wanted, so that the main thread leaves them its core. */
  wide: 17,
  state: 32,
  /** The address of the first unfinished command. */
  cursor: 33,
  /** 64 bits: the first piece of that command that nobody has claimed. */
  nextPiece: 34,
  nextScratchSlot: 36,
  faulted: 37,
  words: 48,
} as const;

export const FIRST_ADDRESS = QUEUES + MAX_QUEUES * QUEUE.words * 4;

export function queueWord(slot: number): number {
  return QUEUES / 4 + slot * QUEUE.words;
}

export const COMMAND_KIND = { jump: 0, launch: 1, copy: 2, fill: 3, timestamp: 4 } as const;

/** Every command starts like this. A jump has only these, and does not count as a command. */
export const COMMAND = { kind: 0, next: 1 } as const;

/** The launch record of the kernel ABI follows at `record`. */
export const LAUNCH_COMMAND = {
  code: 2,
  codeId: 3,
  /** Slots of scratch memory: one for each worker, and then those for suspended blocks. */
  scratch: 4,
  scratchStride: 5,
  scratchSlots: 6,
  record: 8,
} as const;

/** `to` and `from` are each an address, a row pitch and a slice pitch. */
export const TRANSFER_COMMAND = {
  width: 2,
  height: 3,
  depth: 4,
  to: 5,
  from: 8,
  /** For a fill, four bytes of its pattern. */
  pattern: 8,
  overlaps: 11,
  words: 12,
} as const;

export const GRID_STATE_BYTES = 64;

export const TIMESTAMP_COMMAND = { milliseconds: 2, words: 4 } as const;

/** An emitted kernel, which a worker that cannot take messages compiles from here. `id` is 0 once unloaded. */
export const CODE = { id: 0, length: 1, suspends: 2, pointerBytes: 3, bytes: 4 } as const;

/** The address of the range that the address table has for `address`, or 0. */
export function findRange(words: Uint32Array, address: number): number {
  const entry = words[ADDRESS_TABLE / 4 + (address >>> PAGE_SHIFT)];
  return entry & 1 ? words[(entry >>> 2) + ((address & (PAGE_BYTES - 1)) >>> GRANULE_SHIFT)] : entry;
}

/** Tells the workers that a queue's commands, up to `count`, are ready. */
export function announce(control: Int32Array, slot: number, count: number): void {
  Atomics.store(control, queueWord(slot) + QUEUE.submitted, count);
  const word = CONTROL.pending + (slot >>> 5);
  const bit = 1 << slot;
  if (Atomics.load(control, word) & bit) return;
  Atomics.or(control, word, bit);
  Atomics.add(control, CONTROL.signal, 1);
  if (Atomics.load(control, CONTROL.spinning) === 0) Atomics.notify(control, CONTROL.signal, 1);
}
