/** `hipts run --backend rocm`: the vendor's compiler builds the program, and it runs natively. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { constants as osConstants, tmpdir } from "node:os";
import { delimiter, join, parse } from "node:path";
import type { ProgramSource } from "@hipts/compiler";

export interface VendorRun {
  readonly sources: readonly ProgramSource[];
  readonly includeDirs: readonly string[];
  /** As `NAME` or `NAME=VALUE`. */
  readonly defines: readonly string[];
  readonly std?: string;
  readonly args: readonly string[];
}

/** The libraries that neither compiler links by itself, by the header that needs each. */
const LIBRARIES = { "hiprtc.h": "-lhiprtc", "nvrtc.h": "-lnvrtc", "<cuda.h>": "-lcuda" };

function findTool(name: string, homes: readonly (string | undefined)[]): string | undefined {
  const folders = [
    ...(process.env.PATH ?? "").split(delimiter),
    ...homes.map((home) => home && join(home, "bin")),
  ];
  return folders
    .flatMap((folder) => (folder ? join(folder, name) : []))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/** A machine can have both compilers, so the card decides. Each needs telling that every file is its kind. */
function findCompiler(): [path: string, ...flags: string[]] {
  const { ROCM_PATH, HIP_PATH, CUDA_PATH, CUDA_HOME } = process.env;
  const hipcc = findTool("hipcc", [ROCM_PATH, HIP_PATH, "/opt/rocm"]);
  const nvcc = findTool("nvcc", [CUDA_PATH, CUDA_HOME, "/usr/local/cuda"]);
  const hasOnlyNvidiaCard = existsSync("/dev/nvidiactl") && !existsSync("/dev/kfd");
  if (nvcc && (hasOnlyNvidiaCard || !hipcc)) return [nvcc, "-arch=native", "-x", "cu"];
  if (hipcc) return [hipcc, "-x", "hip"];
  throw new Error(
    "--backend rocm needs the vendor's compiler, and neither hipcc nor nvcc is on PATH, in /opt/rocm or in /usr/local/cuda. Install ROCm or the CUDA toolkit, or use --backend sim.",
  );
}

/** Resolves to the exit code, as a shell gives it. */
async function execute(command: string, args: readonly string[]): Promise<number> {
  const child = spawn(command, args, { stdio: "inherit" });
  // Passing signals on, instead of dying of them, lets the temporary folder be removed.
  const forward = (signal: NodeJS.Signals): void => void child.kill(signal);
  process.on("SIGINT", forward).on("SIGTERM", forward);
  try {
    const [code, signal] = await once(child, "exit");
    return code ?? 128 + osConstants.signals[signal as NodeJS.Signals];
  } finally {
    process.off("SIGINT", forward).off("SIGTERM", forward);
  }
}

export async function runWithVendor({
  sources,
  includeDirs,
  defines,
  std,
  args,
}: VendorRun): Promise<number> {
  const [compiler, ...languageFlags] = findCompiler();
  const files = sources.map(({ fileName }) => fileName);
  const libraries = Object.entries(LIBRARIES)
    .filter(([header]) => sources.some(({ text }) => Buffer.from(text).includes(header)))
    .map(([, flag]) => flag);
  const folder = await mkdtemp(join(tmpdir(), "hipts-"));
  const program = join(folder, parse(files[0]).name);
  try {
    const status = await execute(compiler, [
      ...["-O2", `-std=${std ?? "c++17"}`, "-o", program],
      ...includeDirs.map((path) => `-I${path}`),
      ...defines.map((define) => `-D${define}`),
      ...languageFlags,
      ...files,
      ...libraries,
    ]);
    return status || (await execute(program, args));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
