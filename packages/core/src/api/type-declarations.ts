/** Writes `types.generated.ts` from the table. A test keeps that file current; `vitest run -u` rewrites it. */
import { API_CALLBACKS } from "./named-types.ts";
import type { ApiFunction, ApiParameter, ApiType } from "./schema.ts";
import { API_FUNCTION_NAMES, API_STRUCT_NAMES, apiCallback, apiFunction, visibleFields } from "./table.ts";

/** `loose` is what a caller may pass, and `checked` is what comes out of the checks. */
type Form = "loose" | "checked";

function objectType(name: string, form: Form): string[] {
  return visibleFields(name).map((field) => {
    const optional = form === "loose" || field.union ? "?" : "";
    return `${field.name}${optional}: ${typeText(field.type, form)};`;
  });
}

function structText(name: string, form: Form): string {
  if (name.includes(".")) return `{ ${objectType(name, form).join(" ")} }`;
  if (form === "checked") return name;
  return name === "dim3" ? "Dimensions" : `${name}Init`;
}

function typeText(type: ApiType, form: Form): string {
  const loose = form === "loose";
  switch (type.kind) {
    case "scalar":
      if (type.scalar !== "exact64") return "number";
      return loose ? "number | bigint" : "bigint";
    case "attribute":
      return loose ? "number | bigint" : "number";
    case "enum":
      return `enums.${type.name}`;
    case "handle":
      return loose ? "Handle | null" : "Handle";
    case "address":
      return loose ? "Pointer | null" : "Pointer";
    case "memory":
      return loose ? "Memory" : "CheckedMemory";
    case "struct":
      return structText(type.name, form);
    case "callback":
      return `${type.name} | null`;
    case "function":
      return "ApiFunctionPointer";
    case "string":
      return type.nullable ? "string | null" : "string";
    case "text":
      return "string";
    case "image":
      return loose ? "ArrayBufferView | ArrayBuffer" : "Uint8Array";
    case "arguments":
      return loose ? "KernelArguments" : "Uint8Array | null";
    case "reference":
      return typeText(type.target, form);
    case "array":
    case "list": {
      const element = typeText(type.element, form);
      return loose ? `ArrayLike<${element}> | null` : `${element}[]`;
    }
  }
}

function parameterList(inputs: readonly ApiParameter[], form: Form): string {
  const mayOmit = (input: ApiParameter): boolean =>
    input.default !== undefined || input.optional || input.type.kind === "arguments";
  const texts = inputs.map((input, index) => {
    const name = input.name === "function" ? "kernel" : input.name;
    const omittable = form === "loose" && inputs.slice(index).every(mayOmit);
    const text = typeText(input.type, form);
    return `${name}${omittable ? "?" : ""}: ${text}${input.optional && !text.endsWith("null") ? " | null" : ""}`;
  });
  return `(${texts.join(", ")})`;
}

/** A backend may leave fields out of a struct that it returns. */
function resultText({ outputs, returns }: ApiFunction, structForm: Form): string {
  const text = (type: ApiType): string => typeText(type, type.kind === "struct" ? structForm : "checked");
  if (returns) return text(returns);
  if (outputs.length <= 1) return outputs.length ? text(outputs[0].type) : "void";
  return `{ ${outputs.map(({ name, type }) => `${name}: ${text(type)}`).join("; ")} }`;
}

function callerMethod(described: ApiFunction): string {
  const result = resultText(described, "checked");
  return `${described.name}${parameterList(described.inputs, "loose")}: ${described.blocking ? `Promise<${result}>` : result};`;
}

function backendMethod(described: ApiFunction): string {
  const result = resultText(described, "loose");
  return `${described.name}: ${parameterList(described.inputs, "checked")} => ${described.blocking ? `${result} | Promise<${result}>` : result};`;
}

function interfaceText(name: string, members: readonly string[]): string {
  return `export interface ${name} {\n  ${members.join("\n  ")}\n}`;
}

export function typeDeclarations(): string {
  const functions = API_FUNCTION_NAMES.toSorted().map(apiFunction);
  const sections = [
    `// Generated from the API table by type-declarations.ts. Do not edit.
import type * as enums from "./enums/index.ts";
import type { ApiFunctionPointer, CheckedMemory, Dimensions, Handle, KernelArguments, Memory, Pointer } from "./values.ts";`,
    ...Object.keys(API_CALLBACKS).map(
      (name) => `export type ${name} = ${parameterList(apiCallback(name).parameters, "checked")} => unknown;`,
    ),
    ...API_STRUCT_NAMES.toSorted().flatMap((name) => [
      interfaceText(name, objectType(name, "checked")),
      ...(name === "dim3" ? [] : [interfaceText(`${name}Init`, objectType(name, "loose"))]),
    ]),
    `/** The HIP API, as \`gpu.hip\` offers it. */\n${interfaceText("HipApi", functions.map(callerMethod))}`,
    `/** The HIP API, as a backend provides it. */\n${interfaceText("HipImplementation", functions.map(backendMethod))}`,
  ];
  return `${sections.join("\n\n")}\n`;
}
