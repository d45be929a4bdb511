import { API_FUNCTION_NAMES } from "@hipts/core";
import { FOLDERS, memoryFiles } from "../clang/files.ts";
import { compileError } from "../diagnostics.ts";
import { fileError } from "../limits.ts";
import type { JobContext } from "../worker/protocol.ts";
import { PROGRAM_LAYOUT, RUNNER_IMPORTS } from "./layout.ts";

export interface LinkRequest {
  readonly objects: readonly { readonly fileName: string; readonly bytes: Uint8Array }[];
}

export interface HostModule {
  readonly wasm: Uint8Array<ArrayBuffer>;
  /** The end of the program's data, in whole pages. */
  readonly memoryBytes: number;
}

const LIBRARY_FOLDER = `${FOLDERS.sysroot}/lib/wasm32-wasip1`;
const LIBRARIES = [
  ...["c++", "c++abi", "c-printscan-long-double", "c"],
  ...["signal", "mman", "process-clocks", "getpid"].map((feature) => `wasi-emulated-${feature}`),
];
const EXPORTS = ["malloc", "chdir", "fwrite", "fflush", "stdout", "__stack_pointer"];
const IMPORT_LIST = "/imports";
const OUTPUT = "/program";

/** The start of the import of a shared memory. Its least number of pages follows. */
const MEMORY_IMPORT = "\x03env\x06memory\x02\x03";

function importedMemoryBytes(wasm: Uint8Array, text: string): number {
  let offset = text.indexOf(MEMORY_IMPORT) + MEMORY_IMPORT.length;
  let pages = 0;
  for (let shift = 0; ; shift += 7) {
    pages |= (wasm[offset] & 0x7f) << shift;
    if (wasm[offset++] < 0x80) return pages * 65536;
  }
}

function presentLinkErrors(stderr: string, { objects }: LinkRequest): string {
  const lines = stderr
    .replace(/\/objects\/(\d+)\.o/g, (_path, index) => objects[index].fileName)
    .replace(
      /^wasm-ld: error: (?:(.*): (?=undefined symbol))?/gm,
      (_all, file) => `${file ?? "link"}: error: `,
    )
    .trimEnd()
    .split("\n");
  const hint = stderr.includes("undefined symbol")
    ? ["Name every source file of the program. Libraries, and calls that start processes, are not supported."]
    : [];
  return [...new Set(lines), ...hint].join("\n");
}

export async function linkProgram(request: LinkRequest, { toolchain }: JobContext): Promise<HostModule> {
  const objects = Object.fromEntries(
    request.objects.map(({ bytes }, index) => [`/objects/${index}.o`, bytes]),
  );
  const { succeeded, stderr, outputs } = await toolchain.run(
    [
      ...["wasm-ld", "-o", OUTPUT, `${LIBRARY_FOLDER}/crt1-command.o`, ...Object.keys(objects)],
      ...[`-L${LIBRARY_FOLDER}`, ...LIBRARIES.map((library) => `-l${library}`)],
      `${FOLDERS.sysroot}/lib/wasm32-unknown-wasip1/libclang_rt.builtins.a`,
      ...[
        "--import-memory",
        "--shared-memory",
        "--no-check-features",
        `--max-memory=${PROGRAM_LAYOUT.maxBytes}`,
      ],
      ...[
        "--stack-first",
        "-z",
        `stack-size=${PROGRAM_LAYOUT.stackTop}`,
        "--export-table",
        "--growable-table",
      ],
      ...["--wrap=sbrk", "--wrap=pthread_create", `--allow-undefined-file=${IMPORT_LIST}`],
      ...["--strip-debug", "--keep-section=name", ...EXPORTS.map((name) => `--export=${name}`)],
    ],
    memoryFiles({ ...objects, [IMPORT_LIST]: [...API_FUNCTION_NAMES, ...RUNNER_IMPORTS].join("\n") }),
  );
  if (!succeeded) throw compileError(presentLinkErrors(stderr, request));
  const wasm = new Uint8Array(outputs[OUTPUT]);
  const text = new TextDecoder("latin1").decode(wasm);
  // The C library refers to `main` weakly, so the linker puts a trap in its place.
  if (/undefined_weak:(main|__main_argc_argv)/.test(text)) {
    throw fileError(
      request.objects[0].fileName,
      "the program has no main(), or one that takes a third parameter",
    );
  }
  return { wasm, memoryBytes: importedMemoryBytes(wasm, text) };
}
