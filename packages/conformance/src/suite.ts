import { type Case, matches } from "./case.ts";
import { deviceCases } from "./cases/device/index.ts";
import { graphCases } from "./cases/graph/index.ts";
import { runtimeCases } from "./cases/runtime/index.ts";
import { type CaseResult, Runner, type RunnerOptions } from "./runner.ts";

/** Isolated cases go last: a fault can spoil a real card for the rest of the process. */
export const ALL_CASES: readonly Case[] = [...runtimeCases, ...graphCases, ...deviceCases].sort(
  (first, second) => Number(first.isolated ?? false) - Number(second.isolated ?? false),
);

export interface SuiteOptions extends RunnerOptions {
  /** Ids, or starts of ids, to run. By default, everything. */
  readonly filter?: readonly string[];
}

export function selectCases(filter: readonly string[] = []): readonly Case[] {
  const unknown = filter.find((query) => !ALL_CASES.some(({ id }) => matches(id, query)));
  if (unknown !== undefined) {
    const topics = new Set(ALL_CASES.map(({ id }) => id.split("/")[0]));
    throw new Error(`No case matches "${unknown}". The topics are ${[...topics].join(", ")}.`);
  }
  if (filter.length === 0) return ALL_CASES;
  return ALL_CASES.filter(({ id }) => filter.some((query) => matches(id, query)));
}

/** Runs the suite anywhere that the backend runs. `onResult` hears of each case as it ends. */
export async function runConformance(
  options: SuiteOptions,
  onResult?: (result: CaseResult) => void,
): Promise<CaseResult[]> {
  const runner = new Runner(options);
  const results: CaseResult[] = [];
  try {
    for (const testCase of selectCases(options.filter)) {
      const result = await runner.run(testCase);
      results.push(result);
      onResult?.(result);
    }
  } finally {
    await runner.close();
  }
  return results;
}

/** The part of vitest that `registerConformance` uses. */
export interface TestApi {
  test(name: string, body: (context: { skip(note?: string): void }) => Promise<void>, timeout: number): void;
  afterAll(action: () => Promise<void>): void;
}

/** Makes a vitest test of each case. The list that it returns fills as they run. */
export function registerConformance({ test, afterAll }: TestApi, options: SuiteOptions): CaseResult[] {
  const runner = new Runner(options);
  const results: CaseResult[] = [];
  const runnerKeepsTime = 0;
  afterAll(() => runner.close());
  for (const testCase of selectCases(options.filter)) {
    test(
      testCase.id,
      async ({ skip }) => {
        const result = await runner.run(testCase);
        results.push(result);
        if (result.outcome === "fail") throw new Error(result.message);
        if (result.outcome !== "pass") skip(result.message);
      },
      runnerKeepsTime,
    );
  }
  return results;
}
