/**
 * Neighbouring accesses, such as those to the fields of a `float4`, share one check and one address. Where
 * each lane has a record of its own, they also move whole records and transpose them.
 */
import { type Body, isPureStatement, type Statement } from "@hipts/kernel-ir";
import { type Member, type MemoryInstruction, originOf } from "./bounds.ts";
import { extentOf } from "./extents.ts";
import type { Gang } from "./gang.ts";
import { laneBytes } from "./lanes.ts";
import { emitLoads } from "./loads.ts";
import { offsetOf } from "./offsets.ts";
import { emitStores } from "./stores.ts";

const WINDOW_BYTES = 16;
const LOOKAHEAD = 48;

/** Emits the loads and stores of one body. */
export class Accesses {
  /** Each access that has joined a group, with the stores to emit in its place. */
  private readonly grouped = new Map<Statement, readonly Member[]>();

  constructor(
    private readonly gang: Gang,
    private readonly body: Body,
  ) {}

  emit(index: number): void {
    const { gang, body, grouped } = this;
    const access = body[index];
    if (!grouped.has(access)) {
      const members = findGroup(gang, body, index, grouped);
      for (const { instruction } of members) grouped.set(instruction, []);
      if (access.op === "load") emitLoads(gang, members);
      else grouped.set(members[members.length - 1].instruction, members);
    }
    const stores = grouped.get(access) as readonly Member[];
    if (stores.length > 0) emitStores(gang, stores);
  }
}

/**
 * The load or store at `start`, with the later ones that can be done together with it, in the order of the
 * source. Loads can move up past other loads, and stores down past pure code.
 */
function findGroup(gang: Gang, body: Body, start: number, taken: ReadonlyMap<Statement, unknown>): Member[] {
  const first = body[start] as MemoryInstruction;
  const origin = originOf(first);
  const extent = isPlainWord(gang, first) ? extentOf(gang, origin, first.op === "store") : undefined;
  if (extent === undefined || extent.open || extent.scale !== 1) return [{ instruction: first, delta: 0 }];

  const { terms, constant } = offsetOf(gang, first.args[0], origin);
  const members: Member[] = [{ instruction: first, delta: 0 }];
  const deltaOf = (other: MemoryInstruction): number | undefined => {
    if (!isPlainWord(gang, other) || originOf(other) !== origin || taken.has(other)) return undefined;
    const offset = offsetOf(gang, other.args[0], origin);
    const alike = (term: (typeof terms)[number], index: number): boolean =>
      term.value === terms[index].value &&
      term.scale === terms[index].scale &&
      term.extend === terms[index].extend;
    if (offset.terms.length !== terms.length || !offset.terms.every(alike)) return undefined;
    const delta = Number(offset.constant - constant);
    const fits = members.every(
      (member) => member.delta !== delta && Math.abs(member.delta - delta) < WINDOW_BYTES,
    );
    return fits && delta % 4 === 0 ? delta : undefined;
  };
  for (const statement of body.slice(start + 1, start + LOOKAHEAD)) {
    if (isPureStatement(statement)) continue;
    if (statement.op !== first.op) break;
    const other = statement as MemoryInstruction;
    const delta = deltaOf(other);
    if (delta !== undefined) members.push({ instruction: other, delta });
    else if (first.op === "store" || other.access.atomic || other.access.volatile) break;
  }
  const lowest = Math.min(...members.map(({ delta }) => delta));
  return members.map(({ instruction, delta }) => ({ instruction, delta: delta - lowest }));
}

function isPlainWord(gang: Gang, { op, access, args, results }: MemoryInstruction): boolean {
  const type = gang.typeOf(op === "load" ? results[0] : args[1]);
  return access.bytes === 4 && laneBytes(type) === 4 && !access.atomic && !access.volatile;
}
