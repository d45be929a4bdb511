/** Where pointers point, as far as constants tell, and which locals are reached in no other way. */
import type { ValueId } from "../instructions.ts";
import { type Draft, exitUses } from "./draft.ts";
import type { FlowInstruction } from "./graph.ts";

export interface Place {
  readonly base: ValueId;
  readonly offset: number;
}

type Definitions = readonly (FlowInstruction | undefined)[];

/** A longer copy or fill keeps its local in memory. The largest kernel argument of CUDA has this size. */
const LONGEST_SPLIT_COPY = 4096;

export function placeOf(draft: Draft, definitions: Definitions, pointer: ValueId): Place {
  const definition = definitions[pointer];
  const bits = definition?.op === "ptradd" ? draft.bitsOf(definition.args[1]) : undefined;
  if (!definition || bits === undefined) return { base: pointer, offset: 0 };
  return { base: definition.args[0], offset: Number(BigInt.asIntN(64, bits)) };
}

/**
 * The addresses of the locals that are only ever accessed at constant places within their bounds.
 * With `copies` set to "escape", any copy or fill rules a local out.
 */
export function findSplittableLocals(
  draft: Draft,
  definitions: Definitions,
  copies: "escape" | "split",
): Set<ValueId> {
  const sizes = new Map<ValueId, number>();
  for (const [value, leaf] of draft.leaves) {
    if (leaf.op === "local") sizes.set(value, draft.locals[leaf.index].size);
  }
  if (sizes.size === 0) return new Set();

  const use = (value: ValueId, accessedBytes: number): void => {
    if (draft.types[value] !== "ptr") return;
    const { base, offset } = placeOf(draft, definitions, value);
    const size = sizes.get(base);
    if (size !== undefined && (offset < 0 || offset + accessedBytes > size)) sizes.delete(base);
  };
  for (const { instructions, exit } of draft.blocks) {
    for (const instruction of instructions) {
      const { op, args } = instruction;
      if (op === "ptradd" && sizes.has(args[0]) && draft.bitsOf(args[1]) !== undefined) continue;
      for (let position = 0; position < args.length; position++) {
        use(args[position], accessedBytes(draft, instruction, position, copies));
      }
    }
    for (const value of exitUses(exit).flat()) use(value, ESCAPES);
  }
  return new Set(sizes.keys());
}

const ESCAPES = Number.POSITIVE_INFINITY;

function accessedBytes(
  draft: Draft,
  user: FlowInstruction,
  position: number,
  copies: "escape" | "split",
): number {
  if (user.op === "load" || user.op === "store") {
    const { bytes, volatile, atomic } = user.access;
    return position === 0 && !volatile && !atomic ? bytes : ESCAPES;
  }
  if (copies === "split" && (user.op === "copy" || user.op === "fill")) {
    return shortLength(draft, user) ?? ESCAPES;
  }
  return ESCAPES;
}

/** The length of a copy or fill, if it is constant and short enough to split. */
export function shortLength(draft: Draft, { args }: FlowInstruction): number | undefined {
  const bytes = draft.bitsOf(args[2]);
  return bytes !== undefined && bytes <= LONGEST_SPLIT_COPY ? Number(bytes) : undefined;
}
