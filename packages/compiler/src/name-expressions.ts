/**
 * A name expression, such as `gemm<32>` or `&physics::gravity`, becomes a variable that holds its address.
 * That instantiates a template, and the variable's value in the LLVM text is the lowered name.
 */
import { toBytes } from "./clang/files.ts";

const HOLDER = /^@__hipts_name_(\d+) = [^@\n]*(?:@(?:"([^"\n]*)"|([\w.$]+)))?.*\n/gm;

export function withNameExpressions(source: Uint8Array, expressions: readonly string[]): Uint8Array {
  if (expressions.length === 0) return source;
  const holders = expressions.map(
    (expression, index) =>
      `#line ${index + 1} "<instantiate>"\n` +
      `extern "C" { __attribute__((device, nodebug)) const volatile void* __hipts_name_${index} = ` +
      `(const volatile void*)&(${expression.replace(/^\s*&/, "")}); }\n`,
  );
  // The second line break is for a source that ends in a backslash.
  const appendix = toBytes(`\n\n${holders.join("")}`);
  const joined = new Uint8Array(source.length + appendix.length);
  joined.set(source);
  joined.set(appendix, source.length);
  return joined;
}

/** Cuts the holders out of `llvm`. */
export function takeLoweredNames(
  llvm: string,
  expressions: readonly string[],
): { llvm: string; loweredNames: Record<string, string> } {
  const names: [string, string][] = [];
  const rest = llvm.replace(HOLDER, (_line, index: string, quoted?: string, plain?: string) => {
    const symbol = plain ?? (quoted && decodeURIComponent(quoted.replaceAll("\\", "%")));
    if (symbol) names.push([expressions[Number(index)], symbol]);
    return "";
  });
  return { llvm: rest, loweredNames: Object.fromEntries(names) };
}
