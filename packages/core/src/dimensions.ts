import type { dim3 } from "./api/types.generated.ts";
import { describeValue } from "./describe-value.ts";
import { HipError } from "./error.ts";
import { isList, isRecord, isUint32 } from "./shapes.ts";

function axis(value: unknown, label: string): number {
  if (isUint32(value)) return value;
  const fractional = typeof value === "number" && value > 0 && value % 1 > 0;
  throw new HipError("hipErrorInvalidValue", {
    detail: `${label} needs whole numbers from 1 to 4294967295, but got ${describeValue(value)}`,
    hint: fractional ? "Round up with Math.ceil." : "Give a number, [x, y, z] or { x, y, z }.",
  });
}

function hasOnlyAxes(value: object): boolean {
  for (const key in value) if (key !== "x" && key !== "y" && key !== "z") return false;
  return true;
}

function axes(x: unknown = 1, y: unknown = 1, z: unknown = 1, label = ""): dim3 {
  return { x: axis(x, label), y: axis(y, label), z: axis(z, label) };
}

/** Zero gets through, since HIP has a code of its own for an empty launch. */
export function toDim3(value: unknown, label: string): dim3 {
  if (typeof value === "object") {
    if (isList(value) && value.length >= 1 && value.length <= 3)
      return axes(value[0], value[1], value[2], label);
    if (isRecord(value) && hasOnlyAxes(value)) return axes(value.x, value.y, value.z, label);
  }
  return { x: axis(value, label), y: 1, z: 1 };
}
