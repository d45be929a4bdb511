/** The addon trusts its caller: an address that is wrong crashes the process. */
interface Addon {
  /** Throws the loader's message. */
  openLibrary(path: string): number;
  /** 0 if there is none. */
  findSymbol(library: number, name: string): number;
  /** The file that a symbol was loaded from. */
  pathOf(symbol: number): string;
  /** Returns the low 32 bits of the result, and leaves all of it in the frame's first word. */
  call(frame: number): number;
  /** Makes the calls in turn on a new thread, and reports the last one's result. */
  callOnThread(frames: number, count: number, done: (status: number) => void): void;
  addressOf(bytes: Uint8Array): number;
  view(address: number, byteLength: number): ArrayBuffer;
  detach(buffer: ArrayBufferLike): void;
  readText(address: number): string;
  /** Returns the `userData` for `runAndWait` or `runLater`. `finish` may be called once. */
  createCallback(callback: (finish: () => void) => void, keepsProcessAlive: boolean): number;
  releaseCallback(id: number): void;
  /** Keeps what C code prints for `takeOutput`, or stops doing so. */
  divertOutput(diverted: boolean): void;
  takeOutput(): string;
  /** A `hipHostFn_t` that returns when the callback has called `finish`. */
  readonly runAndWait: number;
  /** A `hipHostFn_t` that returns at once. */
  readonly runLater: number;
}

let loaded: Addon | undefined;

function load(): Addon {
  if (globalThis.process?.platform !== "linux" || process.arch !== "x64")
    throw new Error("it needs Node on Linux x64");
  const { existsSync, readFileSync } = process.getBuiltinModule("node:fs");
  const { dirname, join } = process.getBuiltinModule("node:path");
  const here = process.getBuiltinModule("node:url").fileURLToPath(import.meta.url);
  // This file is one folder deep in a bundle, and two deep as source.
  const folder = join(dirname(here), here.endsWith(".ts") ? "../../prebuilds" : "../prebuilds");
  const failure = join(folder, "failure.txt");
  if (existsSync(failure)) throw new Error(`its addon could not be built: ${readFileSync(failure, "utf8")}`);
  try {
    return process.getBuiltinModule("node:module").createRequire(here)(join(folder, "linux-x64.node"));
  } catch (cause) {
    throw new Error(`its addon cannot be loaded: ${(cause as Error).message.split("\n")[0]}`, { cause });
  }
}

export function addon(): Addon {
  loaded ??= load();
  return loaded;
}
