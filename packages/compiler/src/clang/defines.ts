/**
 * A user's macro called `N` or `width` would break the header that every source starts with, so macros are
 * defined after it. Only those that configure headers come before it.
 */

export type Defines = Readonly<Record<string, string | number | boolean>>;

/** Included after `hip_runtime.h`. Messages about a macro's value show this name. */
export const DEFINES_FILE = "/hipts/<defines>";

const CONFIGURES_HEADERS = /^(_|NDEBUG$|HIP(TS)?_|CUDA_)/;

export function defineFlags(defines: Defines): string[] {
  return Object.entries(defines)
    .filter(([name]) => CONFIGURES_HEADERS.test(name))
    .map(([name, value]) => `-D${name}=${oneLine(value)}`);
}

export function definesFile(defines: Defines): string {
  return Object.entries(defines)
    .filter(([name]) => !CONFIGURES_HEADERS.test(name))
    .map(([name, value]) => `#undef ${name.split("(")[0]}\n#define ${name} ${oneLine(value)}\n\n`)
    .join("");
}

function oneLine(value: Defines[string]): string {
  return String(value).replace(/\\?(\r\n?|\n)/g, " ");
}
