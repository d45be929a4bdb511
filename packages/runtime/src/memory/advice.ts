import { hipCpuDeviceId, hipInvalidDeviceId, hipMemoryAdvise, hipMemRangeCoherencyMode } from "@hipts/core";
import type { Allocation } from "./allocation.ts";
import { HOST_PAGE_BYTES } from "./memory.ts";

const adviceByAllocation = new WeakMap<Allocation, PageAdvice>();

/** What is known about each page of a managed allocation. Locations are device numbers. */
class PageAdvice {
  readonly readMostly: Int8Array;
  readonly coarseGrain: Int8Array;
  readonly preferred: Int8Array;
  readonly prefetched: Int8Array;
  readonly accessedBy = new Map<number, Int8Array>();

  constructor(readonly pages: number) {
    this.readMostly = new Int8Array(pages);
    this.coarseGrain = new Int8Array(pages);
    this.preferred = new Int8Array(pages).fill(hipInvalidDeviceId);
    this.prefetched = new Int8Array(pages).fill(hipInvalidDeviceId);
  }
}

/** The whole pages that a range of managed memory touches. An attribute must hold for all of them. */
export class PageRange {
  readonly #advice: PageAdvice;
  readonly #first: number;
  readonly #end: number;

  constructor(allocation: Allocation, address: number, size: number) {
    this.#advice =
      adviceByAllocation.get(allocation) ?? new PageAdvice(Math.ceil(allocation.size / HOST_PAGE_BYTES));
    adviceByAllocation.set(allocation, this.#advice);
    this.#first = Math.floor((address - allocation.address) / HOST_PAGE_BYTES);
    this.#end = Math.ceil((address + size - allocation.address) / HOST_PAGE_BYTES);
  }

  advise(advice: hipMemoryAdvise, location: number): void {
    const { readMostly, preferred, coarseGrain } = this.#advice;
    const changes: Record<hipMemoryAdvise, () => void> = {
      [hipMemoryAdvise.hipMemAdviseSetReadMostly]: () => this.#set(readMostly, 1),
      [hipMemoryAdvise.hipMemAdviseUnsetReadMostly]: () => this.#set(readMostly, 0),
      [hipMemoryAdvise.hipMemAdviseSetPreferredLocation]: () => this.#set(preferred, location),
      [hipMemoryAdvise.hipMemAdviseUnsetPreferredLocation]: () => this.#set(preferred, hipInvalidDeviceId),
      [hipMemoryAdvise.hipMemAdviseSetAccessedBy]: () => this.#set(this.#accessedBy(location), 1),
      [hipMemoryAdvise.hipMemAdviseUnsetAccessedBy]: () => this.#set(this.#accessedBy(location), 0),
      [hipMemoryAdvise.hipMemAdviseSetCoarseGrain]: () => this.#set(coarseGrain, 1),
      [hipMemoryAdvise.hipMemAdviseUnsetCoarseGrain]: () => this.#set(coarseGrain, 0),
    };
    changes[advice]();
  }

  prefetch(location: number): void {
    this.#set(this.#advice.prefetched, location);
  }

  get readMostly(): number {
    return this.#common(this.#advice.readMostly) ?? 0;
  }

  get preferredLocation(): number {
    return this.#common(this.#advice.preferred) ?? hipInvalidDeviceId;
  }

  get lastPrefetchLocation(): number {
    return this.#common(this.#advice.prefetched) ?? hipInvalidDeviceId;
  }

  get coherencyMode(): hipMemRangeCoherencyMode {
    return (
      this.#common(this.#advice.coarseGrain) ?? hipMemRangeCoherencyMode.hipMemRangeCoherencyModeIndeterminate
    );
  }

  /** Devices in order, and then the host. */
  accessors(deviceCount: number): number[] {
    const locations = [...Array(deviceCount).keys(), hipCpuDeviceId];
    return locations.filter((location) => this.#common(this.#accessedBy(location)) === 1);
  }

  #accessedBy(location: number): Int8Array {
    const pages = this.#advice.accessedBy.get(location) ?? new Int8Array(this.#advice.pages);
    this.#advice.accessedBy.set(location, pages);
    return pages;
  }

  #set(pages: Int8Array, value: number): void {
    pages.fill(value, this.#first, this.#end);
  }

  #common(pages: Int8Array): number | undefined {
    const value = pages[this.#first];
    return pages.subarray(this.#first, this.#end).every((other) => other === value) ? value : undefined;
  }
}
