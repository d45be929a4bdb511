/** Chooses how to find the bytes of an access, and emits its check. */

import type { Value } from "./assembler/nodes.ts";
import { Bounds, checkedBytes, type Member, type MemoryInstruction, originOf } from "./bounds.ts";
import { extentOf } from "./extents.ts";
import type { Gang } from "./gang.ts";
import { HUGE_KERNEL_STATEMENTS } from "./gang-size.ts";
import { RESOLVE_AREAS, resolveLanes } from "./lookup.ts";
import { pitchedPlace } from "./pitched.ts";
import type { Candidate, Place } from "./place.ts";
import { scatteredCandidate } from "./scattered.ts";
import { type Stepped, speculate } from "./speculation.ts";
import { stridedCandidate } from "./strided.ts";

const MAX_STRIDE = 2 ** 20;

/** Calls `use` once for each alternative that it emits. */
export function withPlace(gang: Gang, members: readonly Member[], use: (place: Place) => void): void {
  const { fn } = gang;
  const [{ instruction }] = members;
  const extent = extentOf(gang, originOf(instruction), instruction.op !== "load");
  if (extent === undefined) {
    use(askTable(gang, instruction));
    return;
  }
  const bounds = new Bounds(gang, members, extent);
  const checkAndUse = ({ suspect, exactOffsets, place }: Candidate): void => {
    if (extent.open) {
      fn.rarely(
        suspect,
        () => use(askTable(gang, instruction)),
        () => use(place),
      );
      return;
    }
    if (!bounds.proven) fn.rarely(suspect, () => bounds.findFault(exactOffsets));
    use(place);
  };

  const { terms } = bounds.offset;
  const tests: Value[] = [];
  const steps = terms.map((term) => speculate(gang, term.value, tests));
  const stride = terms.reduce(
    (sum, term, index) => sum + (steps[index]?.stride ?? Number.NaN) * Number(term.scale),
    0,
  );
  const strided = (): void =>
    checkAndUse(stridedCandidate(bounds, (term) => steps[terms.indexOf(term)] as Stepped, stride));
  const scattered = (): void => checkAndUse(scatteredCandidate(bounds));
  const physical = stride * extent.scale + extent.laneStride;
  // Testing a guess pays only if it saves going lane by lane.
  const pays = instruction.op === "load" ? Math.abs(physical) <= 16 : physical === bounds.bytes;
  const ifTestsPass = (all: readonly Value[], write: () => void): void =>
    fn.block((done) => {
      fn.block((failed) => {
        for (const test of all) fn.jump(failed, fn.op("i32.eqz", test), true);
        write();
        fn.jump(done);
      });
      fn.cold(scattered);
    });
  if (tests.length === 0 && Math.abs(stride) <= MAX_STRIDE) strided();
  else if (gang.program.plan.statements > HUGE_KERNEL_STATEMENTS) scattered();
  else if (pays) ifTestsPass(tests, strided);
  else {
    const pitched = pitchedPlace(bounds);
    if (pitched === undefined) scattered();
    else ifTestsPass(pitched.tests, () => use(pitched.place));
  }
}

function askTable(gang: Gang, instruction: MemoryInstruction): Place {
  const { fn, context, program, mask } = gang;
  gang.spill(RESOLVE_AREAS.pointers, "ptr", gang.vectors(instruction.args[0]));
  gang.spill(RESOLVE_AREAS.origins, "ptr", gang.vectors(originOf(instruction)));
  const where = [context.launch, context.scratch, context.thread, mask.bits];
  fn.call(
    resolveLanes(program),
    ...where,
    checkedBytes(instruction),
    Number(instruction.op !== "load"),
    instruction.at,
  );
  const steps = gang.unspill(RESOLVE_AREAS.addresses, "i32");
  return { base: fn.integer("i32", 0), offset: 0, steps, exclusive: false, slow: true };
}
