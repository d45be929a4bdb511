/** Checks a JavaScript value against a type of the API table, and gives it the form that backends take. */
import type { ApiScalar, ApiType, Declaration, MemoryExtent } from "../api/schema.ts";
import { type VisibleField, visibleFields } from "../api/table.ts";
import { describeValue, plural } from "../describe-value.ts";
import { toDim3 } from "../dimensions.ts";
import { HipError, type HipErrorName } from "../error.ts";
import { bytesOf, isList, isRecord } from "../shapes.ts";

/** A call's arguments by position, or a struct's fields by name. */
export type Siblings = Record<string | number, unknown>;
export type Check = (value: unknown, siblings: Siblings) => unknown;

export interface Scope {
  /** The value's name in messages. */
  readonly label: string;
  readonly invalid: HipErrorName;
  /** Where the sibling of that name is in `Siblings`. */
  readonly keyOf: (name: string) => string | number;
  readonly packArguments: (kernel: number, values: readonly unknown[]) => Uint8Array;
}

const INTEGER_RANGES: Readonly<Record<Exclude<ApiScalar, "f32" | "exact64">, readonly [number, number]>> = {
  bool: [0, 1],
  u8: [0, 0xff],
  u16: [0, 0xffff],
  i32: [-(2 ** 31), 2 ** 31 - 1],
  u32: [0, 2 ** 32 - 1],
  i64: [-(2 ** 63), 2 ** 63],
  // A double rounds C's largest size up to this.
  u64: [0, 2 ** 64],
  size: [0, 2 ** 64],
};

/** Bit patterns take either sign, because JavaScript's `|` makes bit 31 negative and its hex literals do not. */
const BIT_PATTERN = /(flags|mask|value)(\[\])?$/i;

function refuse(scope: Scope, expected: string, value: unknown, name = scope.invalid): never {
  const field = ["pointer", "handle"].find((key) => typeof value === "object" && value && key in value);
  throw new HipError(name, {
    detail: `${scope.label} must be ${expected}, but got ${describeValue(value)}`,
    hint: field && `Pass its .${field}.`,
  });
}

function integer(scope: Scope, [min, max]: readonly [number, number]): (value: unknown) => number {
  const expected =
    max > 2 ** 32 && min === 0 ? "a whole number, 0 or more" : `an integer from ${min} to ${max}`;
  return (value) => {
    const number = typeof value === "bigint" ? Number(value) : value;
    if (typeof number === "number" && Number.isInteger(number) && number >= min && number <= max)
      return number + 0;
    return refuse(scope, expected, value);
  };
}

function scalar(name: ApiScalar, scope: Scope): Check {
  if (name === "f32")
    return (value) => (typeof value === "number" ? value : refuse(scope, "a number", value));
  if (name === "exact64") {
    return (value) => {
      const exact = Number.isSafeInteger(value) ? BigInt(value as number) : value;
      if (typeof exact === "bigint" && exact >= -(2n ** 63n) && exact < 2n ** 64n)
        return BigInt.asUintN(64, exact);
      return refuse(scope, "a 64-bit bigint or a safe integer", value);
    };
  }
  if ((name !== "i32" && name !== "u32") || !BIT_PATTERN.test(scope.label))
    return integer(scope, INTEGER_RANGES[name]);
  const bits = integer(scope, [-(2 ** 31), 2 ** 32 - 1]);
  return name === "i32" ? (value) => bits(value) | 0 : (value) => bits(value) >>> 0;
}

function address(scope: Scope, expected: string, name?: HipErrorName): Check {
  return (value) => {
    if (Number.isInteger(value) && (value as number) >= 0) return value;
    return value === null ? 0 : refuse(scope, expected, value, name);
  };
}

function extentOf({ width, pitch, height }: MemoryExtent, { keyOf }: Scope): (siblings: Siblings) => number {
  const widthKey = keyOf(width);
  if (!pitch || !height) return (siblings) => siblings[widthKey] as number;
  const keys = [widthKey, keyOf(pitch), keyOf(height)];
  return (siblings) => {
    const [rowBytes, rowPitch, rows] = keys.map((key) => siblings[key] as number);
    return rowBytes && rows && rowPitch * (rows - 1) + rowBytes;
  };
}

function memory(extent: MemoryExtent | undefined, scope: Scope): Check {
  const pointer = address(scope, "a pointer or a typed array");
  const bytesNeeded = extent ? extentOf(extent, scope) : () => 0;
  return (value, siblings) => {
    if (!ArrayBuffer.isView(value)) return pointer(value, siblings);
    const needed = bytesNeeded(siblings);
    if (needed <= value.byteLength) return bytesOf(value);
    throw new HipError(scope.invalid, {
      detail: `the call needs ${plural(needed, "byte")} of ${scope.label}, which has ${value.byteLength}`,
      hint: "Pass a larger array or a smaller size. Sizes count bytes, not elements.",
    });
  };
}

function list(element: ApiType, count: string, scope: Scope): Check {
  const check = checkFor(element, { ...scope, label: `${scope.label}[]` });
  const countKey = scope.keyOf(count);
  return (value, siblings) => {
    const elements = value ?? [];
    const length = siblings[countKey] as number;
    if (length < 0) return refuse({ ...scope, label: count }, "0 or more", length);
    if (!isList(elements) || elements.length < length) {
      return refuse(scope, `an array of at least ${length}, as ${count} says`, value);
    }
    const checked: unknown[] = [];
    for (let index = 0; index < length; index++) checked.push(check(elements[index], siblings));
    return checked;
  };
}

function array(element: ApiType, length: number, scope: Scope): Check {
  const check = checkFor(element, { ...scope, label: `${scope.label}[]` });
  return (value, siblings) => {
    const elements = value ?? [];
    if (!isList(elements) || elements.length > length)
      return refuse(scope, `an array of up to ${length}`, value);
    return Array.from({ length }, (_, index) => check(elements[index] ?? 0, siblings));
  };
}

function kernelArguments(kernel: string, scope: Scope): Check {
  const kernelKey = scope.keyOf(kernel);
  return (value, siblings) => {
    if (value === null || value === undefined) return null;
    if (Array.isArray(value)) return scope.packArguments(siblings[kernelKey] as number, value);
    if (ArrayBuffer.isView(value)) return bytesOf(value);
    return refuse(scope, "an array of the kernel's arguments, their packed bytes, or null", value);
  };
}

/** What C's `= {}` leaves in a field. */
function zeroOf({ type, default: initial }: Declaration): unknown {
  if (type.kind === "struct") return {};
  if (type.kind === "text") return "";
  return initial ?? (type.kind === "scalar" || type.kind === "enum" ? 0 : null);
}

/** Values that refer to their siblings are checked after them. */
export function inCheckingOrder<Item extends { readonly type: ApiType }>(items: readonly Item[]): Item[] {
  const rank = ({ type }: Item): number => Number(["memory", "list", "arguments"].includes(type.kind));
  return items.toSorted((first, second) => rank(first) - rank(second));
}

/** Union members of one type are the same bytes, so each stands in for the others. */
function namesFor(field: VisibleField, fields: readonly VisibleField[]): string[] {
  const isAlias = (other: VisibleField): boolean =>
    other.union === field.union && JSON.stringify(other.type) === JSON.stringify(field.type);
  return [field, ...(field.union ? fields.filter(isAlias) : [])].map(({ name }) => name);
}

function struct(name: string, scope: Scope): Check {
  if (name === "dim3") return (value) => toDim3(value, scope.label);
  const fields = visibleFields(name);
  const known = new Set(fields.map((field) => field.name));
  const steps = inCheckingOrder(fields).map((field) => ({
    name: field.name,
    sources: namesFor(field, fields),
    zero: field.union ? undefined : zeroOf(field),
    check: checkFor(field.type, { ...scope, label: `${scope.label}.${field.name}`, keyOf: (key) => key }),
  }));
  return (value) => {
    if (!isRecord(value)) return refuse(scope, `an object with the fields of ${name}`, value);
    for (const key in value) {
      if (known.has(key)) continue;
      const hint = `Its fields are ${[...known].join(", ")}.`;
      throw new HipError(scope.invalid, { detail: `${scope.label} has no field "${key}"`, hint });
    }
    const checked: Siblings = {};
    for (const step of steps) {
      const source = step.sources.find((key) => value[key] !== undefined);
      const given = source ? value[source] : step.zero;
      if (given !== undefined) checked[step.name] = step.check(given, checked);
    }
    return checked;
  };
}

export function checkFor(type: ApiType, scope: Scope): Check {
  switch (type.kind) {
    case "scalar":
      return scalar(type.scalar, scope);
    case "enum":
      return integer(scope, [-(2 ** 31), 2 ** 32 - 1]);
    case "attribute":
      return integer(scope, [-(2 ** 31), 2 ** 64]);
    case "handle":
      return address(scope, `a ${type.name}`);
    case "address":
      return address(scope, "a pointer");
    case "memory":
      return memory(type.extent, scope);
    case "struct":
      return struct(type.name, scope);
    case "reference":
      return checkFor(type.target, scope);
    case "list":
      return list(type.element, type.count, scope);
    case "array":
      return array(type.element, type.length, scope);
    case "arguments":
      return kernelArguments(type.kernel, scope);
    case "callback":
    case "function":
      return (value) =>
        value === null || typeof value === "function" ? value : refuse(scope, "a function", value);
    case "string":
    case "text":
      return (value) => (typeof value === "string" ? value : refuse(scope, "a string", value));
    case "image":
      return (value) => {
        if (value instanceof ArrayBuffer) return new Uint8Array(value);
        return ArrayBuffer.isView(value)
          ? bytesOf(value)
          : refuse(scope, "the bytes of a code object", value);
      };
  }
}
