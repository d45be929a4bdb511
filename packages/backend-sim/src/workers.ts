import type { Region } from "@hipts/runtime";
import type { Report } from "./messages.ts";

export interface WorkerEvents {
  report(report: Report): void;
  /** A queue has got as far as somebody waits for. */
  progress(): void;
  died(reason: string): void;
}

/** The threads that run commands, and how bytes get to them: in shared memory, or else as copies. */
export interface Workers {
  /** How many there can be. */
  readonly limit: number;
  /** The main thread has written a structure of `layout.ts` or `kernel-abi.ts`. */
  publish(address: number, size: number): void;
  /** The command at `command` is published, and brings its queue's count to `count`. */
  submit(slot: number, count: number, command: number): void;
  /** Hands on the reports of all commands that count as completed. */
  deliverReports(): void;
  /** Called now and then while there is work. */
  scale(): void;
  /** A launch is large enough to share, though it may be over before `scale` sees it. */
  expectLargeLaunch(): void;
  addHostRegion(region: Region): void;
  removeHostRegion(region: Region): void;
  hostView(address: number, size: number): Uint8Array;
  write(address: number, bytes: Uint8Array): void;
  read(address: number, into: Uint8Array): undefined | Promise<void>;
  close(): Promise<void>;
}
