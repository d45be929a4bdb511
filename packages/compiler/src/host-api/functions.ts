/** The API table's functions as C++: their prototypes, and the overloads that save callers a cast. */
import type { ApiFunction, ApiParameter } from "@hipts/core";

/** The names that HIP gives to a `const void*` that is a kernel. */
const KERNEL_PARAMETER = /^(f|func|fPtr|function_address|hostFunction|symbolPtr)$/;

/** HIP has no overloads of these, so its programs may hand them to `std::bind` and the like. */
const OVERLOADED_ONLY_IN_CUDA = /^hipGraph\w+Symbol$/;

/** Defaults that only the C++ overloads have, in HIP or in CUDA. */
const OVERLOAD_DEFAULTS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  hipMemcpyToSymbolAsync: { offset: "0", kind: "hipMemcpyHostToDevice" },
  hipMemcpyFromSymbolAsync: { offset: "0", kind: "hipMemcpyDeviceToHost" },
  hipLaunchCooperativeKernel: { sharedMemBytes: "0", stream: "0" },
  hipOccupancyMaxPotentialBlockSize: { dynSharedMemPerBlk: "0", blockSizeLimit: "0" },
};

interface TypedParameter {
  readonly template: string;
  readonly declaration: string;
  readonly argument: string;
}

function defaultOf({ cType, default: value }: ApiParameter): string | undefined {
  return value === undefined ? undefined : `(${cType})${value}ull`;
}

function withDefault(declaration: string, value: string | undefined): string {
  return value === undefined ? declaration : `${declaration} = ${value}`;
}

export function declareParameter(parameter: ApiParameter): string {
  return withDefault(`${parameter.cType} ${parameter.name}`, defaultOf(parameter));
}

export function declareFunction({ name, cReturnType, parameters }: ApiFunction): string {
  const list = parameters.map(declareParameter);
  return `${cReturnType} ${name}(${list.join(", ")});`;
}

function typedParameter({ name, cType, type, direction }: ApiParameter): TypedParameter | undefined {
  if (type.kind !== "address") return undefined;
  if (direction === "out" && cType === "void**") {
    return { template: "class Element", declaration: `Element** ${name}`, argument: `(void**)${name}` };
  }
  if (cType !== "const void*") return undefined;
  if (name === "symbol") {
    const argument = `(const void*)__builtin_addressof(${name})`;
    return { template: "class Variable", declaration: `Variable& ${name}`, argument };
  }
  if (!KERNEL_PARAMETER.test(name)) return undefined;
  return { template: "class Function", declaration: `Function* ${name}`, argument: `(const void*)${name}` };
}

/** A template that takes typed pointers, variables or kernels where the C function takes `void` pointers. */
export function defineOverload({ name, cReturnType, parameters }: ApiFunction): string[] {
  const typed = parameters.map(typedParameter);
  const templates = typed.flatMap((parameter) => parameter?.template ?? []);
  if (templates.length === 0) return [];
  const list = parameters.map((parameter, index) =>
    withDefault(
      typed[index]?.declaration ?? `${parameter.cType} ${parameter.name}`,
      defaultOf(parameter) ?? OVERLOAD_DEFAULTS[name]?.[parameter.name],
    ),
  );
  const call = parameters.map((parameter, index) => typed[index]?.argument ?? parameter.name);
  const overload = `template <${templates.join(", ")}> inline ${cReturnType} ${name}(${list.join(", ")}) {\n  return ${name}(${call.join(", ")});\n}`;
  return OVERLOADED_ONLY_IN_CUDA.test(name) ? ["#ifdef __HIPTS_CUDA__", overload, "#endif"] : [overload];
}
