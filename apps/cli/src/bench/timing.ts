import { setTimeout as sleep } from "node:timers/promises";

const WARM_UP = { milliseconds: 300, runs: 3 };
const TURN = { milliseconds: 80, runs: 3 };
const TURNS = 3;
/** Longer than either side's idle threads spin or poll. */
const QUIET_MILLISECONDS = 70;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((total, value) => total + Math.log(value), 0) / values.length);
}

export async function timeOnce(task: () => unknown): Promise<number> {
  const start = performance.now();
  await task();
  return performance.now() - start;
}

async function repeat(task: () => unknown, least: typeof TURN): Promise<number[]> {
  await sleep(QUIET_MILLISECONDS);
  const times: number[] = [];
  const until = performance.now() + least.milliseconds;
  while (times.length < least.runs || performance.now() < until) times.push(await timeOnce(task));
  return times;
}

/** Each task's median, in milliseconds. They take turns, so that a change in the machine's load meets them all. */
export async function timeInTurns(tasks: readonly (() => unknown)[]): Promise<number[]> {
  for (const task of tasks) await repeat(task, WARM_UP);
  const times = tasks.map((): number[] => []);
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [index, task] of tasks.entries()) times[index] = times[index].concat(await repeat(task, TURN));
  }
  return times.map(median);
}
