import { describeValue } from "./describe-value.ts";
import { HipError } from "./error.ts";
import { isRecord } from "./shapes.ts";

/** A misspelt option would otherwise be passed over with no word of it. */
export function checkOptionNames(options: unknown, names: readonly string[], call: string): void {
  if (!isRecord(options)) {
    const detail = `options must be an object such as { ${names[0]} }, but got ${describeValue(options)}`;
    throw new HipError("hipErrorInvalidValue", { call, detail });
  }
  for (const key in options) {
    if (names.includes(key)) continue;
    const hint = `It takes ${names.join(", ")}.`;
    throw new HipError("hipErrorInvalidValue", { call, detail: `there is no option "${key}"`, hint });
  }
}
