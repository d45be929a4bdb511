/**
 * Runs the LLVM tools of `@yowasp/clang`, which are one WASI program. That package's own runner wants every
 * file up front and ignores `..` in paths, so the program is run on our file system instead.
 */
import { ConsoleStdout, File, OpenFile, WASI } from "@bjorn3/browser_wasi_shim";
import { isNode } from "@hipts/threads";
import { parseTar } from "nanotar";
import { compileProgram } from "./engine.ts";
import { type FileSystem, FOLDERS, memoryFiles, mountFiles, toBytes } from "./files.ts";
import type { ClangLocation } from "./location.ts";
import { WasiRoot } from "./wasi-root.ts";

export interface ToolResult {
  readonly succeeded: boolean;
  readonly stdout: string;
  readonly stderr: string;
  /** The files that the tool wrote, by absolute path. */
  readonly outputs: Readonly<Record<string, Uint8Array>>;
}

export class Toolchain {
  private readonly sysroot: FileSystem;

  static async load(location: ClangLocation): Promise<Toolchain> {
    const [program, sysroot] = await Promise.all([
      readResource(location.program).then(compileProgram),
      readResource(location.sysroot),
    ]);
    return new Toolchain(program, sysroot);
  }

  private constructor(
    private readonly program: WebAssembly.Module,
    sysrootArchive: Uint8Array,
  ) {
    const files = parseTar(sysrootArchive).filter((entry) => entry.type === "file");
    this.sysroot = memoryFiles(Object.fromEntries(files.map(({ name, data }) => [name, data ?? ""])));
  }

  /** `command` starts with `clang` or `wasm-ld`. Each run has a fresh instance, so a crash harms no other. */
  async run(command: readonly string[], files: FileSystem): Promise<ToolResult> {
    const root = new WasiRoot(mountFiles({ [FOLDERS.sysroot]: this.sysroot }, files));
    const [stdout, stderr] = [new TextOutput(), new TextOutput()];
    const system = new WASI(["llvm", ...command], [], [new OpenFile(new File([])), stdout, stderr, root], {
      debug: false,
    });
    countArgumentsInBytes(system);
    const instance = await WebAssembly.instantiate(this.program, {
      wasi_snapshot_preview1: system.wasiImport,
    });
    let succeeded = false;
    try {
      succeeded = system.start(instance as unknown as Parameters<WASI["start"]>[0]) === 0;
    } catch (crash) {
      // A failed assertion is a trap, and too deep a recursion is a RangeError.
      if (!(crash instanceof WebAssembly.RuntimeError || crash instanceof RangeError)) throw crash;
      stderr.text += `error: ${command[0]} crashed: ${String(crash)}\n`;
    }
    return { succeeded, stdout: stdout.text, stderr: stderr.text, outputs: root.outputs() };
  }
}

async function readResource(place: string): Promise<Uint8Array<ArrayBuffer>> {
  if (isNode) return process.getBuiltinModule("node:fs").readFileSync(place);
  const response = await fetch(place);
  // Development servers answer an unknown path with the index page.
  if (!response.ok || response.headers.get("content-type")?.startsWith("text/html")) {
    throw new Error(
      `Clang is not at ${place}. Serve the files of @yowasp/clang, and give their URLs as createCompiler({ clang }).`,
    );
  }
  return new Uint8Array(await response.arrayBuffer());
}

class TextOutput extends ConsoleStdout {
  text = "";

  constructor() {
    const decoder = new TextDecoder();
    super((bytes) => {
      this.text += decoder.decode(bytes, { stream: true });
    });
  }
}

/** The shim sizes the arguments' buffer in UTF-16 units, which is too small for a path with accents. */
function countArgumentsInBytes(system: WASI): void {
  system.wasiImport.args_sizes_get = (countAddress: number, sizeAddress: number): number => {
    const memory = new DataView(system.inst.exports.memory.buffer);
    memory.setUint32(countAddress, system.args.length, true);
    memory.setUint32(sizeAddress, toBytes(system.args.join(" ")).length + 1, true);
    return 0;
  };
}
