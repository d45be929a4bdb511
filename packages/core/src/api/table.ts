/** The API table. Entries are parsed when first asked for, which keeps start-up short. */
import * as functionTopics from "./functions/index.ts";
import { API_CALLBACKS, API_ENUMS, ATTRIBUTE_TYPES } from "./named-types.ts";
import { readFunction, readStruct, type WrittenStruct } from "./notation.ts";
import { declaredType, defaultValue, resolveParameters, valueType } from "./resolve.ts";
import type { ApiCallback, ApiField, ApiFunction, ApiStruct, ApiType } from "./schema.ts";
import * as structTopics from "./structs/index.ts";

type Topics = typeof functionTopics;
export type ApiFunctionName = { [Topic in keyof Topics]: keyof Topics[Topic] }[keyof Topics];

const FUNCTIONS = new Map(
  Object.entries(functionTopics).flatMap(([topic, entries]) =>
    Object.entries(entries).map(([name, text]) => [name, { topic, text }] as const),
  ),
);
const STRUCTS: Readonly<Record<string, string>> = Object.assign({}, ...Object.values(structTopics));

export const API_FUNCTION_NAMES = [...FUNCTIONS.keys()] as readonly ApiFunctionName[];
export const API_STRUCT_NAMES: readonly string[] = Object.keys(STRUCTS);

const functions = new Map<string, ApiFunction>();
const structs = new Map<string, ApiStruct>();

export function isApiFunction(name: string): name is ApiFunctionName {
  return FUNCTIONS.has(name);
}

export function apiFunction(name: string): ApiFunction {
  const known = functions.get(name);
  if (known) return known;
  const entry = FUNCTIONS.get(name);
  if (!entry) throw new Error(`The API table has no function ${name}`);
  const { marks, returnType, parameters: written } = readFunction(entry.text);
  const parameters = resolveParameters(written);
  const described: ApiFunction = {
    name,
    topic: entry.topic,
    parameters,
    inputs: parameters.filter(({ direction }) => direction === "in" || direction === "inout"),
    outputs: parameters.filter(({ direction }) => direction === "out" || direction === "inout"),
    cReturnType: returnType || (entry.topic === "hiprtc" ? "hiprtcResult" : "hipError_t"),
    returns: returnType ? valueType(returnType, marks) : undefined,
    blocking: marks.has("blocking"),
    symbol: marks.get("symbol")?.[0] ?? name,
  };
  functions.set(name, described);
  return described;
}

function defineStruct(name: string, { kind, fields }: WrittenStruct): void {
  const resolved = fields.map((written): ApiField => {
    const { marks, body } = written;
    const innerName = `${name}.${written.name}`;
    if (body) defineStruct(innerName, body);
    return {
      name: written.name,
      cType: written.cType,
      type: body ? { kind: "struct", name: innerName } : declaredType(written),
      default: defaultValue(written),
      reserved: marks.has("reserved"),
      bits: written.bits,
      selector: marks.get("selector")?.[0],
      when: marks.get("when")?.[0],
    };
  });
  structs.set(name, { name, kind, fields: resolved });
}

export function apiStruct(name: string): ApiStruct {
  const [outer] = name.split(".");
  if (!structs.has(outer) && outer in STRUCTS) defineStruct(outer, readStruct(STRUCTS[outer]));
  const struct = structs.get(name);
  if (!struct) throw new Error(`The API table has no struct ${name}`);
  return struct;
}

export interface VisibleField extends ApiField {
  /** The name of the union that it is a member of. */
  readonly union?: string;
}

/** The properties of a struct's JavaScript object: no padding, and an anonymous union's members in its place. */
export function visibleFields(name: string): VisibleField[] {
  const { kind, fields } = apiStruct(name);
  return fields.flatMap((field): VisibleField[] => {
    if (field.reserved) return [];
    if (field.name === "" && field.type.kind === "struct") return visibleFields(field.type.name);
    return [kind === "union" ? { ...field, union: name } : field];
  });
}

export function apiCallback(name: string): ApiCallback {
  return { name, parameters: resolveParameters(readFunction(API_CALLBACKS[name]).parameters) };
}

export function enumMembers(name: string): [member: string, value: number][] {
  return Object.entries(API_ENUMS[name]).filter(
    (entry): entry is [string, number] => typeof entry[1] === "number",
  );
}

/** The type behind the `void*` of an `attribute`, whose selector is of the given enum and has the given value. */
export function attributeType(enumName: string, value: number): ApiType {
  return valueType(ATTRIBUTE_TYPES[API_ENUMS[enumName][value]] ?? ATTRIBUTE_TYPES[enumName]);
}
