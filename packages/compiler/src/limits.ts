import { CompileError } from "@hipts/core";

const MAX_SOURCE_MIB = 16;

export const DEFAULT_TIMEOUT_MS = 120_000;

/** Applies to the source and to each file that it includes. */
export function checkSourceSize(file: string, byteLength: number): void {
  if (byteLength <= MAX_SOURCE_MIB * 2 ** 20) return;
  const message = `the file has ${byteLength} bytes, and the limit is ${MAX_SOURCE_MIB} MiB. Upload large data as a buffer instead`;
  throw fileError(file, message);
}

/** An error about a file as a whole. */
export function fileError(file: string, message: string): CompileError {
  return new CompileError(`${file}: error: ${message}`, [
    { severity: "error", message, file, line: 0, column: 0 },
  ]);
}
