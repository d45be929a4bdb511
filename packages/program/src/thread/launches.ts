/**
 * Clang turns `kernel<<<...>>>()` into a push of the configuration, a pop, and a launch whose result it drops.
 * None of them needs an answer, so the first two stay on this thread and the launch is posted without waiting.
 */
import type { ProgramMemory } from "../memory.ts";
import { POSTED_LAUNCH } from "../protocol.ts";
import type { Client } from "./client.ts";

type Import = (...values: number[]) => number;

/** Each parameter's offset in the high half and its size in the low half, or null if they do not fit a slot. */
type Layout = Int32Array | null;

export function launchImports(
  memory: ProgramMemory,
  client: Client,
  bridged: Readonly<Record<string, Import>>,
): Record<string, Import> {
  const configurations: number[] = [];
  const layouts = new Map<number, Layout>();

  const pushDimensions = (address: number): void => {
    for (let offset = 0; offset < 12; offset += 4) configurations.push(memory.word((address >>> 0) + offset));
  };
  const popInto = (address: number, count: number): void => {
    for (let offset = 4 * (count - 1); offset >= 0; offset -= 4) {
      memory.setWord((address >>> 0) + offset, configurations.pop() as number);
    }
  };

  const post = (layout: Int32Array, [kernel, grid, block, pointers, sharedBytes, stream]: number[]): void => {
    const { words, bytes } = client;
    const slot = client.nextSlot();
    words[slot + POSTED_LAUNCH.kernel] = kernel;
    words[slot + POSTED_LAUNCH.sharedBytes] = sharedBytes;
    words[slot + POSTED_LAUNCH.stream] = stream;
    for (let axis = 0; axis < 3; axis++) {
      words[slot + POSTED_LAUNCH.grid + axis] = memory.word(grid + 4 * axis);
      words[slot + POSTED_LAUNCH.block + axis] = memory.word(block + 4 * axis);
    }
    for (let index = 0; index < layout.length; index++) {
      const from = memory.word(pointers + 4 * index);
      const to = 4 * (slot + POSTED_LAUNCH.arguments) + (layout[index] >>> 16);
      for (let byte = (layout[index] & 0xffff) - 1; byte >= 0; byte--)
        bytes[to + byte] = memory.bytes[from + byte];
    }
    client.post();
  };

  return {
    __hipPushCallConfiguration(grid, block, sharedBytes, stream) {
      pushDimensions(grid);
      pushDimensions(block);
      configurations.push(sharedBytes, stream);
      return 0;
    },
    __hipPopCallConfiguration(grid, block, sharedBytes, stream) {
      if (configurations.length === 0)
        return bridged.__hipPopCallConfiguration(grid, block, sharedBytes, stream);
      popInto(stream, 1);
      popInto(sharedBytes, 1);
      popInto(block, 3);
      popInto(grid, 3);
      return 0;
    },
    __hipts_launch(...values) {
      const [kernel] = values;
      if (!layouts.has(kernel)) layouts.set(kernel, client.serviceForList("parameterLayout", kernel));
      const layout = layouts.get(kernel);
      if (!layout) return bridged.hipLaunchKernel(...values);
      post(layout, values);
      return 0;
    },
  };
}
