/** Names as the source spells them. */
import { NAME, unquote } from "../text/scanner.ts";
import type { Metadata, MetadataNode } from "./metadata.ts";

/** Anonymous and inline namespaces are left out, as they are where the source uses the name. */
export function qualifiedName(declaration: MetadataNode | undefined): string {
  if (!declaration) return "";
  const own = declaration.text("exportSymbols") === "true" ? "" : declaration.text("name");
  return [qualifiedName(declaration.child("scope")), own].filter((part) => part !== "").join("::");
}

/** For what is only declared, and so has no debug information. Operators and the like stay mangled. */
export function nameFromSymbol(name: string): string {
  const symbol = unquote(name);
  const prefix = /^_Z(N?)[KL]*/.exec(symbol);
  if (!prefix) return symbol;
  const parts: string[] = [];
  let rest = symbol.slice(prefix[0].length);
  do {
    const length = /^\d+/.exec(rest)?.[0];
    if (length === undefined) break;
    const end = length.length + Number(length);
    parts.push(rest.slice(length.length, end));
    rest = rest.slice(end);
  } while (prefix[1] === "N");
  return parts.join("::") || symbol;
}

const DECLARE_RECORD = new RegExp(`#dbg_declare\\(ptr %(?<address>${NAME}), (?<variable>!\\d+)`, "g");
const ASSIGN_RECORD = new RegExp(
  `#dbg_assign\\(i1 \\w+, (?<variable>!\\d+), .*, !\\d+, ptr %(?<address>${NAME}),`,
  "g",
);

/** The source names of a function's variables in memory, by the names of their addresses. */
export function variableNames(body: string, metadata: Metadata): Map<string, string> {
  const names = new Map<string, string>();
  for (const { groups } of [...body.matchAll(DECLARE_RECORD), ...body.matchAll(ASSIGN_RECORD)]) {
    const name = metadata.node(groups?.variable)?.text("name");
    if (groups && name && !names.has(groups.address)) names.set(groups.address, name);
  }
  return names;
}
