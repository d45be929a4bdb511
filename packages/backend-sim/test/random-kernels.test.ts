import { createCompiler } from "@hipts/compiler";
import { open } from "@hipts/core";
import { afterAll, expect, test } from "vitest";
import { simulator } from "../src/index.ts";
import { runOracle } from "./oracle.ts";
import { INPUT_LENGTH, kernelSource, PRELUDE, randomBody } from "./random-kernels.ts";

// For a longer search: HIPTS_RANDOM_BATCHES=100-200
const [FIRST_BATCH, END_BATCH] = (process.env.HIPTS_RANDOM_BATCHES ?? "0-6").split("-").map(Number);
const KERNELS_PER_BATCH = 12;
const BLOCKS = [
  [64, 1],
  [256, 1],
  [37, 1],
  [16, 4],
  [8, 8],
  [5, 7],
  [100, 1],
  [1, 1],
  [32, 3],
  [4, 2],
  [96, 1],
];

const compiler = createCompiler();
afterAll(() => compiler.close());
const input = Uint32Array.from(
  { length: INPUT_LENGTH },
  (_, i) => Math.imul(i + 1, 0x9e3779b1) >>> ((i * 7) % 32),
);
const batches = Array.from({ length: END_BATCH - FIRST_BATCH }, (_, index) => FIRST_BATCH + index);

test.each(batches)("random kernels of batch %i agree with JavaScript", async (batch) => {
  const seeds = Array.from({ length: KERNELS_PER_BATCH }, (_, index) => batch * KERNELS_PER_BATCH + index);
  const source = PRELUDE + seeds.map((seed) => kernelSource(`k${seed}`, randomBody(seed))).join("\n");
  const warpSize = batch % 2 ? 64 : 32;
  const gpu = await open({ backend: simulator, warpSize });
  try {
    const module = await gpu.load(
      (
        await compiler.compile(source, {
          optimize: batch % 3 !== 2,
          dataModel: batch % 4 === 3 ? "ILP32" : "LP64",
        })
      ).code,
    );
    const uploaded = gpu.upload(input);
    for (const seed of seeds) {
      for (const round of [0, 1, 2]) {
        const launch = {
          input,
          warpSize,
          blocks: 3,
          w: [50, 16, 7][round],
          block: BLOCKS[(seed + 4 * round) % BLOCKS.length],
        };
        const expected = runOracle(randomBody(seed), launch);
        const buffers = Object.values(expected).map((array) => gpu.zeros(array.constructor, array.length));
        module
          .kernel(`k${seed}`)
          .launch({ grid: launch.blocks, block: launch.block }, uploaded, input.length, launch.w, ...buffers);
        for (const [index, [name, wanted]] of Object.entries(expected).entries()) {
          const found = await buffers[index].read();
          const wrong = wanted.findIndex((value, at) => value !== found[at]);
          expect
            .soft(found[wrong], `seed ${seed}, block ${launch.block}: ${name}[${wrong}]`)
            .toBe(wanted[wrong]);
        }
      }
    }
  } finally {
    await gpu.close();
  }
});
