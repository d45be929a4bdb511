/** Reads the textual LLVM IR that Clang makes for NVPTX, optimised or not, into the kernel IR's flow graphs. */
import {
  type FlowFunction,
  type FlowModule,
  type Global,
  type Kernel,
  UNKNOWN_LOCATION,
} from "@hipts/kernel-ir";
import { signatureOf } from "./debug/signatures.ts";
import { MalformedIrError } from "./errors.ts";
import { readFunction } from "./functions.ts";
import { ModuleContext } from "./module-context.ts";
import { isKernel } from "./text/function-syntax.ts";
import { outlineOf } from "./text/outline.ts";
import { unquote } from "./text/scanner.ts";
import { readVariable, userVariables } from "./variables.ts";

export { MalformedIrError };

/** Kernels are the first functions, so each has its own index. */
function findKernels(module: ModuleContext): Kernel[] {
  const { outline, locations, metadata, symbols, sourceTypes } = module;
  const definitions = [...outline.functions].filter(([, text]) => isKernel(text.header));
  return definitions.map(([name, text], index) => {
    const at = locations.of(metadata.attachedTo(text.header));
    return locations.blaming(
      () => at,
      () => {
        const { header, subprogram } = symbols.addKernel(name, at);
        return { signature: signatureOf(unquote(name), header, subprogram, sourceTypes), function: index };
      },
    );
  });
}

function readModule(module: ModuleContext): FlowModule {
  const { symbols, locations } = module;
  const kernels = findKernels(module);
  for (const name of userVariables(module)) symbols.addressOf(name, UNKNOWN_LOCATION);
  const functions: FlowFunction[] = [];
  const globals: Global[] = [];
  // Reading a function or a variable can bring more of either into use.
  while (functions.length < symbols.functions.length || globals.length < symbols.variables.length) {
    const next = functions.length;
    if (next < symbols.functions.length) {
      functions.push(readFunction(module, symbols.functions[next], kernels[next]?.signature));
    } else globals.push(readVariable(module, symbols.variables[globals.length]));
  }
  return {
    pointerBytes: module.outline.pointerBytes,
    kernels,
    functions: functions.map((read, index) => {
      const { address } = symbols.functions[index];
      return address === undefined ? read : { ...read, address };
    }),
    globals,
    files: locations.files,
    locations: locations.entries,
  };
}

/**
 * Reads the kernels, the user's device variables, and whatever those use.
 * Throws `UnsupportedError`, with the source line, for what has no translation.
 */
export function readLlvm(text: string): FlowModule {
  try {
    return readModule(new ModuleContext(outlineOf(text)));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new MalformedIrError(`a definition contains itself or is too large (${error.message})`);
  }
}
