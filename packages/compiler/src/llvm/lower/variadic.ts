/**
 * Variable arguments travel in the caller's private memory, each aligned naturally, where Clang's `va_arg`
 * expects them. The function takes their address as one more parameter.
 */
import type { ValueId } from "@hipts/kernel-ir";
import type { FunctionContext } from "../function-context.ts";
import { byValueOf } from "../text/function-syntax.ts";
import { alignOf, alignUp, sizeOf } from "../text/types.ts";
import type { Argument } from "./intrinsics.ts";
import { copy, store } from "./memory.ts";
import { partsOf } from "./values.ts";

export function packVariableArguments(
  { builder, module }: FunctionContext,
  args: readonly Argument[],
): ValueId {
  let size = 0;
  const slots = args.map((value) => {
    const struct = byValueOf(value.attributes, module.types);
    const align = struct?.align ?? alignOf(value.type);
    const offset = alignUp(size, align);
    size = offset + sizeOf(struct?.type ?? value.type);
    return { value, struct, align, offset };
  });
  const align = Math.max(1, ...slots.map((slot) => slot.align));
  const buffer = builder.local({ name: "(variable arguments)", size, align });
  for (const { value, struct, align, offset } of slots) {
    const place = builder.offset(buffer, BigInt(offset));
    if (struct) copy(builder, place, partsOf(value)[0], sizeOf(struct.type), align);
    else store(builder, value, place, { align });
  }
  return buffer;
}
