/** Instructions that reserve, address, read or write memory. */
import type { MemoryOrder, MemoryScope } from "@hipts/kernel-ir";
import { Untranslatable } from "../errors.ts";
import { WARP_SIZE_VARIABLE } from "../function-context.ts";
import { atomicUpdate, compareExchange } from "../lower/atomics.ts";
import { type AccessOptions, load, store } from "../lower/memory.ts";
import { integer, partsOf, single } from "../lower/values.ts";
import { alignOf, type LlvmType } from "../text/types.ts";
import { type InstructionReaders, type InstructionText, lastFlag } from "./reader.ts";

function scopeOf(name: string | undefined): MemoryScope {
  if (name === "singlethread" || name === "block") return "block";
  return name === "device" || name === "cluster" ? "device" : "system";
}

/** A compare-exchange has two orderings, and gets what either asks for. */
function orderOf(orderings: string): MemoryOrder {
  const acquires = /acq|seq_cst/.test(orderings);
  const releases = /rel|seq_cst/.test(orderings);
  if (acquires) return releases ? "acquireRelease" : "acquire";
  return releases ? "release" : "relaxed";
}

const ACCESS_SUFFIX = /^\s*(?:syncscope\("([^"]*)"\))?([a-z_ ]*)(?:, align (\d+))?/;

/** Reads what follows the operands. */
function readOptions({ scanner, flags }: InstructionText, type: LlvmType): AccessOptions {
  const [, scope, orderings, align] = ACCESS_SUFFIX.exec(scanner.rest()) ?? [];
  return {
    align: align === undefined ? alignOf(type) : Number(align),
    ...(flags.has("volatile") && { volatile: true }),
    ...(orderings && { atomic: { order: orderOf(orderings), scope: scopeOf(scope) } }),
  };
}

export const ACCESS_READERS: InstructionReaders = {
  alloca(context, { scanner, result }) {
    const element = context.module.types.read(scanner);
    const count = /^, i\d/.test(scanner.rest())
      ? context.builder.constantOf(partsOf(context.next(scanner))[0])
      : 1n;
    if (count === undefined || !context.inEntryBlock) {
      throw new Untranslatable("alloca and arrays of variable length are not supported in device code");
    }
    const align = scanner.accept(", align") ? scanner.count() : alignOf(element);
    return context.pointer(
      context.allocate(result, { kind: "array", element, length: Number(count) }, align),
    );
  },
  getelementptr: (context, { scanner }) => context.valueOf(context.module.operands.address(scanner)),
  load(context, instruction) {
    const { scanner } = instruction;
    const { types, operands, symbols } = context.module;
    const type = types.read(scanner);
    scanner.expect(",");
    const source = operands.typed(scanner);
    const name = source.kind === "global" ? source.name : "";
    if (name === WARP_SIZE_VARIABLE && type.kind === "int" && type.bits === 32) {
      return single(integer(32, context.warpSize()));
    }
    const managed = name !== "" && type.kind === "ptr" && symbols.managedStorage(name);
    if (managed) return context.valueOf({ type, kind: "global", name: managed });
    return load(context.builder, type, partsOf(context.valueOf(source))[0], readOptions(instruction, type));
  },
  store(context, instruction) {
    const value = context.typed(instruction.scanner);
    const [pointer] = partsOf(context.next(instruction.scanner));
    store(context.builder, value, pointer, readOptions(instruction, value.type));
    return undefined;
  },
  atomicrmw(context, instruction) {
    const [pointer] = partsOf(context.typed(instruction.scanner));
    const operand = context.next(instruction.scanner);
    const options = readOptions(instruction, operand.type);
    return atomicUpdate(context.builder, lastFlag(instruction.flags), pointer, operand, options);
  },
  cmpxchg(context, instruction) {
    const [pointer] = partsOf(context.typed(instruction.scanner));
    const expected = context.next(instruction.scanner);
    const replacement = context.next(instruction.scanner);
    return compareExchange(
      context.builder,
      pointer,
      [expected, replacement],
      readOptions(instruction, expected.type),
    );
  },
  fence({ builder }, { flags }) {
    const scope = flags.get("syncscope")?.slice(1, -1);
    if (scope !== "singlethread") builder.emit({ op: "fence", scope: scopeOf(scope) }, []);
    return undefined;
  },
};
