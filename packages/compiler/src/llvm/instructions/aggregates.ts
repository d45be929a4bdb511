/** Instructions that take apart or build structs, arrays and vectors. */
import type { Builder } from "../lower/builder.ts";
import { compare, resize } from "../lower/integers.ts";
import { choose, laneType, type Scalar, scalarCount, single, type Value } from "../lower/values.ts";
import type { Scanner } from "../text/scanner.ts";
import { type LlvmType, memberOf, structOf } from "../text/types.ts";
import type { InstructionReaders } from "./reader.ts";

/** Reads the indices of a member, and finds its place among the aggregate's scalars. */
function readMember(scanner: Scanner, aggregate: LlvmType): { type: LlvmType; start: number; end: number } {
  let type = aggregate;
  let start = 0;
  while (scanner.accept(",") && scanner.peek() !== "!") {
    const index = scanner.count();
    const member = memberOf(type, index).type;
    start +=
      type.kind === "struct"
        ? scalarCount(structOf(type.fields.slice(0, index)))
        : index * scalarCount(member);
    type = member;
  }
  return { type, start, end: start + scalarCount(type) };
}

/** Gives `ifNamed` in the lane that `index` names. */
function forLane(builder: Builder, index: Value, lane: number, ifNamed: Scalar, otherwise: Scalar): Scalar {
  const wanted = resize(builder, index.scalars[0], 32);
  const known = builder.constantOf(wanted.parts[0]);
  if (known !== undefined) return known === BigInt(lane) ? ifNamed : otherwise;
  const isNamed = compare(builder, "eq", wanted, BigInt(lane));
  return choose(builder, isNamed, ifNamed, otherwise);
}

export const AGGREGATE_READERS: InstructionReaders = {
  extractvalue(context, { scanner }) {
    const aggregate = context.typed(scanner);
    const { type, start, end } = readMember(scanner, aggregate.type);
    return { type, scalars: aggregate.scalars.slice(start, end) };
  },
  insertvalue(context, { scanner }) {
    const { type, scalars } = context.typed(scanner);
    const member = context.next(scanner);
    const { start, end } = readMember(scanner, type);
    return { type, scalars: scalars.slice(0, start).concat(member.scalars, scalars.slice(end)) };
  },
  extractelement(context, { scanner }) {
    const { scalars } = context.typed(scanner);
    const index = context.next(scanner);
    return single(
      scalars.reduce((found, value, lane) => forLane(context.builder, index, lane, value, found)),
    );
  },
  insertelement(context, { scanner }) {
    const { type, scalars } = context.typed(scanner);
    const [element] = context.next(scanner).scalars;
    const index = context.next(scanner);
    return {
      type,
      scalars: scalars.map((value, lane) => forLane(context.builder, index, lane, element, value)),
    };
  },
  shufflevector(context, { scanner }) {
    const first = context.typed(scanner);
    const lanes = [...first.scalars, ...context.next(scanner).scalars];
    const element = laneType(first.type);
    const [unspecified] = context.valueOf({ type: element, kind: "undefined" }).scalars;
    const scalars = context
      .next(scanner)
      .scalars.map(({ parts }) => lanes[Number(context.builder.constantOf(parts[0]))] ?? unspecified);
    return { type: { kind: "vector", element, length: scalars.length }, scalars };
  },
};
