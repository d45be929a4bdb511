export interface CompileOptions {
  /** The source's name in messages. Quoted includes are looked up beside it. */
  readonly fileName?: string;
  readonly defines?: Readonly<Record<string, string | number | boolean>>;
  readonly includeDirs?: readonly string[];
  /** Headers given as text, by the name that `#include` uses. */
  readonly headers?: Readonly<Record<string, string | Uint8Array>>;
  /** Name expressions to instantiate and look up, such as `gemm<32>`. */
  readonly instantiate?: readonly string[];
  /** The C++ standard, such as `c++20`. */
  readonly std?: string;
}

export interface Diagnostic {
  readonly severity: "error" | "warning" | "note";
  readonly message: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export interface Compilation {
  /** The code object, as `hipModuleLoadData` takes it. */
  readonly code: Uint8Array;
  /** The symbol for each of `instantiate`. */
  readonly loweredNames: Readonly<Record<string, string>>;
  /** Warnings, as text. */
  readonly log: string;
}

export interface Compiler {
  /** Rejects with a `CompileError` when the source is at fault, and with its reason when `signal` aborts. */
  compile(source: string | Uint8Array, options?: CompileOptions, signal?: AbortSignal): Promise<Compilation>;
  close(): Promise<void>;
}

/** The message is the compiler's log: file, line, source text and caret. */
export class CompileError extends Error {
  override readonly name = "CompileError";

  constructor(
    log: string,
    readonly diagnostics: readonly Diagnostic[],
  ) {
    super(log);
  }
}
