import { CompileError, type Diagnostic } from "@hipts/core";
import type { UnsupportedError } from "@hipts/kernel-ir";
import { DEFINES_FILE } from "./clang/defines.ts";
import { type FileSystem, FOLDERS } from "./clang/files.ts";

const DIAGNOSTIC_LINE = /^(?:(\S.*?):(\d+):(\d+): )?(?:fatal )?(error|warning|note): (.*)$/gm;

/** Headers that GPU programs often include and that hipts does not have. */
const MISSING_LIBRARIES: readonly (readonly [header: RegExp, what: string])[] = [
  [/^(cu|hip|roc)blas/, "BLAS libraries (cuBLAS, hipBLAS, rocBLAS) are"],
  [/^(cu|hip|roc)fft/, "FFT libraries (cuFFT, hipFFT, rocFFT) are"],
  [/^(cu|hip|roc)rand/, "random number libraries (cuRAND, hipRAND, rocRAND) are"],
  [/^(cu|hip|roc)(sparse|solver)/, "sparse and solver libraries are"],
  [/^thrust\//, "Thrust is"],
  [/^(cub|hipcub|rocprim)\//, "CUB, hipCUB and rocPRIM are"],
  [/^cuda\//, "libcu++ is"],
  [/^(mma\.h|rocwmma|cutlass\/|cute\/|ck\/)/, "matrix core libraries are"],
  [/^(cudnn|miopen|npp|nvjpeg|torch\/|ATen\/)/, "deep learning and imaging libraries are"],
  [/^(nccl|rccl|mpi\.h|omp\.h)/, "NCCL, RCCL, MPI and OpenMP are"],
  [/^(GL|GLFW|EGL|vulkan)\/|_interop\.h$/, "graphics interoperation is"],
];

/** Clang's complaints about a name of the texture and surface API. */
const TEXTURE_ERROR =
  /^(.*error: )(?=.*(?:undeclared identifier|template|unknown type name)).*?'(tex(?:[123]D|Cubemap)\w*|surf(?:[123]D|Cubemap)\w*|texture|surface|(?:cuda|hip)CreateChannelDesc\w*|CU(?:tex|surf)(?:Object|ref))'.*/gm;

/** Clang's messages as users should see them. */
export function presentLog(stderr: string): string {
  return stderr
    .replaceAll(`${FOLDERS.headers}/`, "")
    .replaceAll(DEFINES_FILE, "<defines>")
    .replace(
      /^(\d+ (warning|error)s?( and \d+ errors?)? generated|In file included from <built-in>).*\n/gm,
      "",
    )
    .replace(/'([^'\n]+)' file not found/g, (message, header: string) => {
      const what = MISSING_LIBRARIES.find(([pattern]) => pattern.test(header))?.[1];
      return what ? `${message}: ${what} not supported by hipts` : message;
    })
    .replace(TEXTURE_ERROR, "$1'$2': textures and surfaces are not supported by hipts")
    .replace(
      /use of undeclared identifier ('FE_(?:DOWNWARD|UPWARD|TOWARDZERO)').*/g,
      "$1: host rounding modes are not supported by hipts",
    )
    .trimEnd();
}

export function compileError(log: string): CompileError {
  const diagnostics = [...log.matchAll(DIAGNOSTIC_LINE)].map(
    ([, file = "", line = 0, column = 0, severity, message]): Diagnostic => ({
      severity: severity as Diagnostic["severity"],
      message,
      file,
      line: Number(line),
      column: Number(column),
    }),
  );
  return new CompileError(log, diagnostics);
}

/** Shows the error as Clang would, with its source line and a caret. */
export function describeUnsupported({ message, where }: UnsupportedError, files: FileSystem): string {
  const { file, line, column } = where;
  const bytes = files(file)?.bytes;
  if (line === 0) return `error: ${message}`;
  const heading = `${file}:${line}:${column}: error: ${message}`;
  const text = bytes && new TextDecoder().decode(bytes).split(/\r\n?|\n/)[line - 1];
  if (!text) return heading;
  // Clang counts columns in bytes.
  const before = new TextDecoder().decode(
    new TextEncoder().encode(text).subarray(0, Math.max(column - 1, 0)),
  );
  const gutter = String(line).padStart(5);
  return `${heading}\n${gutter} | ${text}\n${" ".repeat(gutter.length)} | ${before.replace(/[^\t]/gu, " ")}^`;
}
