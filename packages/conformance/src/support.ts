/** What each backend supports, as shown by the calls that its cases really made. */
import { API_FUNCTION_NAMES, type ApiFunctionName, apiFunction } from "@hipts/core";
import { countOutcomes, type Run } from "./reports.ts";
import type { CaseResult } from "./runner.ts";

/** For each function, how its calls ended in these cases. */
export function callOutcomes(results: readonly CaseResult[]): Map<ApiFunctionName, Set<string>> {
  return new Map(
    API_FUNCTION_NAMES.map((name) => [name, new Set(results.flatMap(({ calls }) => calls[name] ?? []))]),
  );
}

/** The functions that succeeded in a case that passed. */
export function workingFunctions(results: readonly CaseResult[]): ApiFunctionName[] {
  const outcomes = callOutcomes(results.filter(({ outcome }) => outcome === "pass"));
  return API_FUNCTION_NAMES.filter((name) => outcomes.get(name)?.has("hipSuccess"));
}

function markdownTable(header: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const line = (cells: readonly (string | number)[]): string => `| ${cells.join(" | ")} |`;
  return [line(header), `|${"---|".repeat(header.length)}`, ...rows.map(line)].join("\n");
}

function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): [string, Item[]][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups];
}

function quoted(names: readonly string[]): string {
  return names.map((name) => `\`${name}\``).join(", ");
}

function gapSection(runs: readonly Run[]): string[] {
  const rows = runs.flatMap(({ label, results }) => {
    const gaps = results.filter(({ outcome }) => outcome === "gap");
    return grouped(gaps, ({ message = "" }) => message).map(([why, cases]) => [
      label,
      quoted([...new Set(cases.map(({ id }) => id.split("?")[0]))]),
      why.replaceAll("|", "\\|"),
    ]);
  });
  return rows.length > 0 ? ["## Known gaps", markdownTable(["Backend", "Cases", "Why"], rows)] : [];
}

/** Markdown: totals, known gaps, and for each topic a table in which functions with the same support share a row. */
export function supportTables(runs: readonly Run[]): string {
  const labels = runs.map(({ label }) => label);
  const working = runs.map(({ results }) => new Set(workingFunctions(results)));
  const totals = runs.map(({ label, results }, index) => {
    return [label, `${working[index].size} of ${API_FUNCTION_NAMES.length}`, countOutcomes(results).gap];
  });
  const cellsOf = (name: ApiFunctionName): string =>
    working.map((set) => (set.has(name) ? "yes" : "no")).join(" | ");
  const topics = grouped(API_FUNCTION_NAMES, (name) => apiFunction(name).topic).flatMap(([topic, names]) => {
    const rows = grouped(names, cellsOf).map(([cells, alike]) => [cells, quoted(alike)]);
    const heading = topic.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
    return [`### ${heading}`, markdownTable([...labels, "Functions"], rows.sort().reverse())];
  });
  const header = ["Backend", "Working functions", "Cases with a known gap"];
  return [markdownTable(header, totals), ...gapSection(runs), "## Functions", ...topics].join("\n\n");
}
