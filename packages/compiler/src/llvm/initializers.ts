/** Lays a constant out as bytes, with relocations where it points to a variable. */
import type { Global, LocationId, Relocation } from "@hipts/kernel-ir";
import { Untranslatable } from "./errors.ts";
import type { ModuleContext } from "./module-context.ts";
import type { Address } from "./symbols.ts";
import type { Operand } from "./text/operands.ts";
import { isScalar, memberOf, sizeOf } from "./text/types.ts";

function tooComplex(): never {
  throw new Untranslatable("this initial value computes with addresses in a way that is not supported");
}

class Image {
  readonly relocations: Relocation[] = [];
  private readonly bytes: Uint8Array;
  private end = 0;

  constructor(
    private readonly module: ModuleContext,
    private readonly at: LocationId,
    size: number,
  ) {
    this.bytes = new Uint8Array(size);
  }

  leadingBytes(): Uint8Array {
    return this.bytes.slice(0, this.end);
  }

  write(constant: Operand, offset: number): void {
    const { type } = constant;
    if (constant.kind === "zero" || constant.kind === "undefined") return;
    if (constant.kind === "string") {
      this.bytes.set(constant.bytes, offset);
      this.end = offset + constant.bytes.length;
    } else if (constant.kind !== "aggregate") this.writeScalar(constant, offset);
    else if (type.kind === "vector" && type.element.bits !== 8 * sizeOf(type.element)) {
      const width = BigInt(type.element.bits);
      const lanes = constant.elements.map((lane) => (lane.kind === "literal" ? lane.bits : 0n));
      const packed = lanes.reduceRight((higher, lane) => (higher << width) | lane);
      this.writeBits(packed, offset);
    } else {
      for (const [index, element] of constant.elements.entries()) {
        this.write(element, offset + memberOf(type, index).offset);
      }
    }
  }

  private writeScalar(constant: Operand, offset: number): void {
    if (!isScalar(constant.type)) tooComplex();
    const { global, offset: value } = this.evaluate(constant);
    this.writeBits(BigInt.asUintN(constant.type.bits, value), offset);
    if (global === undefined) return;
    if (constant.type.bits < this.module.types.pointer.bits) tooComplex();
    this.relocations.push({ offset, global });
    this.end = offset + sizeOf(constant.type);
  }

  private writeBits(bits: bigint, offset: number): void {
    for (let rest = bits, place = offset; rest !== 0n; rest >>= 8n) {
      this.bytes[place++] = Number(rest & 0xffn);
      this.end = place;
    }
  }

  private evaluate(constant: Operand): Address {
    switch (constant.kind) {
      case "literal":
        return { offset: constant.bits };
      case "global":
        return this.module.symbols.addressOf(constant.name, this.at);
      case "cast":
        return this.evaluate(constant.source);
      case "address": {
        if (constant.indices.length > 0) tooComplex();
        const base = this.evaluate(constant.base);
        return { ...base, offset: base.offset + constant.offset };
      }
      case "arithmetic": {
        const [left, right] = constant.operands.map((operand) => this.evaluate(operand));
        if (constant.opcode === "xor" || right.global !== undefined) tooComplex();
        return { ...left, offset: left.offset + (constant.opcode === "add" ? right.offset : -right.offset) };
      }
      default:
        return tooComplex();
    }
  }
}

export function initialContents(
  module: ModuleContext,
  constant: Operand,
  at: LocationId,
): Pick<Global, "initial" | "relocations"> {
  if (constant.kind === "zero" || constant.kind === "undefined") return {};
  const image = new Image(module, at, sizeOf(constant.type));
  image.write(constant, 0);
  const { relocations } = image;
  const initial = image.leadingBytes();
  return { ...(initial.length > 0 && { initial }), ...(relocations.length > 0 && { relocations }) };
}
