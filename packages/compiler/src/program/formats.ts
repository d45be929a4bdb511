/**
 * On 64-bit Linux `%lu`, `%zu` and `%llu` all print a `size_t` or a `uint64_t`. Here the two differ in width,
 * and a wrong guess garbles every later argument too. So each literal format is fitted to its arguments.
 */
const FORMAT = /^(@[\w.]+) = .* constant \[\d+ x i8\] c"(.*%.*)"/gm;
const HOST_CALL = /^(.* call .*\.\.\.\) @(?:[fsd]?printf|snprintf|asprintf)\()(.*)(\).*)$/gm;
const DEVICE_CALL = /(@vprintf\(ptr )(@[\w.]+)(, ptr )(%[\w.]+)\)/g;
const CONVERSION = /(%[-+ #0']*[\d*]*(?:\.[\d*]*)?)(hh?|ll?|[jztL])?([a-zA-Z%])/g;

function fit(format: string, types: readonly string[]): string {
  let next = 0;
  return format.replace(CONVERSION, (whole, start: string, length = "", conversion: string) => {
    if (conversion === "%") return whole;
    next += start.split("*").length;
    const type = "diouxX".includes(conversion) ? types[next - 1] : "";
    const isWide = length === "ll" || length === "j";
    if (type === "i64" && !isWide) return `${start}ll${conversion}`;
    return type === "i32" && isWide ? `${start}${conversion}` : whole;
  });
}

/** Takes Clang's unoptimised output, for the host or the device. */
export function withFittedFormats(llvm: string): string {
  const formats = new Map([...llvm.matchAll(FORMAT)].map(([, global, text]) => [global, text]));
  const additions: string[] = [];

  const globalFor = (global: string, types: readonly string[]): string => {
    const format = formats.get(global);
    const fitted = format && fit(format, types);
    if (!fitted || fitted === format) return global;
    const name = `@__hipts.format${additions.length}`;
    const length = fitted.replace(/\\(\\|\w\w)/g, " ").length;
    additions.push(`${name} = private unnamed_addr constant [${length} x i8] c"${fitted}"\n`);
    return name;
  };

  const fitHostCall = (call: string, start: string, list: string, end: string): string => {
    // Constant expressions have commas of their own.
    const values = list.split(/, (?![^(]*\))/);
    const fixedCount = /\(([^(]*)\.\.\.\)/.exec(start)?.[1].split(", ").length ?? 0;
    const types = values.slice(fixedCount - 1).map((value) => value.split(" ")[0]);
    const global = values[fixedCount - 2]?.split(" ").at(-1) ?? "";
    values[fixedCount - 2] &&= values[fixedCount - 2].replace(global, globalFor(global, types));
    return formats.has(global) ? `${start}${values.join(", ")}${end}` : call;
  };

  const fitDeviceCall = (_call: string, ...[start, global, comma, buffer, at, text]: string[]): string => {
    const allocation = text.lastIndexOf(`  ${buffer} = alloca `, Number(at));
    const [struct] = /%printf_args[\w.]*/.exec(text.slice(allocation, allocation + 100)) ?? [];
    const fields = new RegExp(`^${struct} = type \\{ (.*) \\}`, "m").exec(text)?.[1].split(", ") ?? [];
    return `${start}${globalFor(global, fields)}${comma}${buffer})`;
  };

  const fitted = llvm.replace(HOST_CALL, fitHostCall).replace(DEVICE_CALL, fitDeviceCall);
  return `${fitted}\n${additions.join("")}`;
}
