/** What every `Device` needs alike. */
import type { DeviceOptions } from "@hipts/core";
import type { Launch } from "./device.ts";
import { invalidValue } from "./errors.ts";

export { alignUp, partitionPoint } from "./memory/numbers.ts";
export { PageAllocator } from "./memory/page-allocator.ts";
export { forEachRun, line, spanBytes } from "./streams/pieces.ts";

const MAX_DEVICES = 32;

export function checkDeviceCount({ devices = 1 }: DeviceOptions): void {
  if (devices > MAX_DEVICES) invalidValue(`devices is ${devices}, not 1 to ${MAX_DEVICES}`);
}

/** Whether an axis has so many threads that 32-bit index arithmetic can wrap. */
export function isLargeGrid({ grid, block }: Launch): boolean {
  return Math.max(grid.x * block.x, grid.y * block.y, grid.z * block.z) > 2 ** 30;
}

/** Little-endian. Bytes past the end count as 0. */
export function wordAt(bytes: Uint8Array, offset: number): number {
  return (
    (bytes[offset] | (bytes[offset + 1] << 8) | (bytes[offset + 2] << 16) | (bytes[offset + 3] << 24)) >>> 0
  );
}
