/** The results of one or more runs, as text. */
import type { CaseResult } from "./runner.ts";

export interface Run {
  /** The backend, with whatever sets this run apart from the others. */
  readonly label: string;
  readonly results: readonly CaseResult[];
}

export type Counts = Record<CaseResult["outcome"], number>;

export function countOutcomes(results: readonly CaseResult[]): Counts {
  const counts = { pass: 0, fail: 0, gap: 0, skip: 0 };
  for (const { outcome } of results) counts[outcome]++;
  return counts;
}

function topicOf({ id }: CaseResult): string {
  return id.slice(0, id.indexOf("/"));
}

function cell(results: readonly CaseResult[]): string {
  const { pass, fail, gap, skip } = countOutcomes(results);
  const notes = [fail && `${fail} FAILED`, gap && `${gap} known`, skip && `${skip} skipped`];
  return [`${pass}/${results.length - skip}`, ...notes.filter(Boolean)].join(", ");
}

/** A row for each topic and a column for each run. A cell starts with the cases that passed, of those that ran. */
export function comparisonTable(runs: readonly Run[]): string {
  const topics = new Set(runs.flatMap(({ results }) => results.map(topicOf)));
  const rows = [
    ["topic", ...runs.map(({ label }) => label)],
    ...[...topics].map((topic) => [
      topic,
      ...runs.map(({ results }) => cell(results.filter((result) => topicOf(result) === topic))),
    ]),
    ["total", ...runs.map(({ results }) => cell(results))],
  ];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows
    .map((row) =>
      row
        .map((text, column) => text.padEnd(widths[column]))
        .join("   ")
        .trimEnd(),
    )
    .join("\n");
}

/** XML has no way to write most control characters. */
function attribute(text: string): string {
  const legal = text.replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "\ufffd");
  return `"${legal.replace(/[&<>"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`)}"`;
}

function junitCase(label: string, { id, outcome, message = "", milliseconds }: CaseResult): string {
  const start = `    <testcase classname=${attribute(label)} name=${attribute(id)} time="${(milliseconds / 1000).toFixed(3)}"`;
  if (outcome === "pass") return `${start}/>`;
  const note = attribute(outcome === "gap" ? `known gap: ${message}` : message);
  return `${start}><${outcome === "fail" ? "failure" : "skipped"} message=${note}/></testcase>`;
}

export function junitReport(runs: readonly Run[]): string {
  const suites = runs.flatMap(({ label, results }) => {
    const { fail, gap, skip } = countOutcomes(results);
    return [
      `  <testsuite name=${attribute(label)} tests="${results.length}" failures="${fail}" skipped="${gap + skip}">`,
      ...results.map((result) => junitCase(label, result)),
      "  </testsuite>",
    ];
  });
  return ['<?xml version="1.0" encoding="UTF-8"?>', "<testsuites>", ...suites, "</testsuites>", ""].join(
    "\n",
  );
}
