export type { Calls } from "./call-watcher.ts";
export type { Capability } from "./capabilities.ts";
export { type Case, type CaseSettings, defineCases, type Kernels } from "./case.ts";
export type { Fixture } from "./fixture.ts";
export type { KnownGap } from "./known-gaps.ts";
export * from "./reports.ts";
export { type CaseResult, Runner, type RunnerOptions } from "./runner.ts";
export * from "./suite.ts";
export * from "./support.ts";
