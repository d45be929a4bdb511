/** How Clang passes the API table's types in wasm32. A struct goes by address, and so does a returned one. */
import { API_FUNCTION_NAMES, type ApiFunction, type ApiParameter, apiFunction } from "@hipts/core";
import { type BridgedFunction, SERVICES, type WasmType } from "../protocol.ts";

export const POINTER_BYTES = 4;

export function wasmType({ direction, type }: ApiParameter): WasmType {
  if (direction === "out" || direction === "inout" || type.kind !== "scalar") return "i32";
  if (type.scalar === "f32") return "f32";
  return type.scalar.endsWith("64") ? "i64" : "i32";
}

export function returnsStruct({ returns }: ApiFunction): boolean {
  return returns?.kind === "struct";
}

/** Where each parameter starts among the mailbox's argument words. */
export function wordOffsets(described: ApiFunction): number[] {
  let next = Number(returnsStruct(described));
  return described.parameters.map((parameter) => {
    const offset = next;
    next += wasmType(parameter) === "i64" ? 2 : 1;
    return offset;
  });
}

/** The functions that a program imports, or all of them if it can look them up by name. */
export function bridgedFunctions(module: WebAssembly.Module): {
  functions: BridgedFunction[];
  takesAddresses: boolean;
} {
  const imports = new Set(WebAssembly.Module.imports(module).map(({ name }) => name));
  const imported = API_FUNCTION_NAMES.filter((name) => imports.has(name) || name === "hipLaunchKernel");
  const takesAddresses = imported.some((name) =>
    apiFunction(name).outputs.some(({ type }) => type.kind === "function"),
  );
  const functions = (takesAddresses ? API_FUNCTION_NAMES : imported).map((name): BridgedFunction => {
    const described = apiFunction(name);
    const parameters = described.parameters.map(wasmType);
    return {
      name,
      index: SERVICES.length + API_FUNCTION_NAMES.indexOf(name),
      parameters: returnsStruct(described) ? ["i32", ...parameters] : parameters,
      hasResult: !returnsStruct(described),
    };
  });
  return { functions, takesAddresses };
}
