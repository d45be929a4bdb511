/** What passes between the main thread and the workers other than through shared memory. */
import type { FaultCause } from "@hipts/runtime";
import type { Dimensions } from "./kernel-abi.ts";
import type { Changes } from "./mirror.ts";

export interface WorkerSetup {
  /** Absent where memory cannot be shared. The worker then makes its own, and takes `Step`s. */
  readonly memory?: WebAssembly.Memory;
  readonly index: number;
  readonly workerLimit: number;
  /** The main thread's `performance.timeOrigin`. */
  readonly timeOrigin: number;
}

export interface FaultReport {
  readonly slot: number;
  readonly codeId: number;
  readonly cause: FaultCause;
  readonly block: Dimensions;
  readonly thread?: number;
  readonly at?: number;
  /** Where a failed assertion says it is. */
  readonly assertion?: { readonly file: string; readonly line: number };
}

export interface PrintReport {
  readonly slot: number;
  /** How many of the queue's commands had completed. */
  readonly command: number;
  /** Sorting by this puts a launch's output in block order. */
  readonly block: number;
  readonly text: string;
}

export type Report = PrintReport | FaultReport;

export interface Patch {
  readonly address: number;
  readonly bytes: Uint8Array;
}

/** Without shared memory, the one worker takes these in order. */
export type Step =
  | { readonly op: "grow"; readonly pages: number }
  | { readonly op: "write"; readonly patch: Patch }
  | { readonly op: "read"; readonly address: number; readonly size: number }
  | { readonly op: "mirror"; readonly region: number; readonly address: number; readonly size: number }
  | { readonly op: "forget"; readonly region: number }
  | { readonly op: "hostWrite"; readonly region: number; readonly changes: Changes }
  | { readonly op: "run"; readonly slot: number; readonly count: number; readonly command: number };

export type Reply =
  | { readonly op: "report"; readonly report: Report }
  | { readonly op: "read"; readonly bytes: Uint8Array }
  | { readonly op: "deviceWrite"; readonly region: number; readonly changes: Changes }
  | { readonly op: "ran"; readonly patches: readonly Patch[] };
