import type { ProgramMemory } from "../memory.ts";

type Import = (...values: number[]) => number;

/**
 * Clang turns `kernel<<<...>>>()` into a push of the configuration, a pop, and a launch. Only the launch needs
 * the runtime, so the first two stay on this thread. A pop that has no push here is the runtime's to answer.
 */
export function localCallConfigurations(memory: ProgramMemory, bridgedPop: Import): Record<string, Import> {
  const words: number[] = [];
  const pushDimensions = (address: number): void => {
    for (let offset = 0; offset < 12; offset += 4) words.push(memory.word((address >>> 0) + offset));
  };
  const popInto = (address: number, count: number): void => {
    for (let offset = 4 * (count - 1); offset >= 0; offset -= 4) {
      memory.setWord((address >>> 0) + offset, words.pop() as number);
    }
  };
  return {
    __hipPushCallConfiguration(grid, block, sharedBytes, stream) {
      pushDimensions(grid);
      pushDimensions(block);
      words.push(sharedBytes, stream);
      return 0;
    },
    __hipPopCallConfiguration(grid, block, sharedBytes, stream) {
      if (words.length === 0) return bridgedPop(grid, block, sharedBytes, stream);
      popInto(stream, 1);
      popInto(sharedBytes, 1);
      popInto(block, 3);
      popInto(grid, 3);
      return 0;
    },
  };
}
