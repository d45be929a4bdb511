/** Functions without a body that stand for one operation: the headers' `__hipts_*`, and NVVM's intrinsics. */
import type { ValueType } from "@hipts/kernel-ir";
import type { FlowOperation } from "./builder.ts";

export interface DeviceCall {
  readonly operation: FlowOperation;
  /** The operation takes this many of the call's arguments, as these types. */
  readonly takes?: readonly ValueType[];
  readonly gives?: ValueType;
}

const SPECIAL_REGISTER = "llvm.nvvm.read.ptx.sreg.";
const calls = new Map<string, DeviceCall>();

function define(names: readonly string[], call: DeviceCall): void {
  for (const name of names)
    calls.set(name.includes(".") || name === "vprintf" ? name : `__hipts_${name}`, call);
}

for (const [op, name, register] of [
  ["threadIdx", "thread_idx", "tid"],
  ["blockIdx", "block_idx", "ctaid"],
  ["blockDim", "block_dim", "ntid"],
  ["gridDim", "grid_dim", "nctaid"],
] as const) {
  for (const axis of [0, 1, 2] as const) {
    const letter = "xyz"[axis];
    define([`${name}_${letter}`, `${SPECIAL_REGISTER}${register}.${letter}`], {
      operation: { op, axis },
      gives: "i32",
    });
  }
}
for (const mode of ["index", "up", "down", "xor"] as const) {
  define([`shuffle_${mode}`], {
    operation: { op: "shuffle", mode },
    takes: ["i64", "i32", "i32", "i32"],
    gives: "i32",
  });
}
define(["warp_size", `${SPECIAL_REGISTER}warpsize`], { operation: { op: "warpSize" }, gives: "i32" });
define(["lane_id", `${SPECIAL_REGISTER}laneid`], { operation: { op: "laneId" }, gives: "i32" });
define(["dynamic_shared_bytes"], { operation: { op: "dynamicSharedBytes" }, gives: "i32" });
define(["heap_bytes"], { operation: { op: "heapBytes" }, gives: "i32" });
define(["cooperative"], { operation: { op: "cooperative" }, gives: "i32" });
define(["heap"], { operation: { op: "heap" }, gives: "ptr" });
define(["grid_state"], { operation: { op: "gridState" }, gives: "ptr" });
define(["barrier", "llvm.nvvm.barrier.cta.sync.aligned.all", "llvm.nvvm.barrier.cta.sync.all"], {
  operation: { op: "barrier" },
});
define(["warp_barrier"], { operation: { op: "warpBarrier" }, takes: ["i64"] });
define(["ballot"], { operation: { op: "ballot" }, takes: ["i64", "i1"], gives: "i64" });
define(["clock", "llvm.readcyclecounter", "llvm.readsteadycounter", `${SPECIAL_REGISTER}clock64`], {
  operation: { op: "clock" },
  gives: "i64",
});
define(["vprintf"], { operation: { op: "printf" }, takes: ["ptr", "ptr"], gives: "i32" });
define(["llvm.nvvm.membar.cta"], { operation: { op: "fence", scope: "block" } });
define(["llvm.nvvm.membar.gl"], { operation: { op: "fence", scope: "device" } });
define(["llvm.nvvm.membar.sys"], { operation: { op: "fence", scope: "system" } });

export const DEVICE_CALLS: ReadonlyMap<string, DeviceCall> = calls;
