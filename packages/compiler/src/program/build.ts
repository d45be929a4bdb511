import { toBytes } from "../clang/files.ts";
import type { DeviceOptions } from "../clang/flags.ts";
import { installedClang } from "../clang/location.ts";
import { type CompilerSettings, createCompiler, kernelRequest } from "../compiler.ts";
import { dialectDefines } from "../prelude.ts";
import type { KernelOptions } from "../worker/kernels.ts";
import type { HostModule } from "./link.ts";

export interface ProgramSource {
  readonly fileName: string;
  readonly text: string | Uint8Array;
}

export type ProgramOptions = Omit<DeviceOptions, "dataModel" | "isC"> & Pick<KernelOptions, "headers">;

/** A whole program, ready to run. */
export interface Program extends HostModule {
  /** The kernels of each source file, or null where it has none. */
  readonly codeObjects: readonly (Uint8Array | null)[];
}

const NAMES_GPU = /__(global|device|host)__|<<<|#\s*include\s*[<"](hip\/|cuda)/;

/**
 * Compiles and links a program's host side, and compiles its kernels. Rejects with a `CompileError` when the
 * sources are at fault. Each file's result is cached.
 */
export async function buildProgram(
  sources: readonly ProgramSource[],
  options: ProgramOptions = {},
  settings: CompilerSettings = {},
): Promise<Program> {
  const texts = Object.fromEntries(sources.map(({ fileName, text }) => [fileName, text]));
  const defines = { ...dialectDefines(texts), ...options.defines };
  const requests = sources.map(({ fileName, text }) => {
    // Many GPU sources are named .cpp or even .c, so only their text tells.
    const isC = fileName.endsWith(".c") && !NAMES_GPU.test(new TextDecoder().decode(toBytes(text)));
    const std = /\+\+/.test(options.std ?? "") === isC ? undefined : options.std;
    const request = kernelRequest(text, { ...options, fileName, defines, std, dataModel: "ILP32" });
    return { ...request, options: { ...request.options, isC } };
  });
  // A compiler that is given Clang's place has a worker of its own, so the two passes run side by side.
  const host = createCompiler({ clang: installedClang(), ...settings });
  const device = createCompiler(settings);

  const linking = Promise.all(
    requests.map(async (request, index) => {
      const { fileName } = request.options;
      const hostRequest = { ...request, options: { ...request.options, optimize: undefined }, index };
      return { fileName, bytes: await host.run("programHost", hostRequest, fileName) };
    }),
  ).then((objects) => host.run("programLink", { objects }, objects[0].fileName));
  const compiling = Promise.all(
    requests.map(async (request) =>
      request.options.isC
        ? null
        : (await device.run("programDevice", request, request.options.fileName)).code,
    ),
  );
  // When both fail, the host's message wins, whichever came first.
  compiling.catch(() => {});
  try {
    return { ...(await linking), codeObjects: await compiling };
  } finally {
    await Promise.all([host.close(), device.close()]);
  }
}
