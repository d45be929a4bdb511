/** Records a launch: its parameters, and the dispatches that cover its grid. */
import { type Dimensions, type Launch, wordAt } from "@hipts/runtime";
import { MAX_WORKGROUPS, type Parameter } from "./kernel-abi.ts";
import type { Machine } from "./machine.ts";
import type { Block } from "./memory.ts";
import type { Plan } from "./plan.ts";
import { UNIFORM_ALIGNMENT } from "./transfer.ts";

export function isFolded({ x, y, z }: Dimensions): boolean {
  return x > MAX_WORKGROUPS || y > MAX_WORKGROUPS || z > MAX_WORKGROUPS;
}

export function dispatch(machine: Machine, plan: Plan, launch: Launch): void {
  const { x, y, z } = launch.grid;
  if (!plan.request.foldedGrid) {
    prepare(machine, plan, launch, 0).dispatchWorkgroups(x, y, z);
    return;
  }
  const width = foldWidth(x);
  for (let firstRow = 0; firstRow < y * z; firstRow += MAX_WORKGROUPS) {
    const rows = Math.min(y * z - firstRow, MAX_WORKGROUPS);
    prepare(machine, plan, launch, firstRow).dispatchWorkgroups(width, Math.ceil(x / width), rows);
  }
}

/** The width that leaves the fewest spare workgroups. */
function foldWidth(blocks: number): number {
  return Math.ceil(blocks / Math.ceil(blocks / MAX_WORKGROUPS));
}

function prepare({ timeline }: Machine, plan: Plan, launch: Launch, firstRow: number): GPUComputePassEncoder {
  const { pipeline, hasUniform, words, bytes, emitted } = plan.shader;
  if (hasUniform) timeline.reserveInbox(UNIFORM_ALIGNMENT + bytes.length);
  const { batch } = timeline;
  for (const { mirror, writes } of plan.mirrors) mirror.use(writes);
  const tag = timeline.reports.add(plan);
  let hasChanged = !batch.isSetTo(pipeline);
  for (let index = 0; index < emitted.parameters.length; index++) {
    const word = parameterValue(emitted.parameters[index], plan, launch, tag, firstRow) >>> 0;
    hasChanged ||= word !== words[index];
    words[index] = word;
  }
  if (hasUniform) return batch.passFor(pipeline, plan.group, timeline.post(bytes, UNIFORM_ALIGNMENT));
  const pass = batch.passFor(pipeline, plan.group);
  if (hasChanged && words.length > 0) pass.setImmediates(0, words);
  return pass;
}

function parameterValue(
  parameter: Parameter,
  plan: Plan,
  launch: Launch,
  tag: number,
  firstRow: number,
): number {
  switch (parameter.kind) {
    case "argument":
      return wordAt(launch.args, parameter.offset);
    case "start":
      return (plan.blocks[parameter.root] as Block).start;
    case "size":
      return (plan.blocks[parameter.root] as Block).region.size;
    case "offset":
      return plan.rootAddresses[parameter.root] - (plan.blocks[parameter.root] as Block).region.address;
    case "tag":
      return tag;
    case "zero":
      return 0;
    case "gridX":
      return launch.grid.x;
    case "gridY":
      return launch.grid.y;
    case "gridZ":
      return launch.grid.z;
    case "foldWidth":
      return foldWidth(launch.grid.x);
    case "firstRow":
      return firstRow;
    case "dynamicSharedBytes":
      return launch.dynamicSharedBytes;
    case "heapLow":
      return plan.heap?.address ?? 0;
    case "heapHigh":
      return (plan.heap?.address ?? 0) / 2 ** 32;
    case "heapBytes":
      return plan.heap?.size ?? 0;
    case "ranges":
      return plan.table?.ranges ?? 0;
  }
}
