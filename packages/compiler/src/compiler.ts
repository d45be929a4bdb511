import type { Compilation, Compiler } from "@hipts/core";
import { isNode } from "@hipts/threads";
import { dependencies } from "../package.json";
import { cacheKey, DiskCache, defaultCacheFolder } from "./cache.ts";
import { checkCompileArguments } from "./check-options.ts";
import { type FileTable, toBytes } from "./clang/files.ts";
import type { ClangLocation } from "./clang/location.ts";
import { checkSourceSize, DEFAULT_TIMEOUT_MS } from "./limits.ts";
import { ClangWorker } from "./worker/clang-worker.ts";
import type { KernelOptions, KernelRequest } from "./worker/kernels.ts";
import workerHash from "./worker/main.ts?inline-hash";
import type { Finished, JobName, JobRequest, JobResult } from "./worker/protocol.ts";

export interface CompilerSettings {
  /** The cache's folder, or false for none. Browsers have none. */
  readonly cacheDir?: string | false;
  /** How long one compilation may take. */
  readonly timeoutMs?: number;
  /** For a page whose bundler does not serve Clang's files by itself. */
  readonly clang?: ClangLocation;
}

/** Compilers share one worker, so that a test file that opens many GPUs loads Clang once. */
const sharedWorker = /* @__PURE__ */ new ClangWorker();

/** The worker holds our headers and passes, and the package pins its Clang. */
const COMPILER_VERSION = [workerHash, dependencies["@yowasp/clang"]];

export function createCompiler(settings: CompilerSettings = {}): ClangCompiler {
  return new ClangCompiler(settings);
}

export class ClangCompiler implements Compiler {
  private readonly worker: ClangWorker;
  private readonly cache?: DiskCache;
  private readonly timeoutMs: number;
  private readonly closing = new AbortController();

  constructor({ cacheDir, timeoutMs = DEFAULT_TIMEOUT_MS, clang }: CompilerSettings) {
    this.worker = clang ? new ClangWorker(clang) : sharedWorker;
    this.cache = isNode && cacheDir !== false ? new DiskCache(cacheDir ?? defaultCacheFolder()) : undefined;
    // Timers take a 32-bit delay, and fire at once for more.
    this.timeoutMs = Math.min(timeoutMs, 2 ** 31 - 1);
  }

  async compile(
    source: string | Uint8Array,
    options: KernelOptions = {},
    signal?: AbortSignal,
  ): Promise<Compilation> {
    const request = kernelRequest(source, options);
    return this.run("kernels", request, request.options.fileName, signal);
  }

  /** Gives a job's result from the cache, or else from the worker. */
  async run<Name extends JobName>(
    name: Name,
    request: JobRequest<Name>,
    fileName: string,
    cancel?: AbortSignal,
  ): Promise<JobResult<Name>> {
    const { cache, timeoutMs } = this;
    const signal = cancel ? AbortSignal.any([this.closing.signal, cancel]) : this.closing.signal;
    signal.throwIfAborted();
    const folder = isNode ? process.cwd() : undefined;
    const compute = (): Promise<Finished> =>
      this.worker.run({ name, request, folder }, { fileName, timeoutMs, signal });
    if (!cache || folder === undefined) return (await compute()).result as JobResult<Name>;

    const key = cacheKey([COMPILER_VERSION, name, request]);
    const cached = await cache.read(key, folder);
    if (cached !== undefined) return cached as JobResult<Name>;
    const finished = await compute();
    await cache.write(key, finished);
    return finished.result as JobResult<Name>;
  }

  /** Rejects the compilations that are under way. */
  async close(): Promise<void> {
    this.closing.abort(new Error("The compiler is closed."));
  }
}

/** Checks and copies what the user gave. */
export function kernelRequest(source: string | Uint8Array, options: KernelOptions): KernelRequest {
  checkCompileArguments(source, options);
  const fileName = clangPath(options.fileName || "kernel.hip");
  const request = {
    source: copySource(fileName, source),
    options: {
      ...options,
      fileName,
      includeDirs: options.includeDirs?.map(clangPath),
      headers: copyHeaders(options.headers ?? {}),
    },
  };
  return structuredClone(request);
}

function copySource(name: string, contents: string | Uint8Array): Uint8Array {
  const bytes = toBytes(contents);
  checkSourceSize(name, bytes.length);
  // A Node `Buffer` may be a view of a much larger pool.
  return new Uint8Array(bytes);
}

function copyHeaders(headers: FileTable): FileTable {
  return Object.fromEntries(Object.entries(headers).map(([name, text]) => [name, copySource(name, text)]));
}

/** Clang knows only forward slashes, and reads a leading `-` as a flag and a leading `@` as a file of flags. */
function clangPath(path: string): string {
  const portable = isNode && process.platform === "win32" ? path.replaceAll("\\", "/") : path;
  return /^[-@]/.test(portable) ? `./${portable}` : portable;
}
