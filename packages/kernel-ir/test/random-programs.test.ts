import { expect, test } from "vitest";
import { type Body, forEachStatement, structureModule, validateModule } from "../src/index.ts";
import { interpret } from "./support/interpret.ts";
import { randomProgram } from "./support/random-program.ts";

const SEEDS = Number(process.env.HIPTS_FLOW_SEEDS ?? 150);

/** The shape that masked execution counts on. */
function shapeFaults(body: Body) {
  const faults: string[] = [];
  const branches = new Map<number, number>();
  forEachStatement(body, (statement) => {
    if (statement.op === "branch") branches.set(statement.label, (branches.get(statement.label) ?? 0) + 1);
  });
  forEachStatement(body, (statement) => {
    if (statement.op !== "loop" && statement.op !== "block") return;
    const last = statement.body.at(-1);
    const endsInOwnBranch = last?.op === "branch" && last.label === statement.label;
    const others = (branches.get(statement.label) ?? 0) - Number(endsInOwnBranch);
    const isSound = statement.op === "loop" ? endsInOwnBranch && others === 0 : others > 0;
    if (!isSound) faults.push(`${statement.op} L${statement.label}`);
  });
  return faults;
}

test("random programs are valid, well shaped and do the same once structured", { timeout: 600_000 }, () => {
  let compared = 0;
  for (let seed = 0; seed < SEEDS; seed++) {
    const flow = randomProgram(seed);
    const module = validateModule(structureModule(flow));
    expect(
      module.functions.flatMap(({ body }) => shapeFaults(body)),
      `seed ${seed}`,
    ).toEqual([]);
    for (const input of [0, 5, 123456789]) {
      const expected = interpret(flow, input, 400);
      if (expected.end === "out of steps") continue;
      expect(interpret(module, input), `seed ${seed}, input ${input}`).toEqual(expected);
      compared++;
    }
  }
  expect(compared).toBeGreaterThan(SEEDS * 2);
});
