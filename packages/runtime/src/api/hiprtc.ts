import { type Compilation, CompileError, type Compiler, HipError } from "@hipts/core";
import { fail } from "../errors.ts";
import { HandleTable, newHandle } from "../handles.ts";
import { parseCompileFlags } from "../modules/compile-flags.ts";
import type { Functions } from "./functions.ts";

interface Program {
  readonly handle: number;
  readonly source: string;
  readonly fileName: string;
  readonly headers: Record<string, string>;
  readonly nameExpressions: Set<string>;
  log: string;
  compilation?: Compilation;
}

async function compile(
  compiler: Compiler | undefined,
  program: Program,
  flags: readonly string[],
): Promise<void> {
  if (!compiler) fail("HIPRTC_ERROR_INTERNAL_ERROR", "this gpu has no compiler", "Pass one to open().");
  const { options, unknown } = parseCompileFlags(flags);
  const { source, fileName, headers, nameExpressions } = program;
  program.compilation = undefined;
  try {
    if (unknown.length > 0) throw new CompileError(`error: unsupported option: ${unknown.join(" ")}\n`, []);
    program.compilation = await compiler.compile(source, {
      ...options,
      fileName,
      headers,
      instantiate: [...nameExpressions],
    });
    program.log = program.compilation.log;
  } catch (cause) {
    if (!(cause instanceof CompileError)) throw cause;
    program.log = cause.message;
    const detail = `${fileName} does not compile`;
    throw new HipError("HIPRTC_ERROR_COMPILATION", { detail, hint: `The log is:\n${program.log}`, cause });
  }
}

export function hiprtcFunctions(compiler: Compiler | undefined): Functions {
  const programs = new HandleTable<Program>("program", "HIPRTC_ERROR_INVALID_PROGRAM");

  function codeOf(handle: number): Uint8Array {
    const { compilation } = programs.get(handle);
    return compilation?.code ?? fail("HIPRTC_ERROR_INVALID_PROGRAM", "the program has not been compiled");
  }

  return {
    hiprtcVersion: () => ({ major: 9, minor: 0 }),
    hiprtcCreateProgram(source, name, _count, texts, includeNames) {
      const headers = Object.fromEntries(
        includeNames.map((includeName, index) => [includeName, texts[index]]),
      );
      const fileName = name || "default_program";
      return programs.add({
        handle: newHandle(),
        source,
        fileName,
        headers,
        nameExpressions: new Set(),
        log: "",
      });
    },
    hiprtcDestroyProgram: (handle) => programs.delete(programs.get(handle)),
    hiprtcAddNameExpression(handle, expression) {
      const program = programs.get(handle);
      if (!expression) fail("HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID", "the name expression is empty");
      if (program.compilation)
        fail("HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION", "the program is compiled");
      program.nameExpressions.add(expression);
    },
    hiprtcCompileProgram: (handle, _count, flags) => compile(compiler, programs.get(handle), flags),
    hiprtcGetLoweredName(handle, expression) {
      const { compilation, nameExpressions } = programs.get(handle);
      const squeezed = (text: string): string => text.replace(/\s/g, "");
      const added = [...nameExpressions].find((other) => squeezed(other) === squeezed(expression));
      if (!added)
        fail("HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID", `"${expression}" was not added to the program`);
      if (!compilation)
        fail("HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION", "the program has not been compiled");
      return compilation.loweredNames[added];
    },
    hiprtcGetProgramLog: (handle) => programs.get(handle).log,
    hiprtcGetProgramLogSize(handle) {
      // An empty log has size 0, which is how programs tell that there is none. Any other counts its NUL.
      const { length } = new TextEncoder().encode(programs.get(handle).log);
      return length && length + 1;
    },
    hiprtcGetCode: (handle) => codeOf(handle).slice(),
    hiprtcGetCodeSize: (handle) => codeOf(handle).length,
  };
}
