/** Which operands and results each instruction takes. */
import {
  type Access,
  FLOAT_BINARY_OPS,
  FLOAT_COMPARE_OPS,
  FLOAT_UNARY_OPS,
  INTEGER_BINARY_OPS,
  INTEGER_COMPARE_OPS,
  INTEGER_UNARY_OPS,
  type Operation,
  type ValueType,
} from "./instructions.ts";

const INTEGERS: readonly ValueType[] = ["i32", "i64"];
const FLOATS: readonly ValueType[] = ["f32", "f64"];
export const VALUE_TYPES: readonly ValueType[] = ["i1", ...INTEGERS, ...FLOATS, "ptr"];

/** Such as `i32,i32>i1`. */
export function spellShape(args: readonly ValueType[], results: readonly ValueType[]): string {
  return `${args.join()}>${results.join()}`;
}

const SHAPES = new Map<string, string[]>();

function allow(ops: readonly Operation["op"][], shapes: readonly string[]): void {
  for (const op of ops) SHAPES.set(op, [...(SHAPES.get(op) ?? []), ...shapes]);
}

for (const type of INTEGERS) {
  allow(INTEGER_BINARY_OPS, [`${type},${type}>${type}`]);
  allow(INTEGER_UNARY_OPS, [`${type}>${type}`]);
  allow(INTEGER_COMPARE_OPS, [`${type},${type}>i1`]);
  allow(["sitofp", "uitofp"], [`${type}>f32`, `${type}>f64`]);
}
for (const type of FLOATS) {
  allow(FLOAT_BINARY_OPS, [`${type},${type}>${type}`]);
  allow(FLOAT_UNARY_OPS, [`${type}>${type}`]);
  allow(FLOAT_COMPARE_OPS, [`${type},${type}>i1`]);
  allow(["fptosi", "fptoui"], [`${type}>i32`, `${type}>i64`]);
}
for (const type of VALUE_TYPES) {
  allow(["const"], [`>${type}`]);
  allow(["select"], [`i1,${type},${type}>${type}`]);
}
allow(["and", "or", "xor"], ["i1,i1>i1"]);
allow(INTEGER_COMPARE_OPS, ["ptr,ptr>i1"]);
allow(["zext", "sext"], ["i1>i32", "i1>i64", "i32>i64"]);
allow(["trunc"], ["i64>i32"]);
allow(["fpext"], ["f32>f64"]);
allow(["fptrunc"], ["f64>f32"]);
allow(["bitcast"], ["i32>f32", "f32>i32", "i64>f64", "f64>i64"]);
allow(["ptrtoint"], ["ptr>i64"]);
allow(["inttoptr"], ["i64>ptr"]);
allow(["ptradd"], ["ptr,i64>ptr"]);
allow(["threadIdx", "blockIdx", "blockDim", "gridDim", "warpSize", "laneId"], [">i32"]);
allow(["dynamicSharedBytes", "heapBytes", "cooperative"], [">i32"]);
allow(["arguments", "global", "local", "heap", "gridState"], [">ptr"]);
allow(["fence", "barrier"], [">"]);
allow(["warpBarrier"], ["i64>"]);
allow(["ballot"], ["i64,i1>i64"]);
allow(["shuffle"], ["i64,i32,i32,i32>i32"]);
allow(["printf"], ["ptr,ptr>i32"]);
allow(["clock"], [">i64"]);

/** The types of the values that memory can hold in this many bytes. */
function storedTypes(bytes: Access["bytes"], pointerBytes: number): ValueType[] {
  const pointers: ValueType[] = bytes === pointerBytes ? ["ptr"] : [];
  if (bytes === 8) return ["i64", "f64", ...pointers];
  if (bytes === 4) return ["i32", "f32", ...pointers];
  return bytes === 1 || bytes === 2 ? ["i32"] : [];
}

/** As `spellShape` spells them. A call has none of its own, and neither has an unknown operation. */
export function allowedShapes(operation: Operation, pointerBytes: number): readonly string[] {
  switch (operation.op) {
    case "argument":
      return storedTypes(operation.bytes, pointerBytes).map((type) => `>${type}`);
    case "load":
      return storedTypes(operation.access.bytes, pointerBytes).map((type) => `ptr>${type}`);
    case "store":
      return storedTypes(operation.access.bytes, pointerBytes).map((type) => `ptr,${type}>`);
    case "atomic": {
      const width = operation.access.bytes * 8;
      const [integer, float] = [`i${width}`, `f${width}`];
      if (operation.operation === "compareExchange") {
        return [integer, float].map((type) => `ptr,${type},${type}>${type}`);
      }
      const isFloat = ["fadd", "fmin", "fmax"].includes(operation.operation);
      const types = operation.operation === "exchange" ? [integer, float] : [isFloat ? float : integer];
      return types.map((type) => `ptr,${type}>${type}`);
    }
    default:
      return SHAPES.get(operation.op) ?? [];
  }
}
