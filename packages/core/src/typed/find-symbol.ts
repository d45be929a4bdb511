import { describeValue } from "../describe-value.ts";
import { HipError } from "../error.ts";

interface Named {
  readonly symbol: string;
  readonly name: string;
}

export interface SymbolSearch<Entry extends Named> {
  readonly call: "kernel" | "global";
  readonly entries: readonly Entry[];
  readonly loweredNames: Readonly<Record<string, string>>;
  /** An entry as messages show it. */
  readonly describe: (entry: Entry) => string;
}

const MAX_LISTED = 12;

function compact(name: string): string {
  return name.replace(/\s+|\(anonymous namespace\)::/g, "").replace(/^&?(::)?/, "");
}

function withoutTemplateArguments(name: string): string {
  return name.replace(/<.*>$/, "");
}

function listed(names: readonly string[]): string {
  const rest = names.length - MAX_LISTED;
  return names.slice(0, MAX_LISTED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

function notFound<Entry extends Named>(name: string, { call, entries }: SymbolSearch<Entry>): HipError {
  const names = [...new Set(entries.map((entry) => entry.name))];
  const known = names.length > 0 ? `It has ${listed(names)}.` : `It has no ${call}s.`;
  const example = name.includes("<") ? name : `${name}<...>`;
  const mayBeTemplate = call === "kernel" && (names.length === 0 || name.includes("<"));
  const advice = mayBeTemplate ? ` Compile a template with { instantiate: ["${example}"] }.` : "";
  return new HipError("hipErrorNotFound", {
    call,
    detail: `the module has no ${call} "${name}"`,
    hint: known + advice,
  });
}

/** Finds an entry by its symbol or its C++ name. Namespaces and template arguments may go if it stays unique. */
export function findSymbol<Entry extends Named>(name: string, search: SymbolSearch<Entry>): Entry {
  const { call, entries, loweredNames, describe } = search;
  if (typeof name !== "string") {
    throw new HipError("hipErrorInvalidValue", {
      call,
      detail: `the name must be a string, but got ${describeValue(name)}`,
    });
  }
  const wanted = compact(name);
  const lowered = Object.entries(loweredNames).find(([expression]) => compact(expression) === wanted)?.[1];
  const endsTheSame = (full: string): boolean => `::${full}`.endsWith(`::${wanted}`);
  const tests: ((entry: Entry) => boolean)[] = [
    (entry) => entry.symbol === (lowered ?? name),
    (entry) => compact(entry.name) === wanted || compact(describe(entry)) === wanted,
    (entry) => endsTheSame(compact(entry.name)) || endsTheSame(withoutTemplateArguments(compact(entry.name))),
  ];
  const matches = tests.map((test) => entries.filter(test)).find((found) => found.length > 0);
  if (!matches) throw notFound(name, search);
  if (matches.length === 1) return matches[0];
  throw new HipError("hipErrorInvalidValue", {
    call,
    detail: `"${name}" names ${matches.length} ${call}s`,
    hint: `Ask for one of ${listed(matches.map((entry) => `"${describe(entry)}"`))}.`,
  });
}
