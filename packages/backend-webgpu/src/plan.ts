/** Decides how the memory that a launch can reach is bound. */
import { HipError } from "@hipts/core";
import type { Region } from "@hipts/runtime";
import type { Table } from "./address-table.ts";
import type { Storage } from "./arena.ts";
import type { KernelFacts, KernelVariant, RootPlacement } from "./kernel-abi.ts";
import type { Machine } from "./machine.ts";
import type { Block } from "./memory.ts";
import type { Mirror } from "./mirror.ts";
import type { Shader } from "./shader.ts";

/** The report and the address table. */
const OWN_STORAGE_BINDINGS = 2;

/** What a plan depends on, besides the kernel's roots and the state of memory. */
export interface Request
  extends Pick<KernelVariant, "block" | "dynamicSharedCapacity" | "stackBytes" | "foldedGrid" | "largeGrid"> {
  readonly ordinal: number;
}

/** All that repeats when a kernel is launched again on the same memory. */
export interface Plan {
  readonly request: Request;
  readonly rootAddresses: readonly number[];
  readonly memoryVersion: number;
  /** For each root that lies in a buffer. */
  readonly blocks: readonly (Block | undefined)[];
  /** For each root, the bytes from its pointer to the end of its allocation. */
  readonly room: readonly number[];
  readonly table: Table | undefined;
  readonly heap: Region | undefined;
  readonly mirrors: readonly { readonly mirror: Mirror; readonly writes: boolean }[];
  readonly storages: readonly Storage[];
  readonly shader: Shader;
  readonly group: GPUBindGroup;
  /** The same plan with the latest shader that has arguments compiled in. */
  specialised?: Plan;
}

export interface PlannedKernel {
  readonly name: string;
  readonly facts: KernelFacts;
  shaderFor(request: Request, roots: readonly RootPlacement[], tableBuffers: number): Shader;
}

export function makePlan(
  machine: Machine,
  kernel: PlannedKernel,
  request: Request,
  rootAddresses: readonly number[],
): Plan {
  const { memory, host } = machine;
  const { roots, followsPointers } = kernel.facts;
  const blocks = rootAddresses.map((address) => {
    const block = memory.find(address);
    return block?.region.kind === "physical" ? undefined : block;
  });
  const needsTable = followsPointers || blocks.some((block, root) => !block && rootAddresses[root] !== 0);
  const table = needsTable ? machine.table.tableFor(request.ordinal) : undefined;
  const storages = table?.storages ?? bindDirectly(machine, blocks);
  checkBindings(machine, kernel.name, storages, needsTable);

  const placements = blocks.map((block, root): RootPlacement => {
    if (!block) return rootAddresses[root] === 0 ? "nowhere" : "table";
    const { buffer, start } = memory.placeOf(block, rootAddresses[root]);
    const index = storages.findIndex((storage) => storage.buffer === buffer);
    // An arena's first tenant is not worth a shader of its own.
    return { buffer: index, atStart: start === 0 && !block.arena, align: alignmentOf(start) };
  });
  const shader = kernel.shaderFor(request, placements, table?.storages.length ?? 0);
  const writesAnywhere = storages.some((_, buffer) => shader.writesTo(buffer));
  const mirrors = table
    ? table.mirrors.map((mirror) => ({ mirror, writes: writesAnywhere }))
    : blocks.flatMap((block, root) =>
        block?.mirror ? { mirror: block.mirror, writes: roots[root].writes } : [],
      );
  const usesHeap = shader.emitted.parameters.some(({ kind }) => kind.startsWith("heap"));
  return {
    request,
    rootAddresses,
    memoryVersion: memory.version,
    blocks,
    room: blocks.map((block, root) =>
      block ? block.region.address + block.region.size - rootAddresses[root] : 0,
    ),
    table,
    heap: usesHeap ? host.heap(request.ordinal) : undefined,
    mirrors,
    storages,
    shader,
    group: shader.bind(storages, table?.buffer),
  };
}

export function withShader(plan: Plan, shader: Shader): Plan {
  if (plan.specialised?.shader !== shader) {
    plan.specialised = {
      ...plan,
      shader,
      group: shader.bind(plan.storages, plan.table?.buffer),
      specialised: undefined,
    };
  }
  return plan.specialised;
}

function maxDataBuffers({ adapter }: Machine): number {
  return adapter.device.limits.maxStorageBuffersPerShaderStage - OWN_STORAGE_BINDINGS;
}

/** A buffer for each block. If those are too many, the smallest blocks move into arenas. */
function bindDirectly(machine: Machine, rootBlocks: readonly (Block | undefined)[]): Storage[] {
  const { memory } = machine;
  const blocks = [...new Set(rootBlocks)].filter((block) => block !== undefined);
  for (;;) {
    const storages = [...new Set(blocks.map((block) => memory.storageOf(block)))];
    const excess = storages.length - maxDataBuffers(machine);
    const movable = excess > 0 ? blocks.filter((block) => !block.arena && !block.isLent) : [];
    if (movable.length === 0) return storages;
    memory.gather(movable.sort((a, b) => a.paddedSize - b.paddedSize).slice(0, excess + 1));
  }
}

function checkBindings(
  machine: Machine,
  kernel: string,
  storages: readonly Storage[],
  reachesAll: boolean,
): void {
  const limit = maxDataBuffers(machine);
  if (storages.length <= limit) return;
  const reach = reachesAll
    ? "follows pointers, so it can reach all memory, which lies"
    : "uses memory that lies";
  const room = `a shader can bind ${limit}, of at most ${machine.memory.maxBufferBytes} bytes each`;
  throw new HipError("hipErrorLaunchOutOfResources", {
    detail: `kernel ${kernel} ${reach} in ${storages.length} buffers, but ${room}`,
    hint: "Free some memory, or take fewer arrays' buffers with gpuBuffer().",
  });
}

function alignmentOf(start: number): 1 | 2 | 4 | 8 | 16 {
  const bits = start | 16;
  return (bits & -bits) as 1 | 2 | 4 | 8 | 16;
}
