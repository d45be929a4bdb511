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

const MAX_LIST_LENGTH = 65536;

/** A list that C writes into the caller's buffer: the values, cut or padded to the length that was asked for. */
export function paddedList(values: readonly number[], length: number, padding: number): number[] {
  if (length > MAX_LIST_LENGTH)
    invalidValue(`${length} elements are more than the ${MAX_LIST_LENGTH} allowed`);
  return Array.from({ length }, (_, index) => values[index] ?? padding);
}

/** Refuses any bit outside `allowed`. */
export function checkFlags(flags: number, allowed: number): void {
  if (flags > 0xffffffff || (flags & ~allowed) !== 0)
    invalidValue(`the flags ${hex(flags)} are not valid here`);
}
