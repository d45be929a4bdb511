/**
 * Grids, sizes and strides seldom change from one launch to the next. Compiled in as constants, they prove most
 * bounds checks away and let the driver unroll loops. So launches that repeat get a shader of their own.
 */
import { type Launch, wordAt } from "@hipts/runtime";
import type { Dimensions } from "./kernel-abi.ts";
import type { Shader } from "./shader.ts";

/** A smaller launch takes less time than the launching of it. */
const SMALLEST_THREADS = 2 ** 16;
const LAUNCHES_TO_WATCH = 8;
const MAX_SERIES = 8;

/** Launches with one grid, whose pointers have at least some room. */
interface Series {
  readonly grid: Dimensions;
  readonly room: readonly number[];
  /** The words that have never changed, by offset. */
  readonly steady: Map<number, number>;
  steadyLaunches: number;
  shader?: Shader;
}

/** Watches the launches of one shader. */
export class Specialiser {
  readonly #series: Series[] = [];

  constructor(
    private readonly general: Shader,
    private readonly steeringArguments: readonly number[],
  ) {}

  /** A shader for just such a launch, once one has been compiled in the background. */
  shaderFor(launch: Launch, room: readonly number[]): Shader | undefined {
    const { grid, block, args } = launch;
    if (grid.x * grid.y * grid.z * block.x * block.y * block.z < SMALLEST_THREADS) return undefined;
    const series = this.#series.find((other) => covers(other, launch, room)) ?? this.#begin(launch, room);
    if (!series) return undefined;
    for (const [offset, word] of series.steady) {
      if (wordAt(args, offset) === word) continue;
      series.steady.delete(offset);
      series.steadyLaunches = 0;
      series.shader = undefined;
    }
    if (++series.steadyLaunches === LAUNCHES_TO_WATCH) {
      series.shader = this.general.specialise({
        grid: series.grid,
        room: series.room,
        arguments: new Map(series.steady),
      });
    }
    return series.shader?.isReady ? series.shader : undefined;
  }

  #begin({ grid, args }: Launch, room: readonly number[]): Series | undefined {
    if (this.#series.length === MAX_SERIES) {
      const unproven = this.#series.findIndex(({ shader }) => !shader);
      if (unproven < 0) return undefined;
      this.#series.splice(unproven, 1);
    }
    const steady = new Map(this.steeringArguments.map((offset) => [offset, wordAt(args, offset)]));
    const series: Series = { grid: [grid.x, grid.y, grid.z], room, steady, steadyLaunches: 0 };
    this.#series.push(series);
    return series;
  }
}

function covers(series: Series, { grid }: Launch, room: readonly number[]): boolean {
  const [x, y, z] = series.grid;
  return (
    x === grid.x && y === grid.y && z === grid.z && series.room.every((least, root) => room[root] >= least)
  );
}
