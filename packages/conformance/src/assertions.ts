import { HipError, type HipErrorName } from "@hipts/core";

type Expected = HipErrorName | readonly HipErrorName[];

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function show(value: unknown): string {
  if (Object.is(value, -0)) return "-0";
  if (isList(value)) {
    const first = Array.from({ length: Math.min(value.length, 8) }, (_, index) => show(value[index]));
    return `[${first.join(", ")}${value.length > 8 ? ", ..." : ""}]`;
  }
  if (!isRecord(value)) return typeof value === "string" ? JSON.stringify(value) : String(value);
  const fields = Object.entries(value).map(([key, field]) => `${key}: ${show(field)}`);
  return `{ ${fields.join(", ")} }`;
}

/** The first difference, in words. With `partial`, fields that `expected` leaves out are ignored. */
function difference(actual: unknown, expected: unknown, partial: boolean, path = ""): string | undefined {
  if (Object.is(actual, expected)) return undefined;
  const mismatch = (): string => `${path && `at ${path}, `}got ${show(actual)}, expected ${show(expected)}`;
  if (isList(actual) && isList(expected)) {
    if (actual.length !== expected.length) return `${mismatch()} (${actual.length} for ${expected.length})`;
    for (let index = 0; index < actual.length; index++) {
      if (Object.is(actual[index], expected[index])) continue;
      const found = difference(actual[index], expected[index], partial, `${path}[${index}]`);
      if (found) return found;
    }
    return undefined;
  }
  if (!isRecord(actual) || !isRecord(expected) || isList(actual) || isList(expected)) return mismatch();
  for (const key of Object.keys(partial ? expected : { ...actual, ...expected })) {
    const found = difference(actual[key], expected[key], partial, `${path}.${key}`);
    if (found) return found;
  }
  return undefined;
}

/**
 * A case goes on after a failed assertion, so that one run on scarce hardware shows all that differs.
 * The last argument, `what`, names the subject in the message.
 */
export class Assertions {
  /** A case that asserts nothing fails. */
  assertionCount = 0;
  readonly problems: string[] = [];

  #check(problem: string | undefined | false, what: string | undefined): void {
    this.assertionCount++;
    if (problem) this.problems.push(what ? `${what}: ${problem}` : problem);
  }

  ok(condition: unknown, what: string): void {
    this.#check(!condition && "this does not hold", what);
  }

  /** Deep equality. An array equals a typed array with the same elements; NaN equals NaN; -0 is not 0. */
  equal(actual: unknown, expected: unknown, what?: string): void {
    this.#check(difference(actual, expected, false), what);
  }

  /** As `equal`, for only the fields that `expected` has. */
  like(actual: unknown, expected: object, what?: string): void {
    this.#check(difference(actual, expected, true), what);
  }

  /** Every element is `expected`, or what it gives for the element's index. */
  every<Element extends number | bigint>(
    actual: ArrayLike<Element>,
    expected: Element | ((index: number) => Element),
    what?: string,
  ): void {
    this.#check(actual.length === 0 && "there are no elements", what);
    for (let index = 0; index < actual.length; index++) {
      const wanted = typeof expected === "function" ? expected(index) : expected;
      if (Object.is(actual[index], wanted)) continue;
      this.#check(difference(actual[index], wanted, false, `[${index}]`), what);
      return;
    }
  }

  /** Both ends are allowed. */
  between(actual: number, low: number, high: number, what?: string): void {
    this.#check(!(actual >= low && actual <= high) && `got ${actual}, expected ${low} to ${high}`, what);
  }

  match(actual: string, pattern: RegExp, what?: string): void {
    this.#check(!pattern.test(actual) && `got ${show(actual)}, expected ${pattern}`, what);
  }

  /** A call that does not block throws this error, or one of these. */
  throws(expected: Expected, call: () => unknown): HipError {
    try {
      const result = call();
      if (!(result instanceof Promise)) return this.#checkError("success", expected, call);
      result.catch(() => {});
      return this.#checkError("a promise", expected, call);
    } catch (error) {
      return this.#checkError(error, expected, call);
    }
  }

  /** A call that blocks rejects with this error, or one of these. */
  async rejects(expected: Expected, call: () => Promise<unknown>): Promise<HipError> {
    const outcome = await call().then(
      () => "success",
      (error: unknown) => error,
    );
    return this.#checkError(outcome, expected, call);
  }

  #checkError(outcome: unknown, expected: Expected, call: () => unknown): HipError {
    const error = outcome instanceof HipError ? outcome : undefined;
    const fits = error && [expected].flat().includes(error.name);
    const source = `${call}`.replace(/^(async )?\(\) => /, "").replace(/\s+/g, " ");
    this.#check(!fits && `expected ${expected} from ${source}, got ${outcome}`, undefined);
    return error ?? new HipError("hipErrorUnknown");
  }
}
