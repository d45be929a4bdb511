import type { OpenOptions } from "@hipts/core";
import type { Calls } from "./call-watcher.ts";
import { CAPABILITIES } from "./capabilities.ts";
import { type Case, type Kernels, matches } from "./case.ts";
import { Fixture } from "./fixture.ts";
import { KNOWN_GAPS, type KnownGap } from "./known-gaps.ts";
import { Workbench } from "./workbench.ts";

export interface RunnerOptions extends Omit<OpenOptions, "print"> {
  /** Added to the gaps of hipts's own backends. */
  readonly knownGaps?: readonly KnownGap[];
}

export interface CaseResult {
  readonly id: string;
  readonly outcome: "pass" | "fail" | "skip" | "gap";
  /** The failure, the missing capability, or the reason for the gap. */
  readonly message?: string;
  readonly milliseconds: number;
  readonly calls: Calls;
}

type Verdict = Pick<CaseResult, "outcome" | "message">;

const DEFAULT_SECONDS = 30;
const COMPILING_SECONDS = 300;
const MAX_PROBLEMS = 10;

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

async function withinTime<Result>(seconds: number, work: Promise<Result>): Promise<Result> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`timed out after ${seconds} s`)), seconds * 1000);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

async function perform(testCase: Case, fixture: Fixture, workbench: Workbench): Promise<void> {
  try {
    await testCase.run(fixture);
  } catch (error) {
    // The first failure is the one to report.
    await fixture.runDeferred().catch(() => {});
    throw error;
  }
  await fixture.runDeferred();
  if (fixture.assertionCount === 0) throw new Error("the case asserted nothing");
  if (!testCase.isolated) await workbench.tidy();
}

function judge(failure: string | undefined, gap: KnownGap | undefined): Verdict {
  if (failure === undefined) {
    if (!gap) return { outcome: "pass" };
    return { outcome: "fail", message: `passed, but is listed as a known gap (${gap.why})` };
  }
  if (gap && failure.includes(gap.fails)) return { outcome: "gap", message: gap.why };
  return { outcome: "fail", message: failure };
}

/** Runs cases one at a time on a shared gpu, which it replaces when a case may have spoiled it. */
export class Runner {
  readonly #options: RunnerOptions;
  readonly #codeObjects = new Map<Kernels, Uint8Array>();
  #workbench: Workbench | undefined;
  #deviceName: string | undefined;

  constructor(options: RunnerOptions) {
    this.#options = options;
  }

  /** Rejects only if the backend has never opened. */
  async run(testCase: Case): Promise<CaseResult> {
    const { id, needs = [], kernels, seconds = DEFAULT_SECONDS } = testCase;
    const start = performance.now();
    let problems: string[] = [];
    try {
      if (testCase.isolated) await this.close();
      const workbench = await this.#open();
      const missing = needs.find((capability) => !CAPABILITIES[capability](workbench.gpu));
      if (missing) return { id, outcome: "skip", message: `needs ${missing}`, milliseconds: 0, calls: {} };
      const module = kernels && (await withinTime(COMPILING_SECONDS, workbench.load(kernels)));
      const fixture = new Fixture(workbench, module);
      problems = fixture.problems;
      workbench.watcher.takeCalls();
      await withinTime(seconds, perform(testCase, fixture, workbench));
    } catch (error) {
      if (this.#deviceName === undefined) throw error;
      problems.push(messageOf(error));
    }
    const calls = this.#workbench?.watcher.takeCalls() ?? {};
    if (problems.length > 0 || testCase.isolated) {
      await this.close().catch((error) => problems.push(`closing the gpu: ${messageOf(error)}`));
    }
    const failure = problems.length > 0 ? problems.slice(0, MAX_PROBLEMS).join("\n") : undefined;
    return { id, ...judge(failure, this.#gapFor(id)), milliseconds: performance.now() - start, calls };
  }

  async close(): Promise<void> {
    const workbench = this.#workbench;
    this.#workbench = undefined;
    if (workbench) await withinTime(DEFAULT_SECONDS, workbench.gpu.close());
  }

  async #open(): Promise<Workbench> {
    this.#workbench ??= await Workbench.open(this.#options, this.#codeObjects);
    this.#deviceName ??= this.#workbench.gpu.properties(0).name;
    return this.#workbench;
  }

  #gapFor(id: string): KnownGap | undefined {
    const { backend, knownGaps = [] } = this.#options;
    return [...KNOWN_GAPS, ...knownGaps].find(
      (gap) =>
        gap.backend === backend.name &&
        this.#deviceName?.includes(gap.device ?? "") &&
        matches(id, gap.cases),
    );
  }
}
