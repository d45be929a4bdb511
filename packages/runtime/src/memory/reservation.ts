import type { hipMemAllocationProp } from "@hipts/core";
import type { Mapping } from "../device.ts";
import { hex, invalidValue } from "../errors.ts";
import { type Allocation, contains, overlaps } from "./allocation.ts";
import { partitionPoint } from "./numbers.ts";

/** What `hipMemCreate` makes. Creating, retaining and mapping it each add a reference. */
export interface PhysicalMemory {
  readonly handle: number;
  readonly allocation: Allocation;
  readonly properties: hipMemAllocationProp;
  /** The references that `hipMemRelease` may drop. */
  retained: number;
  mapped: number;
}

export interface MappedRange extends Mapping {
  readonly physical: Allocation;
  readonly memory: PhysicalMemory;
}

/** A range of virtual addresses, and what is mapped into it. */
export class Reservation {
  readonly kind = "reserved";
  live = true;
  /** Sorted by address. */
  readonly mappings: MappedRange[] = [];

  constructor(
    readonly address: number,
    readonly size: number,
  ) {}

  mappingAt(address: number): MappedRange | undefined {
    const mapping = this.mappings[this.#indexAfter(address) - 1];
    return mapping && contains(mapping, address) ? mapping : undefined;
  }

  /** The mappings under a range, which must have no hole. */
  mappingsUnder(address: number, size: number): MappedRange[] {
    const found: MappedRange[] = [];
    for (let next = address; next < address + size; ) {
      const mapping = this.mappingAt(next) ?? invalidValue(`nothing is mapped at ${hex(next)}`);
      found.push(mapping);
      next = mapping.address + mapping.size;
    }
    return found;
  }

  isFree(address: number, size: number): boolean {
    const last = this.mappings[this.#indexAfter(address + size - 1) - 1];
    return !last || !overlaps(last, address, size);
  }

  /** Adds a mapping, or replaces the one at its address. */
  set(mapping: MappedRange): void {
    const index = this.#indexAfter(mapping.address);
    if (this.mappings[index - 1]?.address === mapping.address) this.mappings[index - 1] = mapping;
    else this.mappings.splice(index, 0, mapping);
  }

  remove(mapping: MappedRange): void {
    this.mappings.splice(this.#indexAfter(mapping.address) - 1, 1);
  }

  #indexAfter(address: number): number {
    return partitionPoint(this.mappings, (mapping) => mapping.address <= address);
  }
}
