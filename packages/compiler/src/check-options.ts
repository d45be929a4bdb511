import type { KernelOptions } from "./worker/kernels.ts";

type Rule = readonly [expected: string, holds: (value: unknown) => boolean];

const isString = (value: unknown): boolean => typeof value === "string";

function listOfStrings(what: string): Rule {
  return [`an array of ${what}`, (value) => Array.isArray(value) && value.every(isString)];
}

function objectOf(what: string, holds: Rule[1]): Rule {
  const isPlain = (value: unknown): value is object =>
    Object.prototype.toString.call(value) === "[object Object]";
  return [`an object of ${what}`, (value) => isPlain(value) && Object.values(value).every(holds)];
}

const RULES: Readonly<Record<string, Rule>> = {
  fileName: ["a string", isString],
  defines: objectOf("strings, numbers and booleans", (value) =>
    /string|number|bigint|boolean/.test(typeof value),
  ),
  includeDirs: listOfStrings("paths"),
  headers: objectOf("strings and Uint8Arrays", isSource),
  instantiate: listOfStrings("name expressions"),
  std: ["a string, such as c++20", isString],
  dataModel: ["LP64 or ILP32", (value) => value === "LP64" || value === "ILP32"],
  optimize: ["true or false", (value) => typeof value === "boolean"],
};

function isSource(value: unknown): boolean {
  return isString(value) || Object.prototype.toString.call(value) === "[object Uint8Array]";
}

/** A misspelt option would otherwise give a different kernel with no word of it. */
export function checkCompileArguments(source: unknown, options: KernelOptions): void {
  if (!isSource(source)) throw new TypeError("compile: the source must be a string or a Uint8Array.");
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(RULES, name)) {
      throw new TypeError(
        `compile: there is no option "${name}". The options are ${Object.keys(RULES).join(", ")}.`,
      );
    }
    const [expected, holds] = RULES[name];
    if (!holds(value)) throw new TypeError(`compile: ${name} must be ${expected}.`);
  }
}
