/** What the instructions of one function share while they are read: the builder, and the values so far. */
import type { LocationId, ValueId } from "@hipts/kernel-ir";
import { variableNames } from "./debug/names.ts";
import { MalformedIrError } from "./errors.ts";
import { Builder } from "./lower/builder.ts";
import { cast } from "./lower/conversions.ts";
import { arithmetic, resize } from "./lower/integers.ts";
import { assemble, laneType, literal, mapLanes, scalar, single, type Value } from "./lower/values.ts";
import type { ModuleContext } from "./module-context.ts";
import type { AddressComputation, Operand } from "./text/operands.ts";
import type { Scanner } from "./text/scanner.ts";
import { integerType, type LlvmType, sizeOf } from "./text/types.ts";

/** Atomics on bytes and halves work on the word around them, which must not start outside the variable. */
export const SMALLEST_VARIABLE_ALIGN = 4;

/** The headers' `warpSize`, which has no storage because it is not known until the launch. */
export const WARP_SIZE_VARIABLE = "__hipts_warp_size_value";

export class FunctionContext {
  readonly builder = new Builder();
  readonly values = new Map<string, Value>();
  inEntryBlock = true;
  private sourceNames?: Map<string, string>;

  constructor(
    readonly module: ModuleContext,
    private readonly body: string,
    private readonly firstUse: LocationId,
  ) {}

  /** The user's line that is behind the current instruction, even if that is in a header's function. */
  blame(): LocationId {
    return this.builder.at || this.firstUse;
  }

  /** Reads a type and a value. */
  typed(scanner: Scanner): Value {
    return this.valueOf(this.module.operands.typed(scanner));
  }

  /** Reads a comma, a type and a value. */
  next(scanner: Scanner): Value {
    scanner.expect(",");
    return this.typed(scanner);
  }

  /** Reads a value whose type is known. */
  untyped(scanner: Scanner, type: LlvmType): Value {
    return this.valueOf(this.module.operands.read(scanner, type));
  }

  /** Private memory for the variable whose address LLVM calls `name`. */
  allocate(name: string, type: LlvmType, align: number): ValueId {
    this.sourceNames ??= variableNames(this.body, this.module.metadata);
    return this.builder.local({
      name: this.sourceNames.get(name) ?? "(temporary)",
      size: sizeOf(type),
      align: Math.max(align, SMALLEST_VARIABLE_ALIGN),
    });
  }

  pointer(address: ValueId): Value {
    return single(scalar(this.module.types.pointer, address));
  }

  valueOf(operand: Operand): Value {
    const { builder } = this;
    const { type } = operand;
    switch (operand.kind) {
      case "local": {
        const value = this.values.get(operand.name);
        if (!value) throw new MalformedIrError(`%${operand.name} is used before it is defined`);
        return value;
      }
      case "global": {
        if (operand.name === WARP_SIZE_VARIABLE) return this.pointer(this.warpSizeSlot());
        const { global, offset } = this.module.symbols.addressOf(operand.name, this.blame());
        return this.pointer(global === undefined ? builder.constant("ptr", offset) : builder.global(global));
      }
      case "literal":
        return single(literal(builder, laneType(type), operand.bits));
      case "undefined":
        return assemble(type, (part) => builder.undefined(part));
      case "zero":
        return assemble(type, (part) => builder.constant(part, 0n));
      case "aggregate":
        return { type, scalars: operand.elements.flatMap((element) => this.valueOf(element).scalars) };
      case "string":
        return {
          type,
          scalars: Array.from(operand.bytes, (byte) => literal(builder, integerType(8), BigInt(byte))),
        };
      case "cast":
        return cast(builder, operand.opcode, this.valueOf(operand.source), type);
      case "arithmetic": {
        const values = operand.operands.map((value) => this.valueOf(value));
        return {
          type,
          scalars: mapLanes(values, (left, right) => arithmetic(builder, operand.opcode, left, right)),
        };
      }
      case "address":
        return this.pointer(this.address(operand));
    }
  }

  warpSize(): ValueId {
    return this.builder.emit({ op: "warpSize" }, [], ["i32"])[0];
  }

  private warpSizeSlot(): ValueId {
    const slot = this.builder.local({ name: "warpSize", size: 4, align: 4 });
    this.builder.emit({ op: "store", access: { bytes: 4, align: 4 } }, [slot, this.warpSize()]);
    return slot;
  }

  private address({ base, indices, offset }: AddressComputation): ValueId {
    const { builder } = this;
    let [pointer] = this.valueOf(base).scalars[0].parts;
    for (const { index, scale } of indices) {
      const [value] = this.valueOf(index).scalars;
      const truncated = resize(builder, value, Math.min(value.bits, this.module.types.pointer.bits));
      const [count] = resize(builder, truncated, 64, true).parts;
      pointer = builder.compute(
        "ptradd",
        "ptr",
        pointer,
        scale === 1n ? count : builder.binary("mul", count, scale),
      );
    }
    return builder.offset(pointer, offset);
  }
}
