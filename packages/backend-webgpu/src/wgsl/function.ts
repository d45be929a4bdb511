/** Writes the statements of one function or region, once memory and wavefronts have been lowered. */
import {
  type ArithmeticOp,
  type Body,
  findDefinitions,
  type Instruction,
  type Statement,
  type ValueId,
  type ValueType,
} from "@hipts/kernel-ir";
import { arithmetic } from "./arithmetic.ts";
import { type StatementWriter, writeBody } from "./control.ts";
import { FMA } from "./fused.ts";
import { expressionOf, writerOf } from "./intrinsics.ts";
import { findProtectedFloats } from "./rounding.ts";
import type { Shader } from "./shader.ts";
import { fromWords, literal, lowBytes, opaqueFloat, WGSL_TYPES, word } from "./values.ts";

const AXES = ["x", "y", "z"];
const FLOAT_ARITHMETIC: ReadonlySet<string> = new Set(["fadd", "fsub", "fmul", "fdiv"]);

export interface FunctionContext {
  readonly shader: Shader;
  readonly types: readonly ValueType[];
  /** The address of a variable, the heap or the argument buffer. */
  addressOf(instruction: Instruction): string;
  /** The statements for a branch to another region. */
  handOver?(label: number, args: readonly string[]): string;
}

export function nameOf(value: ValueId): string {
  return `v${value}`;
}

export function writeStatements(body: Body, context: FunctionContext): string {
  return writeBody(body, new FunctionWriter(body, context));
}

/** Up to four bytes of the argument buffer. */
function argumentWord(offset: number, bytes = 4): string {
  const skipped = offset % 4;
  const first = `launch.argument${offset - skipped}`;
  let bits = skipped === 0 ? first : `(${first} >> ${8 * skipped}u)`;
  if (skipped + bytes > 4)
    bits = `(${bits} | (launch.argument${offset - skipped + 4} << ${32 - 8 * skipped}u))`;
  return bytes < 4 ? `(${bits} & ${word(lowBytes(bytes))})` : bits;
}

export function readArgument(type: ValueType, offset: number, bytes: number): string {
  return fromWords(
    type,
    bytes === 8 ? [argumentWord(offset), argumentWord(offset + 4)] : [argumentWord(offset, bytes)],
  );
}

class FunctionWriter implements StatementWriter {
  private readonly definitions: readonly (Statement | undefined)[];
  private readonly protectedFloats: ReadonlySet<ValueId>;

  constructor(
    body: Body,
    private readonly context: FunctionContext,
  ) {
    this.definitions = findDefinitions([body]);
    this.protectedFloats = findProtectedFloats(
      body,
      context.types,
      this.definitions,
      !context.shader.variant.adapter.followsIeee,
    );
  }

  value(value: ValueId): string {
    const definition = this.definitions[value];
    return definition?.op === "const" ? literal(this.context.types[value], definition.bits) : nameOf(value);
  }

  variable(value: ValueId, initial?: string): [string, string] {
    const name = nameOf(value);
    return [name, `var ${name}${initial ? ` = ${initial}` : `: ${WGSL_TYPES[this.context.types[value]]}`};`];
  }

  instruction(instruction: Instruction): string {
    const { args, results } = instruction;
    const write = writerOf(instruction);
    if (write !== undefined) return write(this.values(args), results.map(nameOf));
    if (instruction.op === "const") return "";
    if (args.length === 0) return `let ${nameOf(results[0])} = ${this.read(instruction)};`;
    const square = this.inverseRootOf(instruction);
    return square === undefined
      ? this.compute(instruction)
      : `let ${nameOf(results[0])} = inverseSqrt(${nameOf(square)});`;
  }

  leave(statement: Statement): string {
    const { shader, handOver } = this.context;
    const args = this.values(statement.args);
    if (statement.op === "branch") return `${handOver?.(statement.label, args)}\nreturn;`;
    if (statement.op !== "trap") return "return;";
    const site = shader.site({ kind: statement.reason, at: statement.at });
    return `check_wide(false, ${site}, ${args[0] ?? "vec2u()"});\nreturn;`;
  }

  tooDeep({ at }: Statement): Error {
    return this.context.shader.unsupported("control flow is nested more deeply than WebGPU allows", at);
  }

  private values(values: readonly ValueId[]): string[] {
    return values.map((value) => this.value(value));
  }

  private read(instruction: Instruction): string {
    const { shader, types, addressOf } = this.context;
    switch (instruction.op) {
      case "threadIdx":
        return "thread";
      case "blockIdx":
        return `block.${AXES[instruction.axis]}`;
      case "gridDim":
        return `launch.grid${AXES[instruction.axis].toUpperCase()}`;
      case "dynamicSharedBytes":
      case "heapBytes":
        return `launch.${instruction.op}`;
      case "argument":
        return (
          expressionOf(instruction) ??
          readArgument(types[instruction.results[0]], instruction.offset, instruction.bytes)
        );
      case "clock":
        throw shader.unsupported("WebGPU has no clock that a kernel can read", instruction.at);
      default:
        return addressOf(instruction);
    }
  }

  /** Only in a library function, `rsqrtf`, do the two steps have one place in the source. It promises 2 ulp. */
  private inverseRootOf({ op, args, at }: Instruction): ValueId | undefined {
    const root = this.definitions[args[1]];
    const matches = op === "fdiv" && this.value(args[0]) === "1f" && root?.op === "sqrt" && root.at === at;
    const isPlain = this.context.shader.variant.adapter.inSoftware;
    return matches && !isPlain && this.definitions[root.args[0]]?.op !== "const" ? root.args[0] : undefined;
  }

  private compute({ op, args, results: [result] }: Instruction): string {
    const { shader, types } = this.context;
    const name = nameOf(result);
    const operands = this.values(args);
    let opening = "";
    if (FLOAT_ARITHMETIC.has(op)) {
      // An optimiser would take x * 0 for 0, and x + 0 for x.
      for (const [index, operand] of operands.entries())
        if (operand === "0f") operands[index] = opaqueFloat("0u");
      if (args[0] === args[1] && types[result] === "f32" && (op === "fsub" || op === "fdiv"))
        operands[1] = opaqueFloat(`bitcast<u32>(${operands[1]})`);
    }
    // A driver may round the product first if it can work it out itself, or share it with another use.
    if (op === FMA)
      operands[0] = `bitcast<f32>(bitcast<u32>(${operands[0]}) ^ (launch.zero * ${result + 1}u))`;
    if (op === "select" && types[result] === "f32") {
      // An optimiser would take the choice for a minimum or maximum, which drops a NaN.
      const test = this.definitions[args[0]];
      const compared = (test?.op === "xor" ? this.definitions[test.args[0]] : test)?.args ?? [];
      const arm = [1, 2].find((index) => this.definitions[args[index]]?.op !== "const");
      if (arm && compared.includes(args[1]) && compared.includes(args[2]))
        operands[arm] = opaqueFloat(`bitcast<u32>(${operands[arm]})`);
    }
    if (args.every((arg) => this.definitions[arg]?.op === "const")) {
      // WGSL rejects a constant expression that overflows. A named value is not one.
      opening = `let ${name}_first = ${operands[0]};\n`;
      operands[0] = `${name}_first`;
    }
    const expression = arithmetic(
      op as ArithmeticOp,
      operands,
      types[args[0]],
      types[result],
      shader.variant.adapter,
    );
    const value = this.protectedFloats.has(result) ? opaqueFloat(`bitcast<u32>(${expression})`) : expression;
    return `${opening}let ${name} = ${value};`;
  }
}
