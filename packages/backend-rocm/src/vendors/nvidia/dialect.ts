/** The headers with which NVRTC takes HIP C++. */

const AXES = ["x", "y", "z"].flatMap((axis) =>
  ["ThreadIdx", "BlockIdx", "BlockDim", "GridDim"].map(
    (name) => `#define hip${name}_${axis} ${name[0].toLowerCase()}${name.slice(1)}.${axis}`,
  ),
);

const INTEGERS = Object.entries({ 8: "char", 16: "short", 32: "int", 64: "long long" }).map(
  ([bits, type]) => `typedef signed ${type} int${bits}_t; typedef unsigned ${type} uint${bits}_t;`,
);

const SHUFFLES = ["", "_up", "_down", "_xor"].map(
  (
    kind,
  ) => `template <class Value> __device__ Value __hipts_shfl${kind}(Value value, int operand, int width = 32) {
  return __shfl${kind}_sync(__activemask(), value, operand, width);
}
#define __shfl${kind} __hipts_shfl${kind}`,
);

const VOTES = Object.entries({ ballot: "unsigned long long", any: "int", all: "int" }).map(
  ([
    name,
    type,
  ]) => `inline __device__ ${type} __hipts_${name}(int vote) { return __${name}_sync(__activemask(), vote); }
#define __${name} __hipts_${name}`,
);

const VECTOR_TYPES = "char uchar short ushort int uint long ulong longlong ulonglong float double".split(" ");

/** As templates, which lose to the operators that CUDA programs often define for themselves. */
const VECTOR_OPERATORS = `
template <class Vector> struct __hipts_vector {};
${VECTOR_TYPES.flatMap((type) => [1, 2, 3, 4].map((length) => `template <> struct __hipts_vector<${type}${length}> { typedef decltype(${type}${length}::x) Element; enum { length = ${length} }; };`)).join("\n")}
#define __HIPTS_VECTOR template <class Vector, class Element = typename __hipts_vector<Vector>::Element> __device__
#define __HIPTS_SCALAR typename __hipts_vector<Vector>::Element
#define __HIPTS_EACH _Pragma("unroll") for (int i = 0; i < __hipts_vector<Vector>::length; i++)
${["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"]
  .map(
    (op) => `
__HIPTS_VECTOR Vector& operator${op}=(Vector& a, Vector b) { __HIPTS_EACH ((Element*)&a)[i] ${op}= ((Element*)&b)[i]; return a; }
__HIPTS_VECTOR Vector& operator${op}=(Vector& a, __HIPTS_SCALAR b) { __HIPTS_EACH ((Element*)&a)[i] ${op}= b; return a; }
__HIPTS_VECTOR Vector operator${op}(Vector a, Vector b) { return a ${op}= b; }
__HIPTS_VECTOR Vector operator${op}(Vector a, __HIPTS_SCALAR b) { return a ${op}= b; }
__HIPTS_VECTOR Vector operator${op}(__HIPTS_SCALAR a, Vector b) { __HIPTS_EACH ((Element*)&b)[i] = a ${op} ((Element*)&b)[i]; return b; }`,
  )
  .join("")}
__HIPTS_VECTOR Vector operator-(Vector a) { return a *= -1; }
__HIPTS_VECTOR bool operator==(Vector a, Vector b) { __HIPTS_EACH if (((Element*)&a)[i] != ((Element*)&b)[i]) return false; return true; }
__HIPTS_VECTOR bool operator!=(Vector a, Vector b) { return !(a == b); }`;

/** Those that HIP has and CUDA lacks. They are templates for the same reason. */
const FLOAT_ATOMICS = [
  ["float", "int", "__float_as_int", "__int_as_float"],
  ["double", "unsigned long long", "__double_as_longlong", "__longlong_as_double"],
].map(
  ([real, word, toWord, toReal]) => `
template <int = 0> __device__ ${real} atomicCAS(${real}* cell, ${real} expected, ${real} value) { return ${toReal}(atomicCAS((${word}*)cell, (${word})${toWord}(expected), (${word})${toWord}(value))); }
template <int = 0> __device__ ${real} atomicExch(${real}* cell, ${real} value) { return ${toReal}(atomicExch((${word}*)cell, (${word})${toWord}(value))); }
template <int = 0> __device__ ${real} atomicSub(${real}* cell, ${real} value) { return atomicAdd(cell, -value); }
${[
  ["Min", "<"],
  ["Max", ">"],
]
  .map(
    ([name, beats]) => `template <int = 0> __device__ ${real} atomic${name}(${real}* cell, ${real} value) {
  ${real} old = *(volatile ${real}*)cell;
  while (value ${beats} old) {
    ${real} found = atomicCAS(cell, old, value);
    if (${toWord}(found) == ${toWord}(old)) break;
    old = found;
  }
  return old;
}`,
  )
  .join("\n")}`,
);

/** Always at the widest scope and the strongest order. */
const SCOPED_ATOMICS = ["Add", "Sub", "And", "Or", "Xor", "Min", "Max"].map(
  (
    name,
  ) => `template <class Cell, class Value> __device__ Cell __hipts_fetch_${name}(Cell* cell, Value value) {
  __threadfence_system();
  Cell old = atomic${name}_system(cell, (Cell)value);
  __threadfence_system();
  return old;
}
#define __hip_atomic_fetch_${name.toLowerCase()}(cell, value, order, scope) __hipts_fetch_${name}(cell, value)`,
);

const COMPLEX_NAMES = `Complex FloatComplex DoubleComplex ComplexFloatToDouble ComplexDoubleToFloat`
  .split(" ")
  .concat("Creal Cimag Cabs Conj Cadd Csub Cmul Cdiv Cfma".split(" ").flatMap((name) => [name, `${name}f`]))
  .map((name) => `#define hip${name} cu${name}\n#define make_hip${name} make_cu${name}`);

const PRELUDE = `#pragma once
#define __HIPCC__ 1
#define __HIP_PLATFORM_NVIDIA__ 1
#define __HIP_DEVICE_COMPILE__ 1
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
${[...AXES, ...INTEGERS, ...SHUFFLES, ...VOTES, VECTOR_OPERATORS, ...FLOAT_ATOMICS, ...SCOPED_ATOMICS].join("\n")}
typedef int64_t intptr_t; typedef uint64_t uintptr_t;
#define __lane_id() ((threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) % 32)
#define __fns32 __fns
#define INFINITY __int_as_float(0x7f800000)
#define NAN __int_as_float(0x7fc00000)
#define M_PI 3.14159265358979323846
#define INT_MAX 2147483647
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX 4294967295u
#define FLT_MAX 3.40282347e+38f
#define FLT_MIN 1.17549435e-38f
#define FLT_EPSILON 1.19209290e-7f
#define DBL_MAX 1.7976931348623157e+308
#define DBL_MIN 2.2250738585072014e-308
#define DBL_EPSILON 2.2204460492503131e-16
`;

const BUILT_IN =
  `hip/hip_runtime.h hip/hip_runtime_api.h cuda.h cuda_runtime.h stdint.h cstdint stddef.h cstddef stdio.h
  cstdio stdlib.h cstdlib string.h cstring math.h cmath assert.h cassert float.h cfloat limits.h climits`.split(
    /\s+/,
  );

export const PRELUDE_NAME = "hipts_prelude.h";

export const HIP_HEADERS: Readonly<Record<string, string>> = {
  [PRELUDE_NAME]: PRELUDE,
  ...Object.fromEntries(BUILT_IN.map((name) => [name, ""])),
  "hip/hip_fp16.h": "#include <cuda_fp16.h>\n#define _Float16 __half",
  "hip/hip_complex.h": ["#include <cuComplex.h>", ...COMPLEX_NAMES].join("\n"),
  "hip/hip_bf16.h":
    "#include <cuda_bf16.h>\ntypedef __nv_bfloat16 __hip_bfloat16; typedef __nv_bfloat162 __hip_bfloat162;",
  "hip/hip_cooperative_groups.h": "#include <cooperative_groups.h>",
};
