/** The headers with which NVRTC takes HIP C++. */

const AXES = ["x", "y", "z"].flatMap((axis) =>
  ["ThreadIdx", "BlockIdx", "BlockDim", "GridDim"].map(
    (name) => `#define hip${name}_${axis} ${name[0].toLowerCase()}${name.slice(1)}.${axis}`,
  ),
);

const INTEGERS = Object.entries({ 8: "char", 16: "short", 32: "int", 64: "long" }).map(
  ([bits, type]) => `typedef signed ${type} int${bits}_t; typedef unsigned ${type} uint${bits}_t;`,
);

const SHUFFLES = ["", "_up", "_down", "_xor"].map(
  (kind) => `template <class Value> __device__ Value __hipts_shfl${kind}(Value value, int operand, int width = 32) {
  return __shfl${kind}_sync(__activemask(), value, operand, width);
}
#define __shfl${kind} __hipts_shfl${kind}`,
);

const PRELUDE = `#pragma once
#define __HIPCC__ 1
#define __HIP_PLATFORM_NVIDIA__ 1
#define __HIP_DEVICE_COMPILE__ 1
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
${[...AXES, ...INTEGERS, ...SHUFFLES].join("\n")}
typedef long intptr_t; typedef unsigned long uintptr_t;
#define __ballot(predicate) ((unsigned long long)__ballot_sync(__activemask(), predicate))
#define __any(predicate) __any_sync(__activemask(), predicate)
#define __all(predicate) __all_sync(__activemask(), predicate)
#define __lane_id() ((threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) % 32)
#define abort() __trap()
#define INFINITY __builtin_huge_valf()
#define NAN __builtin_nanf("")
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

const BUILT_IN = `hip/hip_runtime.h hip/hip_runtime_api.h cuda.h cuda_runtime.h stdint.h cstdint stddef.h cstddef stdio.h
  cstdio stdlib.h cstdlib string.h cstring math.h cmath assert.h cassert float.h cfloat limits.h climits`.split(/\s+/);

export const PRELUDE_NAME = "hipts_prelude.h";

export const HIP_HEADERS: Readonly<Record<string, string>> = {
  [PRELUDE_NAME]: PRELUDE,
  ...Object.fromEntries(BUILT_IN.map((name) => [name, ""])),
  "hip/hip_fp16.h": "#include <cuda_fp16.h>",
  "hip/hip_bf16.h": "#include <cuda_bf16.h>\ntypedef __nv_bfloat16 __hip_bfloat16; typedef __nv_bfloat162 __hip_bfloat162;",
  "hip/hip_cooperative_groups.h": "#include <cooperative_groups.h>",
};
