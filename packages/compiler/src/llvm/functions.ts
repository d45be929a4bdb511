/** Translates one function: its parameters here, and then its blocks. */
import type { KernelSignature } from "@hipts/core";
import type { FlowFunction, ValueId } from "@hipts/kernel-ir";
import { readBlocks } from "./control-flow.ts";
import { isLibrary } from "./debug/locations.ts";
import { nameFromSymbol, qualifiedName } from "./debug/names.ts";
import { FunctionContext } from "./function-context.ts";
import { copy, readValue } from "./lower/memory.ts";
import { assemble, partsOf, partTypes, type Value } from "./lower/values.ts";
import type { ModuleContext } from "./module-context.ts";
import type { FunctionSymbol } from "./symbols.ts";
import { type Parameter, splitBlocks } from "./text/function-syntax.ts";
import { sizeOf } from "./text/types.ts";

/** A struct passed by value arrives as a pointer to the caller's, and the callee makes its own. */
function ownCopy(context: FunctionContext, { name, byValue }: Parameter, passed: Value): Value {
  if (!byValue) return passed;
  const own = context.allocate(name, byValue.type, byValue.align);
  copy(context.builder, own, partsOf(passed)[0], sizeOf(byValue.type), byValue.align);
  return context.pointer(own);
}

function kernelArgument(context: FunctionContext, parameter: Parameter, start: number): Value {
  const { builder } = context;
  if (!parameter.byValue) {
    return readValue(
      builder,
      parameter.type,
      (offset, bytes, type) => builder.emit({ op: "argument", offset: start + offset, bytes }, [], [type])[0],
    );
  }
  const [buffer] = builder.emit({ op: "arguments" }, [], ["ptr"]);
  const inPlace = context.pointer(builder.offset(buffer, BigInt(start)));
  return parameter.byValue.written ? ownCopy(context, parameter, inPlace) : inPlace;
}

function bindParameters(
  context: FunctionContext,
  parameters: readonly Parameter[],
  signature: KernelSignature | undefined,
): ValueId[] {
  return parameters.flatMap((parameter, index) => {
    if (signature) {
      context.values.set(
        parameter.name,
        kernelArgument(context, parameter, signature.parameters[index].offset),
      );
      return [];
    }
    const passed = assemble(parameter.type, (type) => context.builder.newValue(type));
    context.values.set(parameter.name, ownCopy(context, parameter, passed));
    return partsOf(passed);
  });
}

/** `signature` is given for a kernel. */
export function readFunction(
  module: ModuleContext,
  { name, body, header, subprogram, firstUse }: FunctionSymbol,
  signature: KernelSignature | undefined,
): FlowFunction {
  const context = new FunctionContext(module, body, firstUse);
  const { builder } = context;
  builder.at = module.locations.of(subprogram);
  return module.locations.blaming(
    () => context.blame(),
    () => {
      const params = bindParameters(context, header.parameters, signature);
      readBlocks(context, splitBlocks(body, header.parameters));
      return {
        name: qualifiedName(subprogram) || nameFromSymbol(name),
        params,
        returns: partTypes(header.returns),
        types: builder.types,
        locals: builder.locals,
        blocks: builder.finish(),
        library: !subprogram || isLibrary(subprogram),
        noInline: / noinline /.test(header.attributes),
      };
    },
  );
}
