import { PROGRAM_LAYOUT } from "@hipts/compiler";
import type { ProgramHost } from "@hipts/runtime";
import type { ProgramMemory } from "./memory.ts";

const { accessMap, granuleShift } = PROGRAM_LAYOUT;

/** Tells the checks in the program's host code which addresses are not the host's to use. */
export class AccessMap {
  constructor(
    private readonly memory: ProgramMemory,
    private readonly host: ProgramHost,
  ) {
    this.#mark(0, accessMap, true);
  }

  /** Follows the allocation at `address`, which may have taken the place of another kind. */
  update(address: number): void {
    const range = this.host.rangeAt(address);
    if (range) this.#mark(range.address, range.size, !range.onHost);
  }

  allow(address: number, size: number): void {
    this.#mark(address, size, false);
  }

  #mark(address: number, size: number, isForbidden: boolean): void {
    const first = accessMap + (address >>> granuleShift);
    const last = accessMap + ((address + size - 1) >>> granuleShift);
    this.memory.bytes.fill(Number(isForbidden), first, last + 1);
  }
}
