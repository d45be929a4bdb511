/**
 * Checks an access against its origin's extent.
 *
 * The usual path tests a whole gang at once, and only ever errs by failing. A failure is looked at lane by
 * lane, exactly: it is either a fault, or a false alarm from an idle lane or an unusual offset.
 */
import type { Access, Instruction, ValueId } from "@hipts/kernel-ir";
import { OVERREAD_BYTES } from "../kernel-abi.ts";
import type { Value } from "./assembler/nodes.ts";
import type { Extent } from "./extents.ts";
import { emitFault } from "./faults.ts";
import type { Gang } from "./gang.ts";
import { type Offset, offsetOf, rangeOfOffset, type Term } from "./offsets.ts";

export type MemoryInstruction = Instruction & { readonly access: Access };

/** One of a group of accesses that differ only by a constant: `delta` bytes past the lowest. */
export interface Member {
  readonly instruction: MemoryInstruction;
  readonly delta: number;
}

/** Prepares to compute the exact offset of a lane from the extent's start. It may use the first spill areas. */
export type ExactOffsets = () => (lane: Value) => Value;
export const EXACT_OFFSET_AREAS = 3;

export function originOf({ args }: MemoryInstruction): ValueId {
  return args[args.length - 1];
}

/** An atomic on a byte is an exchange of the aligned word around it, which may overhang its allocation. */
export function checkedBytes(instruction: MemoryInstruction): number {
  const { bytes, atomic } = instruction.access;
  const exchanges =
    instruction.op === "atomic" ? instruction.operation === "compareExchange" : instruction.op === "load";
  return atomic && exchanges && bytes === 4 ? 1 : bytes;
}

export class Bounds {
  readonly offset: Offset;
  readonly bytes: number;
  /** The ranges of the offset's terms already show that it is within the extent. */
  readonly proven: boolean;
  /** The one term, if the access is the usual `pointer[index + constant]` with a 32-bit index. */
  readonly index: Term | undefined;

  constructor(
    readonly gang: Gang,
    private readonly members: readonly Member[],
    readonly extent: Extent,
  ) {
    const { instruction } = members.find(({ delta }) => delta === 0) as Member;
    this.offset = offsetOf(gang, instruction.args[0], originOf(instruction));
    this.bytes = Math.max(...members.map((member) => member.delta + checkedBytes(member.instruction)));
    const range = rangeOfOffset(this.offset);
    const size = extent.size.constant;
    this.proven = range !== undefined && size !== undefined && range[0] >= 0 && range[1] + this.bytes <= size;
    const { terms, constant } = this.offset;
    const near = (bytes: bigint): boolean => Math.abs(Number(bytes)) <= OVERREAD_BYTES / 4;
    const plain =
      terms.length === 1 && terms[0].extend && terms[0].scale > 0n && near(terms[0].scale) && near(constant);
    this.index = plain ? terms[0] : undefined;
  }

  /** One more than the greatest offset at which `span` bytes fit. */
  limit(span: number): Value {
    return this.atLeastZero(this.gang.fn.op("i64.sub", this.extent.size, span - 1));
  }

  /**
   * The indices at which `span` bytes fit between the origin and the extent's end: `count` of them, an `i32`,
   * from `least` on. Those before the origin are left to the exact check.
   */
  indices({ scale, extend }: Term, span: number): { least: number; count: Value } {
    const { fn } = this.gang;
    const [step, constant] = [Number(scale), Number(this.offset.constant)];
    const least = Math.max(Math.ceil(-constant / step), extend === "u" ? 0 : -Infinity) + 0;
    const { size, lead } = this.extent;
    // An origin that is in no allocation has an empty extent, at any distance from it.
    const room = fn.select(fn.op("i64.le_u", lead, size), fn.op("i64.sub", size, lead), fn.integer("i64", 0));
    const spare = this.atLeastZero(fn.op("i64.add", room, step - span - constant - least * step));
    const count = fn.op("i64.div_u", spare, step);
    const capped = fn.select(fn.op("i64.lt_u", count, 2 ** 30), count, fn.integer("i64", 2 ** 30));
    return { least, count: fn.op("i32.wrap_i64", capped) };
  }

  /** Emits the exact check, which goes on only if every active lane is within the extent. */
  findFault(exactOffsets: ExactOffsets): void {
    const { gang, members } = this;
    const { fn } = gang;
    const offsetAt = exactOffsets();
    const originAt = gang.laneReader(EXACT_OFFSET_AREAS, originOf(members[0].instruction));
    gang.forEachLane((lane) => {
      for (const { instruction, delta } of members) {
        const offset = fn.op("i64.add", offsetAt(lane), delta);
        fn.if(fn.op("i64.ge_u", offset, this.limit(checkedBytes(instruction))), () => {
          const origin = originAt(lane);
          const address = fn.op("i64.add", origin, fn.op("i64.sub", offset, this.extent.lead));
          const kind = instruction.op === "load" ? "read" : "write";
          emitFault(gang, {
            kind,
            at: instruction.at,
            lane,
            address,
            bytes: instruction.access.bytes,
            origin,
          });
        });
      }
    });
  }

  private atLeastZero(value: Value): Value {
    const { fn } = this.gang;
    return fn.select(fn.op("i64.gt_s", value, 0), value, fn.integer("i64", 0));
  }
}
