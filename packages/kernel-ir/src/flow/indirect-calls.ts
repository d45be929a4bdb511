import type { ValueId, ValueType } from "../instructions.ts";
import { spellShape } from "../operand-types.ts";
import { rewriteInstructions } from "./cursor.ts";
import { type Draft, jump } from "./draft.ts";
import type { FlowModule } from "./graph.ts";

/** The functions that a pointer can name, by the shape of their parameters and results. */
export type CallTargets = ReadonlyMap<string, readonly { callee: number; address: bigint }[]>;

export function findCallTargets({ functions, kernels }: FlowModule): CallTargets {
  const kernelFunctions = new Set(kernels.map((kernel) => kernel.function));
  const targets = new Map<string, { callee: number; address: bigint }[]>();
  for (const [callee, { address, params, types, returns }] of functions.entries()) {
    if (address === undefined || kernelFunctions.has(callee)) continue;
    const shape = spellShape(typesOf(params, types), returns);
    const alike = targets.get(shape) ?? [];
    alike.push({ callee, address: BigInt(address) });
    targets.set(shape, alike);
  }
  return targets;
}

/** Turns each call through a pointer into a `switch` over direct calls. */
export function lowerIndirectCalls(draft: Draft, targets: CallTargets): void {
  rewriteInstructions(draft, (instruction, cursor) => {
    if (instruction.op !== "callIndirect") return cursor.append(instruction);
    const { at } = instruction;
    const [pointer, ...args] = instruction.args;
    const resultTypes = typesOf(instruction.results, draft.types);
    const candidates = targets.get(spellShape(typesOf(args, draft.types), resultTypes)) ?? [];

    const after = draft.addBlock([...instruction.results]);
    const arms = candidates.map(({ callee }) => {
      const results = resultTypes.map((type) => draft.addValue(type));
      const arm = draft.addBlock([], jump(after, results, at));
      draft.blocks[arm].instructions.push({ op: "call", callee, args, results, at });
      return arm;
    });
    arms.push(draft.addBlock([], { op: "trap", reason: "badCall", args: [], at }));
    const address = cursor.compute("ptrtoint", "i64", pointer);
    const cases = candidates.map((candidate) => candidate.address);
    const edges = arms.map((target) => ({ target, args: [] }));
    cursor.end({ op: "switch", args: [address], cases, edges, at }, after);
  });
}

function typesOf(values: readonly ValueId[], types: readonly ValueType[]): ValueType[] {
  return values.map((value) => types[value]);
}
