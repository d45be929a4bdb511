import type { CompileOptions } from "@hipts/core";

/** Flags that choose a target, tune speed or quieten warnings. A correct result needs none of them. */
const IGNORED = [
  /^--?(offload-arch|gpu-architecture|amdgpu-target|arch|maxrregcount|gpu-max-threads-per-block|fmad)=/,
  /^-(O.*|g|g[0-3]|w|W.*|v|x ?hip|lineinfo|default-device|nogpuinc|nogpulib|m(no-)?(cumode|unsafe-fp-atomics))$/,
  /^-f(no-)?(fast-math|fp-contract=.*|unroll-loops|slp-vectorize|gpu-rdc|gpu-flush-denormals-to-zero|PIC)$/,
  /^--(use_fast_math|device-as-default-execution-space|generate-line-info|no-default-config)$/,
];

/** Reads hiprtc's command-line flags. `unknown` has the ones that we cannot honour. */
export function parseCompileFlags(flags: readonly string[]): { options: CompileOptions; unknown: string[] } {
  const defines: Record<string, string> = {};
  const includeDirs: string[] = [];
  const unknown: string[] = [];
  let std: string | undefined;
  for (let index = 0; index < flags.length; index++) {
    const flag = flags[index].trim();
    const [, name, joined] = /^(-[DUI]|--?std=|--include-path=)\s*(.*)$/s.exec(flag) ?? [];
    if (!name) {
      if (flag && !IGNORED.some((pattern) => pattern.test(flag))) unknown.push(flag);
      continue;
    }
    const value = joined || (flags[++index] ?? "");
    if (name === "-D") {
      const [macro, ...body] = value.split("=");
      defines[macro] = body.length > 0 ? body.join("=") : "1";
    } else if (name === "-U") delete defines[value];
    else if (name.endsWith("std=")) std = value;
    else includeDirs.push(value);
  }
  return { options: { defines, includeDirs, std }, unknown };
}
