/** WebGPU's flags. Browsers have them as globals, but Dawn does not. */

export const USAGE = {
  mapRead: 0x1,
  mapWrite: 0x2,
  copySource: 0x4,
  copyTarget: 0x8,
  index: 0x10,
  vertex: 0x20,
  uniform: 0x40,
  storage: 0x80,
  indirect: 0x100,
  queryResolve: 0x200,
} as const;

export const STORAGE_USAGE = USAGE.storage | USAGE.copySource | USAGE.copyTarget;
export const MAP_READ = 0x1;
export const MAP_WRITE = 0x2;
export const COMPUTE_STAGE = 0x4;
