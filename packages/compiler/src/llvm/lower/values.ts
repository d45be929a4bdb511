/**
 * How an LLVM value lives in the kernel IR. Aggregates and vectors are lists of scalars. An integer is
 * zero-extended to an `i32` or to as many `i64` limbs as it needs, low limb first. A half is its bits.
 */
import type { ValueId, ValueType } from "@hipts/kernel-ir";
import { MalformedIrError, Untranslatable } from "../errors.ts";
import { isScalar, type LlvmType, type ScalarType } from "../text/types.ts";
import type { Builder } from "./builder.ts";

export interface Scalar extends ScalarType {
  readonly parts: readonly ValueId[];
}

export interface Value {
  readonly type: LlvmType;
  readonly scalars: readonly Scalar[];
}

const MOST_SCALARS = 65536;

export function scalar({ kind, bits }: ScalarType, ...parts: ValueId[]): Scalar {
  return { kind, bits, parts };
}

export function integer(bits: number, ...parts: ValueId[]): Scalar {
  return { kind: "int", bits, parts };
}

export function registerTypes({ kind, bits }: ScalarType): ValueType[] {
  if (kind === "ptr") return ["ptr"];
  if (kind === "float" && bits > 16) return [bits === 32 ? "f32" : "f64"];
  if (bits <= 32) return [bits === 1 ? "i1" : "i32"];
  return new Array(Math.ceil(bits / 64)).fill("i64");
}

export function scalarCount(type: LlvmType): number {
  if (isScalar(type)) return 1;
  if (type.kind === "struct") return type.fields.reduce((sum, field) => sum + scalarCount(field), 0);
  return type.length * scalarCount(type.element);
}

export function scalarTypes(type: LlvmType): ScalarType[] {
  if (isScalar(type)) return [type];
  if (scalarCount(type) > MOST_SCALARS) {
    throw new Untranslatable(`a value may have at most ${MOST_SCALARS} members; pass this one by pointer`);
  }
  if (type.kind === "struct") return type.fields.flatMap(scalarTypes);
  const element = scalarTypes(type.element);
  return element.length === 0 ? [] : new Array<ScalarType[]>(type.length).fill(element).flat();
}

/** The type of a scalar, or of each lane of a vector. */
export function laneType(type: LlvmType): ScalarType {
  if (isScalar(type)) return type;
  if (type.kind === "vector") return type.element;
  throw new MalformedIrError(`expected a scalar or a vector but found a value of kind ${type.kind}`);
}

/** A value whose parts come from `makePart`, in order. */
export function assemble(type: LlvmType, makePart: (type: ValueType) => ValueId): Value {
  const scalars = scalarTypes(type).map((member) => scalar(member, ...registerTypes(member).map(makePart)));
  return { type, scalars };
}

export function partsOf(value: Value): ValueId[] {
  return value.scalars.flatMap(({ parts }) => parts);
}

export function partTypes(type: LlvmType): ValueType[] {
  return scalarTypes(type).flatMap(registerTypes);
}

export function single(value: Scalar): Value {
  return { type: value, scalars: [value] };
}

/** Applies `compute` to each lane. An operand that is not a vector goes to every lane. */
export function mapLanes<Result>(
  operands: readonly Value[],
  compute: (...lanes: Scalar[]) => Result,
): Result[] {
  const length = Math.max(...operands.map(({ scalars }) => scalars.length));
  return Array.from({ length }, (_, lane) =>
    compute(...operands.map(({ scalars }) => scalars[lane] ?? scalars[0])),
  );
}

export function literal(builder: Builder, type: ScalarType, value: bigint): Scalar {
  const bits = BigInt.asUintN(type.bits, value);
  const parts = registerTypes(type).map((part, limb) => builder.constant(part, bits >> BigInt(64 * limb)));
  return scalar(type, ...parts);
}

export function choose(builder: Builder, condition: ValueId, ifTrue: Scalar, ifFalse: Scalar): Scalar {
  return scalar(
    ifTrue,
    ...ifTrue.parts.map((part, limb) => builder.select(condition, part, ifFalse.parts[limb])),
  );
}
