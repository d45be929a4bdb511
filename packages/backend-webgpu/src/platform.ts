/** What differs between Node, where WebGPU is Dawn, and browsers. */
import { isNode } from "@hipts/threads";

// Not literals in `import()`, so that a page's bundler leaves these native modules alone.
const DAWN = "webgpu";
const FOREIGN_CALLS = "koffi";

const DAWN_OPTIONS = [
  // Our shaders check every index themselves, and do not count on zeroed workgroup memory.
  "enable-dawn-features=disable_robustness,disable_workgroup_init",
  "disable-dawn-features=timestamp_quantization",
];

export function environment(name: string): string | undefined {
  return globalThis.process?.env?.[name] || undefined;
}

/** Shows what Dawn and the driver print, and the WGSL that they refuse. */
export const isDebugging = environment("HIPTS_WEBGPU_DEBUG") !== undefined;

export interface Platform {
  readonly gpu: GPU;
  /** Runs `action` with the process's standard error shut, as Dawn and the drivers write warnings straight to it. */
  quietly<Result>(action: () => Result): Result;
}

const aloud: Platform["quietly"] = (action) => action();

/** Kept for good: the process hangs or aborts if Dawn's instance is collected. */
let dawn: Promise<Platform> | undefined;

/** Rejects with a phrase that says what is missing. */
export async function loadPlatform(): Promise<Platform> {
  if (isNode) dawn ??= loadDawn();
  if (dawn) return dawn;
  if (!navigator.gpu) throw new Error("this browser has no WebGPU, or the page is not a secure context");
  return { gpu: navigator.gpu, quietly: aloud };
}

async function loadDawn(): Promise<Platform> {
  const [{ create }, quietly] = await Promise.all([
    import(/* @vite-ignore */ /* webpackIgnore: true */ DAWN).catch((cause: Error) => {
      throw new Error(`the optional package "${DAWN}" did not load (${cause.message.split("\n")[0]})`);
    }) as Promise<typeof import("webgpu")>,
    isDebugging || process.platform === "win32" ? aloud : loadSilencer().catch(() => aloud),
  ]);
  return { gpu: quietly(() => create(DAWN_OPTIONS)), quietly };
}

async function loadSilencer(): Promise<Platform["quietly"]> {
  const { default: koffi }: { default: typeof import("koffi") } = await import(
    /* @vite-ignore */ /* webpackIgnore: true */ FOREIGN_CALLS
  );
  const library = koffi.load(process.platform === "darwin" ? "libSystem.dylib" : "libc.so.6");
  const [duplicate, replace, close] = ["dup(int)", "dup2(int, int)", "close(int)"].map((prototype) =>
    library.func(`int ${prototype}`),
  );
  const { openSync, closeSync } = process.getBuiltinModule("node:fs");
  return (action) => {
    const [original, sink] = [duplicate(2), openSync("/dev/null", "w")];
    replace(sink, 2);
    try {
      return action();
    } finally {
      replace(original, 2);
      close(original);
      closeSync(sink);
    }
  };
}

export function equalBytes(first: Uint8Array, second: Uint8Array): boolean {
  if (isNode) return Buffer.compare(first, second) === 0;
  for (let index = 0; index < first.length; index++) if (first[index] !== second[index]) return false;
  return true;
}

/** Memory that no other thread can reach. */
export type Unshared = Uint8Array<ArrayBuffer>;

export function isUnshared(bytes: Uint8Array): bytes is Unshared {
  return bytes.buffer[Symbol.toStringTag] !== "SharedArrayBuffer";
}

// Taken now, so that a test's fake timers do not stall its waits.
const { setTimeout } = globalThis;
export const { clearTimeout } = globalThis;
export const now: () => number = performance.now.bind(performance);

export type Timer = ReturnType<typeof setTimeout>;

/** A timer that does not keep Node alive. */
export function startTimer(milliseconds: number, action: () => void): Timer {
  const timer = setTimeout(action, milliseconds);
  return isNode ? timer.unref() : timer;
}
