const AXES = "xyz";
const INDEX_FUNCTIONS: Readonly<Record<string, string>> = {
  threadIdx: "get_local_id",
  blockIdx: "get_group_id",
  blockDim: "get_local_size",
  gridDim: "get_num_groups",
};

/**
 * Respells the benchmark's HIP kernels in OpenCL C, so that both sides run the same algorithm by construction.
 * It uses OpenCL's own idioms, such as `get_global_id`, where they exist.
 */
export function toOpenCl(source: string): string {
  return source
    .replace(/__global__ (void \w+)\(([^)]*)\)/g, (_, head: string, parameters: string) => {
      const qualified = parameters
        .split(",")
        .map((text) =>
          text.includes("*") ? `__global ${text.trim()}` : text.trim().replace("size_t", "ulong"),
        );
      return `__kernel ${head}(${qualified.join(", ")})`;
    })
    .replace(
      /(?:\(size_t\))?blockIdx\.([xyz]) \* blockDim\.\1 \+ threadIdx\.\1/g,
      (_, axis: string) => `get_global_id(${AXES.indexOf(axis)})`,
    )
    .replace(
      /(?:\(size_t\))?gridDim\.([xyz]) \* blockDim\.\1/g,
      (_, axis: string) => `get_global_size(${AXES.indexOf(axis)})`,
    )
    .replace(
      /\b(threadIdx|blockIdx|blockDim|gridDim)\.([xyz])/g,
      (_, name: string, axis: string) => `${INDEX_FUNCTIONS[name]}(${AXES.indexOf(axis)})`,
    )
    .replace(/\b(sqrt|rsqrt|exp|log|sin|cos|fabs)f\(/g, "$1(")
    .replaceAll("__device__ ", "")
    .replaceAll("__shared__", "__local")
    .replaceAll("__syncthreads()", "barrier(CLK_LOCAL_MEM_FENCE)")
    .replaceAll("atomicAdd", "atomic_add")
    .replaceAll("make_float4", "(float4)");
}
