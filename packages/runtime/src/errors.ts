import { HipError, type HipErrorName } from "@hipts/core";

export function fail(name: HipErrorName, detail: string, hint?: string): never {
  throw new HipError(name, { detail, hint });
}

export function invalidValue(detail: string, hint?: string): never {
  return fail("hipErrorInvalidValue", detail, hint);
}

export function hex(address: number): string {
  return `0x${address.toString(16)}`;
}

/** Refuses a value that the TypeScript enum `values` does not have. */
export function checkEnum(
  values: Readonly<Record<number, string>>,
  value: number,
  parameter: string,
  error: HipErrorName = "hipErrorInvalidValue",
): void {
  if (values[value] === undefined) fail(error, `${value} is not a valid ${parameter}`);
}

/** Refuses any bit outside `allowed`. */
export function checkFlags(flags: number, allowed: number): void {
  if (flags > 0xffffffff || (flags & ~allowed) !== 0)
    invalidValue(`the flags ${hex(flags)} are not valid here`);
}
