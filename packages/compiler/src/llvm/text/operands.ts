/** The syntax of operands: names, literals and constant expressions. */
import { MalformedIrError, Untranslatable } from "../errors.ts";
import { bytesOf, type Scanner } from "./scanner.ts";
import { isScalar, type LlvmType, memberOf, sizeOf, TYPE_WORD, type TypeReader } from "./types.ts";

/** A `getelementptr`: `base`, plus each index times its scale, plus `offset`. */
export interface AddressComputation {
  readonly kind: "address";
  readonly base: Operand;
  readonly indices: readonly { readonly index: Operand; readonly scale: bigint }[];
  readonly offset: bigint;
}

export type Operand = { readonly type: LlvmType } & (
  | { readonly kind: "local" | "global"; readonly name: string }
  /** A scalar's bit pattern, unsigned. */
  | { readonly kind: "literal"; readonly bits: bigint }
  | { readonly kind: "undefined" | "zero" }
  | { readonly kind: "aggregate"; readonly elements: readonly Operand[] }
  | { readonly kind: "string"; readonly bytes: Uint8Array }
  | { readonly kind: "cast"; readonly opcode: string; readonly source: Operand }
  | { readonly kind: "arithmetic"; readonly opcode: "add" | "sub" | "xor"; readonly operands: Operand[] }
  | AddressComputation
);

/** The keywords that begin an operand. */
export const OPERAND_WORD =
  /^(?:true|false|null|undef|poison|zeroinitializer|c|splat|getelementptr|add|sub|xor|trunc|bitcast|addrspacecast|ptrtoint|ptrtoaddr|inttoptr|blockaddress)$/;

const INTEGER = /-?\d+/y;
const FLOAT = /0xH?[0-9A-Fa-f]+|[-+]?\d+\.\d*(?:[eE][-+]?\d+)?/y;
const AGGREGATE_BRACKETS = [
  ["<{", "}>"],
  ["{", "}"],
  ["[", "]"],
  ["<", ">"],
];

const scratch = new DataView(new ArrayBuffer(8));

export function floatBits(value: number, width: number): bigint {
  if (width === 32) {
    scratch.setFloat32(0, value);
    return BigInt(scratch.getUint32(0));
  }
  scratch.setFloat64(0, value);
  return scratch.getBigUint64(0);
}

/** LLVM prints a float in hexadecimal as the double of the same value. */
function floatLiteral(token: string, width: number): bigint {
  if (token.startsWith("0xH")) return BigInt(`0x${token.slice(3)}`);
  if (!token.startsWith("0x")) return floatBits(Number(token), width);
  const double = BigInt(token);
  if (width === 64) return double;
  scratch.setBigUint64(0, double);
  const value = scratch.getFloat64(0);
  if (!Number.isNaN(value)) return floatBits(value, width);
  return ((double >> 63n) << 31n) | BigInt.asUintN(31, double >> 29n);
}

export class OperandReader {
  constructor(private readonly types: TypeReader) {}

  /** A type and then a value. */
  typed(scanner: Scanner): Operand {
    return this.read(scanner, this.types.read(scanner));
  }

  read(scanner: Scanner, type: LlvmType): Operand {
    const first = scanner.peek();
    if (first === "%") return { type, kind: "local", name: scanner.name(first) };
    if (first === "@") return { type, kind: "global", name: scanner.name(first) };
    if (first >= "a" && first <= "z") return this.keyword(scanner, type);
    if (type.kind === "float") {
      const token = scanner.match(FLOAT) ?? scanner.fail("a floating-point number");
      return { type, kind: "literal", bits: floatLiteral(token, type.bits) };
    }
    if (isScalar(type)) {
      const token = scanner.match(INTEGER) ?? scanner.fail("an integer");
      return { type, kind: "literal", bits: BigInt.asUintN(type.bits, BigInt(token)) };
    }
    const [, close] = AGGREGATE_BRACKETS.find(([open]) => scanner.accept(open)) ?? scanner.fail("a value");
    return { type, kind: "aggregate", elements: scanner.list(close, () => this.typed(scanner)) };
  }

  /** What follows `getelementptr` and its flags. */
  address(scanner: Scanner): Operand {
    let type: LlvmType = { kind: "array", element: this.types.read(scanner), length: 0 };
    scanner.expect(",");
    const base = this.typed(scanner);
    const indices: { index: Operand; scale: bigint }[] = [];
    let offset = 0n;
    while (scanner.accept(",") && scanner.peek() !== "!") {
      const index = this.typed(scanner);
      if (!isScalar(index.type) || !isScalar(base.type)) {
        throw new Untranslatable("vectors of pointers are not supported");
      }
      const literal = index.kind === "literal" ? BigInt.asIntN(index.type.bits, index.bits) : undefined;
      if (type.kind === "struct") {
        const field = memberOf(type, Number(literal));
        offset += BigInt(field.offset);
        type = field.type;
        continue;
      }
      type = memberOf(type, 0).type;
      const scale = BigInt(sizeOf(type));
      if (literal === undefined) indices.push({ index, scale });
      else offset += literal * scale;
    }
    offset = BigInt.asIntN(this.types.pointer.bits, offset);
    return { type: base.type, kind: "address", base, indices, offset };
  }

  private keyword(scanner: Scanner, type: LlvmType): Operand {
    const word = scanner.word();
    switch (word) {
      case "true":
        return { type, kind: "literal", bits: 1n };
      case "false":
      case "null":
        return { type, kind: "literal", bits: 0n };
      case "undef":
      case "poison":
        return { type, kind: "undefined" };
      case "zeroinitializer":
        return { type, kind: "zero" };
      case "c":
        return { type, kind: "string", bytes: bytesOf(scanner.string()) };
      case "blockaddress":
        throw new Untranslatable("taking the address of a label is not supported in device code");
    }
    if (!OPERAND_WORD.test(word)) throw new MalformedIrError(`"${word}" is not a value`);
    scanner.modifiers(TYPE_WORD);
    scanner.expect("(");
    const expression = this.expression(scanner, word, type);
    scanner.expect(")");
    return expression;
  }

  private expression(scanner: Scanner, opcode: string, type: LlvmType): Operand {
    if (opcode === "getelementptr") return this.address(scanner);
    const source = this.typed(scanner);
    if (opcode === "splat" && type.kind === "vector") {
      return { type, kind: "aggregate", elements: new Array(type.length).fill(source) };
    }
    if (opcode === "add" || opcode === "sub" || opcode === "xor") {
      scanner.expect(",");
      return { type, kind: "arithmetic", opcode, operands: [source, this.typed(scanner)] };
    }
    scanner.expect("to");
    this.types.read(scanner);
    return opcode === "addrspacecast" ? source : { type, kind: "cast", opcode, source };
  }
}
