/**
 * How the program's thread talks to the thread that owns the runtime. The program writes a call into a shared
 * mailbox and waits. Both sides spin briefly before they sleep, because a wake-up costs forty calls.
 *
 * While the program waits, the answer may be a task: a host callback to run, or kernel output to print. It
 * does that, and then calls `resume` to go on waiting.
 */

/** Indices of 32-bit words. What the two sides hand over in one step shares a cache line. */
export const WORD = {
  state: 0,
  /** The index of the function called, and then the result. */
  value: 1,
  /** The size of the memory, so that the program learns of growth at once. */
  pages: 2,
  /** The first argument. A 64-bit one takes two words, and a float its bits. */
  arguments: 3,
  /** 1 while the runtime's thread needs a message to notice a call. */
  serverAsleep: 48,
  programAsleep: 64,
  /** 1 while there are tasks. */
  tasks: 80,
  /** How many launches the program has posted, ever. They are served in order, before any later call. */
  posted: 96,
  /** Nobody writes this, so waiting on it is a pause. */
  idle: 112,
  /** A ring of posted launches. */
  slots: 128,
} as const;

export const POSTED_LAUNCH = {
  kernel: 0,
  grid: 1,
  block: 4,
  sharedBytes: 7,
  stream: 8,
  arguments: 9,
  words: 80,
} as const;

export const SLOT_COUNT = 1024;

export function slotOf(count: number): number {
  return WORD.slots + (count & (SLOT_COUNT - 1)) * POSTED_LAUNCH.words;
}

export const STATE = {
  called: 1,
  returned: 2,
  /** As `returned`, with an error that the program ought to look at. */
  failed: 3,
  /** Run the function at `value` in the table, with the three arguments. */
  callback: 4,
  /** Print `value` bytes, from the address in the first argument. */
  print: 5,
} as const;

export const SPIN_MILLISECONDS = 0.05;

/** The runner's own calls. Their indices come before those of the API table's functions. */
export const SERVICES = [
  "resume",
  "serveTasks",
  "finish",
  "ignoredFailure",
  "lendMemory",
  "write",
  "parameterLayout",
  "catchUp",
  "functionTable",
  "__hipRegisterFatBinary",
  "__hipRegisterFunction",
  "__hipRegisterVar",
  "__hipRegisterManagedVar",
] as const;

export type Service = (typeof SERVICES)[number];

export type WasmType = "i32" | "i64" | "f32";

export interface BridgedFunction {
  readonly name: string;
  readonly index: number;
  readonly parameters: readonly WasmType[];
  readonly hasResult: boolean;
}

export interface Setup {
  readonly wasm: Uint8Array<ArrayBuffer>;
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly mailbox: Int32Array;
  readonly functions: readonly BridgedFunction[];
  /** Whether the program can ask for the address of any of `functions`. */
  readonly takesAddresses: boolean;
  readonly stack: { readonly limit: number; readonly top: number };
  readonly spins: boolean;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly folder: string;
  /** Whether standard output and standard error go to the `write` service. */
  readonly capturesOutput: boolean;
}

export interface Ending {
  readonly exitCode: number;
  /** Why the program was stopped, if it did not exit by itself. */
  readonly crash?: string;
  /** The pointer that it must not have used. */
  readonly address?: number;
}

/** From the program's thread: null to say that a call is waiting. */
export type Message = Ending | null;
