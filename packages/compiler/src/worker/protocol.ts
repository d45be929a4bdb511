/** What passes between `ClangWorker` and the worker's own code. */
import type { Diagnostic } from "@hipts/core";
import type { FileEntry, FileSystem } from "../clang/files.ts";
import type { ClangLocation } from "../clang/location.ts";
import type { Toolchain } from "../clang/toolchain.ts";
import type { jobs } from "./jobs.ts";

/** Every path that a job asked the disk for, with those that led nowhere. */
export type DiskReads = ReadonlyMap<string, FileEntry | undefined>;

export interface JobContext {
  readonly toolchain: Toolchain;
  /** The headers that come with hipts. */
  readonly include: FileSystem;
  /** Empty in a browser. */
  readonly disk: FileSystem;
  /** Grows as `disk` is used. */
  readonly diskReads: DiskReads;
}

export type JobName = keyof typeof jobs;
export type JobRequest<Name extends JobName> = Parameters<(typeof jobs)[Name]>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;

/** Comes with every job, and counts for the first. Jobs come one at a time. */
export interface Setup {
  readonly clang: ClangLocation;
}

export interface Job {
  readonly name: JobName;
  readonly request: unknown;
  /** Where relative paths start. Absent if there is no disk. */
  readonly folder?: string;
}

export interface Finished {
  readonly result: unknown;
  readonly diskReads: DiskReads;
}

/** Errors lose their class between threads, so a `CompileError` travels as its parts. */
export type Reply =
  | { readonly finished: Finished }
  | { readonly log: string; readonly diagnostics: readonly Diagnostic[] }
  | { readonly failure: unknown };
