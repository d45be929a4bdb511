/** The API table's constants and types as C++. */
import {
  API_CALLBACKS,
  API_CONSTANTS,
  API_ENUMS,
  API_HANDLES,
  API_STRUCT_NAMES,
  API_TYPE_ALIASES,
  type ApiField,
  apiCallback,
  apiStruct,
  enumMembers,
} from "@hipts/core";

/** Constants that are not plain integers in C. */
const CONSTANT_TYPES: readonly (readonly [name: RegExp, cType: string])[] = [
  [/^HIP_LAUNCH_PARAM_/, "void*"],
  [/^hipStream(Legacy|PerThread)$/, "hipStream_t"],
  [/^hip(DrvLaunch|KernelNode|Stream)Attribute/, "hipLaunchAttributeID"],
];

export function declareConstants(): string[] {
  return Object.entries(API_CONSTANTS).map(([name, value]) => {
    const cType = CONSTANT_TYPES.find(([pattern]) => pattern.test(name))?.[1];
    const literal = value < 0 ? `(${value})` : `0x${value.toString(16)}`;
    return `#define ${name} ${cType ? `((${cType})${literal})` : literal}`;
  });
}

/** Everything but the structs' bodies, for the names that `wanted` accepts. */
export function declareNamedTypes(wanted: (name: string) => boolean): string[] {
  const each = (table: object, declare: (name: string) => string): string[] =>
    Object.keys(table).filter(wanted).map(declare);
  return [
    ...each(API_ENUMS, (name) => {
      const members = enumMembers(name).map(([member, value]) => `  ${member} = ${value},\n`);
      return `enum ${name} {\n${members.join("")}};`;
    }),
    ...each(API_HANDLES, (name) => `typedef ${API_HANDLES[name]}* ${name};`),
    ...structNames()
      .filter(wanted)
      .map((name) => `${apiStruct(name).kind} ${name};`),
    ...each(API_TYPE_ALIASES, (name) => `typedef ${API_TYPE_ALIASES[name]} ${name};`),
    ...each(API_CALLBACKS, (name) => {
      const parameters = apiCallback(name).parameters.map(({ cType }) => cType);
      return `typedef void (*${name})(${parameters.join(", ")});`;
    }),
  ];
}

/** `dim3` has constructors, so it is written by hand. */
function structNames(): string[] {
  return API_STRUCT_NAMES.filter((name) => name !== "dim3");
}

/** Each struct comes after those that it holds. */
export function defineStructs(): string[] {
  const waiting = new Set(structNames());
  const definitions: string[] = [];

  const define = (name: string): void => {
    if (waiting.delete(name)) definitions.push(`${apiStruct(name).kind} ${name} ${body(name)};`);
  };
  const body = (name: string): string => `{ ${apiStruct(name).fields.map(field).join(" ")} }`;
  const field = ({ name, cType, type, bits }: ApiField): string => {
    const isInPlace = type.kind === "struct" && type.name.includes(".");
    if (isInPlace) return `${cType} ${body(type.name)} ${name};`;
    define(API_TYPE_ALIASES[cType] ?? cType);
    return `${cType} ${name}${"length" in type ? `[${type.length}]` : ""}${bits ? ` : ${bits}` : ""};`;
  };

  for (const name of structNames()) define(name);
  return definitions;
}
