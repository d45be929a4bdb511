/** Calls: to the module's functions, through pointers, to intrinsics and to the device itself. */
import type { ValueId } from "@hipts/kernel-ir";
import { nameFromSymbol } from "../debug/names.ts";
import { Untranslatable } from "../errors.ts";
import type { FunctionContext } from "../function-context.ts";
import type { FlowOperation } from "../lower/builder.ts";
import { DEVICE_CALLS } from "../lower/device-calls.ts";
import { type Argument, callIntrinsic, IGNORED_INTRINSIC } from "../lower/intrinsics.ts";
import { assemble, partsOf, partTypes, type Value } from "../lower/values.ts";
import { packVariableArguments } from "../lower/variadic.ts";
import { VARIABLE_ARGUMENTS } from "../text/function-syntax.ts";
import { OPERAND_WORD } from "../text/operands.ts";
import type { Scanner } from "../text/scanner.ts";
import type { LlvmType } from "../text/types.ts";
import type { InstructionReader, InstructionReaders } from "./reader.ts";

/** Only a call with variable arguments lists the types of the fixed ones. */
function readFixedCount({ module }: FunctionContext, scanner: Scanner): number | undefined {
  if (!scanner.accept("(")) return undefined;
  return scanner.list(")", () => scanner.accept(VARIABLE_ARGUMENTS) || module.types.read(scanner)).length - 1;
}

function readArguments(
  context: FunctionContext,
  scanner: Scanner,
  fixedCount: number | undefined,
): Argument[] {
  scanner.expect("(");
  const args = scanner.list(")", () => {
    const type = context.module.types.read(scanner);
    const attributes = scanner.modifiers(OPERAND_WORD);
    return { ...context.untyped(scanner, type), attributes };
  });
  if (fixedCount === undefined) return args;
  const packed = context.pointer(packVariableArguments(context, args.slice(fixedCount)));
  return [...args.slice(0, fixedCount), { ...packed, attributes: new Map() }];
}

function emitCall(
  { builder }: FunctionContext,
  operation: FlowOperation,
  args: ValueId[],
  type: LlvmType,
): Value {
  const results = builder.emit(operation, args, partTypes(type));
  let next = 0;
  return assemble(type, () => results[next++]);
}

function callByName(
  context: FunctionContext,
  name: string,
  args: Argument[],
  type: LlvmType,
): Value | undefined {
  const { builder, module } = context;
  const parts = args.flatMap(partsOf);
  const given = parts.map((part) => builder.types[part]);
  if (module.outline.functions.has(name)) {
    const callee = module.symbols.functionIndex(name, context.blame());
    const { parameters, returns } = module.symbols.functions[callee].header;
    const taken = parameters.flatMap((parameter) => partTypes(parameter.type));
    if (`${given}:${partTypes(type)}` === `${taken}:${partTypes(returns)}`) {
      return emitCall(context, { op: "call", callee }, parts, type);
    }
    builder.trap("badCall");
    return undefined;
  }
  const deviceCall = DEVICE_CALLS.get(name);
  if (deviceCall) {
    const { operation, takes = [], gives = "" } = deviceCall;
    if (`${given.slice(0, takes.length)}:${partTypes(type)}` !== `${takes}:${gives}`) {
      throw new Untranslatable(`${name} is declared with the wrong type`);
    }
    return emitCall(context, operation, parts.slice(0, takes.length), type);
  }
  if (name.startsWith("llvm.")) return callIntrinsic(context, name, args, type);
  if (name !== "__hipts_assert_fail") {
    throw new Untranslatable(
      `${nameFromSymbol(name)} is called from device code but has no definition there`,
    );
  }
  builder.trap("assert", parts);
  return undefined;
}

const readCall: InstructionReader = (context, { scanner }) => {
  const { types, operands, symbols } = context.module;
  const type = types.read(scanner);
  const fixedCount = readFixedCount(context, scanner);
  if (scanner.accept("asm ")) {
    // An empty statement without outputs only holds back the optimiser, which has already run.
    if (partTypes(type).length === 0 && /^[a-z ]*"\s*",/.test(scanner.rest())) return undefined;
    throw new Untranslatable("inline assembly is not supported; write this in C++");
  }
  const callee = operands.read(scanner, types.pointer);
  if (callee.kind === "global" && symbols.isFunction(callee.name)) {
    if (IGNORED_INTRINSIC.test(callee.name)) return context.valueOf({ type, kind: "zero" });
    return callByName(
      context,
      symbols.resolveAlias(callee.name),
      readArguments(context, scanner, fixedCount),
      type,
    );
  }
  const args = [context.valueOf(callee), ...readArguments(context, scanner, fixedCount)];
  return emitCall(context, { op: "callIndirect" }, args.flatMap(partsOf), type);
};

/** After `tail` and its like, `call` is one more flag. */
export const CALL_READERS: InstructionReaders = {
  call: readCall,
  tail: readCall,
  musttail: readCall,
  notail: readCall,
};
