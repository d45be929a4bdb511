/** The memory that this gpu has handed out. No other address is passed to the vendor to read or write. */
import type { CheckedMemory } from "@hipts/core";
import { fail } from "./errors.ts";
import { addon } from "./native/addon.ts";
import { addressOf, bytesAt } from "./native/library.ts";

export interface Allocation {
  readonly kind: "device" | "pinned" | "managed" | "registered" | "pooled" | "mapped" | "variable" | "graph";
  readonly address: number;
  readonly size: number;
  readonly device: number;
  readonly id: number;
  readonly flags?: number;
  /** The vendor's call that frees it. */
  readonly free?: "hipFree" | "hipFreeAsync" | "hipHostFree" | "hipHostUnregister";
  /** A registered array, which must not be collected, or the handle of a mapping. */
  readonly source?: Uint8Array | number;
  view?: Uint8Array;
  synchronous?: number;
}

export function isOnHost(allocation: Allocation | undefined): boolean {
  return !allocation || allocation.kind === "pinned" || allocation.kind === "registered";
}

export function toAddress(memory: CheckedMemory): number {
  return typeof memory === "number" ? memory : addressOf(memory);
}

export class Allocations {
  /** Whether a pool has ever been used. */
  hasPooled = false;
  /** Sorted by address. */
  readonly #all: Allocation[] = [];
  #lastId = 0;

  /** Replaces what it overlaps, since a graph's allocations share addresses. */
  add(allocation: Omit<Allocation, "id">): number {
    const { address, size } = allocation;
    this.hasPooled ||= allocation.kind === "pooled";
    const [first, end] = [this.#countUpTo(address - 1), this.#countUpTo(address + size - 1)];
    if (address !== 0) this.#all.splice(first, end - first, { ...allocation, id: ++this.#lastId });
    return address;
  }

  find(memory: CheckedMemory): Allocation | undefined {
    const address = toAddress(memory);
    const found = this.#all[this.#countUpTo(address) - 1];
    return found && address < found.address + found.size ? found : undefined;
  }

  /** Throws unless all of the range is in one allocation, or in mappings that touch. */
  range(address: number, size: number): Allocation {
    const first =
      this.find(address) ??
      fail(
        "hipErrorInvalidValue",
        `0x${address.toString(16)} is not in any allocation`,
        "It was freed, or never allocated.",
      );
    for (let last = first; address + size > last.address + last.size; ) {
      const next = this.find(last.address + last.size);
      if (last.kind !== "mapped" || next?.kind !== "mapped")
        fail(
          "hipErrorInvalidValue",
          `${size} bytes at offset ${address - first.address} overrun an allocation of ${first.size}`,
        );
      last = next;
    }
    return first;
  }

  view(address: number, size: number): Uint8Array {
    const allocation = this.range(address, size);
    if (allocation.kind !== "managed" && !isOnHost(allocation))
      fail("hipErrorInvalidValue", "the host cannot see device memory");
    allocation.view ??= bytesAt(allocation.address, allocation.size);
    return allocation.view.subarray(address - allocation.address, address - allocation.address + size);
  }

  /** Its views become empty. */
  remove(allocation: Allocation): void {
    this.#all.splice(this.#countUpTo(allocation.address) - 1, 1);
    if (allocation.view) addon().detach(allocation.view.buffer);
  }

  on(device: number): Allocation[] {
    return this.#all.filter((allocation) => allocation.device === device);
  }

  removeAll(device: number): Allocation[] {
    const removed = this.on(device).reverse();
    for (const allocation of removed) this.remove(allocation);
    return removed;
  }

  #countUpTo(address: number): number {
    let [low, high] = [0, this.#all.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#all[middle].address <= address) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
