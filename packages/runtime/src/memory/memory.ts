import type { Device, RegionKind } from "../device.ts";
import { fail, hex, invalidValue } from "../errors.ts";
import { AddressSpace, ALIGNMENT, PAGE_BYTES, type Span } from "./address-space.ts";
import { Allocation, contains, overlaps } from "./allocation.ts";
import { Reservation } from "./reservation.ts";

/** Programs count on pinned and managed memory starting a page of the host. */
export const HOST_PAGE_BYTES = 4096;

interface Borrowed extends Span {
  readonly kind: "borrowed";
  readonly live: false;
}

/** Everything in the address space: who has which address, and how much each device has in use. */
export class Memory {
  readonly #device: Device;
  readonly #space: AddressSpace<Allocation | Reservation | Borrowed>;
  readonly #usedBytes: number[];
  readonly #everUsed: boolean[] = [];
  /** Ranges of a whole program's memory that `hipHostRegister` has opened to kernels. */
  readonly #registered = new Set<Allocation>();
  /** For each buffer behind a host view, the address of its first byte. */
  readonly #viewedBuffers = new WeakMap<ArrayBufferLike, number>();

  /** `reclaim` releases what is only waiting to be released, before an allocation is refused. */
  constructor(
    device: Device,
    private readonly reclaim: () => void,
  ) {
    this.#device = device;
    this.#space = new AddressSpace(device.info.firstAddress, device.info.addressLimit);
    this.#usedBytes = new Array<number>(device.info.count).fill(0);
  }

  freeBytes(ordinal: number): number {
    return this.#device.info.memoryBytes - this.#usedBytes[ordinal];
  }

  hasAllocatedOn(ordinal: number): boolean {
    return this.#everUsed[ordinal] ?? false;
  }

  allocate(kind: RegionKind, size: number, ordinal: number, alignment = ALIGNMENT): Allocation {
    return this.tryAllocate(kind, size, ordinal, alignment) ?? this.#outOfMemory(size, ordinal);
  }

  tryAllocate(
    kind: RegionKind,
    size: number,
    ordinal: number,
    alignment = ALIGNMENT,
  ): Allocation | undefined {
    const allocation = this.#place(kind, size, ordinal, alignment);
    if (allocation) return allocation;
    this.reclaim();
    return this.#place(kind, size, ordinal, alignment);
  }

  /** No queued work may use the allocation any more. */
  release(allocation: Allocation): void {
    allocation.live = false;
    this.#device.free(allocation);
    if (allocation.kind === "registered") return;
    if (usesDeviceMemory(allocation.kind)) this.#usedBytes[allocation.ordinal] -= allocation.room;
    this.#space.release(allocation);
  }

  /** An allocation in the place of a retired one. The caller tells the device, once the old one is out of use. */
  succeed({ kind, address, ordinal, room }: Allocation, size: number): Allocation {
    const allocation = new Allocation(kind, address, size, ordinal, room);
    this.#space.replace(allocation);
    return allocation;
  }

  reserve(size: number, alignment: number): Reservation {
    const create = (address: number): Reservation => new Reservation(address, size);
    return (
      this.#space.place(size, Math.max(alignment, PAGE_BYTES), create) ??
      fail("hipErrorOutOfMemory", `the address space has no free range of ${size} bytes`)
    );
  }

  unreserve(reservation: Reservation): void {
    reservation.live = false;
    this.#space.release(reservation);
  }

  borrow(size: number): number {
    const create = (address: number): Borrowed => ({ kind: "borrowed", live: false, address, size });
    return this.#space.place(size, ALIGNMENT, create)?.address ?? 0;
  }

  giveBack(address: number): void {
    this.#space.release(this.#space.near(address) as Borrowed);
  }

  /** The live allocation or reservation that a user's pointer points into. */
  find(address: number): Allocation | Reservation | undefined {
    const occupant = this.#space.near(address);
    if (!occupant || occupant.kind === "pageable") return this.#registeredAt(address, 1);
    const visible = occupant.live && occupant.kind !== "physical";
    return visible && contains(occupant, address) ? occupant : undefined;
  }

  /** As `find`, without reservations. */
  findAllocation(address: number): Allocation | undefined {
    const found = this.find(address);
    return found?.kind === "reserved" ? undefined : found;
  }

  /** The live allocations of a device. Slow. */
  allocationsOf(ordinal: number): Allocation[] {
    return [...this.#space.occupants(), ...this.#registered].filter(
      (occupant): occupant is Allocation =>
        occupant instanceof Allocation && occupant.live && occupant.ordinal === ordinal,
    );
  }

  /** Says for a message what lies at an address. `origin` is a pointer into the range that was meant. */
  describe(address: number, origin = address, inKernel = false): string {
    if (address >= 0 && address < PAGE_BYTES) return "which is null or near it";
    const occupant = this.#space.near(origin) ?? this.#registeredAt(origin, 1);
    if (this.isPageable(address, 1) && !this.find(origin)) return "which is ordinary host memory";
    if (!occupant) return "which is in no allocation";
    if (occupant.kind === "borrowed") {
      return inKernel ? "which is outside its shared or private array" : "which is in no allocation";
    }
    const noun = occupant.kind === "reserved" ? "reserved range" : "allocation";
    const range = `the ${occupant.live ? "" : "freed "}${occupant.size}-byte ${noun} at ${hex(occupant.address)}`;
    return `at offset ${address - occupant.address} of ${range}`;
  }

  /** Refuses a pointer that should have been a live allocation. */
  refuse(address: number, parameter: string): never {
    if (address === 0) return invalidValue(`${parameter} is null`);
    return invalidValue(`${parameter} is ${hex(address)}, ${this.describe(address)}`);
  }

  hostView(address: number, size: number): Uint8Array {
    const allocation = this.findAllocation(address);
    if (!allocation || !contains(allocation, address, size)) this.refuse(address, `a view of ${size} bytes`);
    if (!allocation.onHost) {
      invalidValue(`${hex(address)} is device memory`, "Only pinned and managed memory can be viewed.");
    }
    const view = this.#device.hostView(address, size);
    this.#viewedBuffers.set(view.buffer, address - view.byteOffset);
    return view;
  }

  /** The address behind an array that is part of a `hostView`. */
  addressOfView(bytes: Uint8Array): number | undefined {
    const start = this.#viewedBuffers.get(bytes.buffer);
    return start === undefined ? undefined : start + bytes.byteOffset;
  }

  isPageable(address: number, size: number): boolean {
    const occupant = this.#space.near(address);
    return occupant?.kind === "pageable" && occupant.live && contains(occupant, address, size);
  }

  register(address: number, size: number, ordinal: number): Allocation {
    if (this.#registeredAt(address, size)) {
      fail(
        "hipErrorHostMemoryAlreadyRegistered",
        `part of the ${size} bytes at ${hex(address)} is registered`,
      );
    }
    if (!this.isPageable(address, size)) this.refuse(address, `the start of the ${size} bytes`);
    const allocation = new Allocation("registered", address, size, ordinal);
    if (!this.#device.allocate(allocation)) this.#outOfMemory(size, ordinal);
    this.#registered.add(allocation);
    return allocation;
  }

  /** Makes pointers to it fail from now on. It still has to be released. */
  retire(allocation: Allocation): void {
    allocation.live = false;
    if (allocation.kind === "registered") this.#registered.delete(allocation);
  }

  #registeredAt(address: number, size: number): Allocation | undefined {
    for (const allocation of this.#registered) if (overlaps(allocation, address, size)) return allocation;
    return undefined;
  }

  #place(kind: RegionKind, size: number, ordinal: number, alignment: number): Allocation | undefined {
    const counted = usesDeviceMemory(kind);
    if (size > this.#device.info.maxAllocationBytes && kind !== "pageable") return undefined;
    if (counted && size > this.freeBytes(ordinal)) return undefined;
    const allocation = this.#space.place(size, alignment, (at) => new Allocation(kind, at, size, ordinal));
    if (!allocation) return undefined;
    if (!this.#device.allocate(allocation)) {
      allocation.live = false;
      this.#space.release(allocation);
      return undefined;
    }
    if (counted) this.#usedBytes[ordinal] += size;
    this.#everUsed[ordinal] = true;
    return allocation;
  }

  #outOfMemory(size: number, ordinal: number): never {
    const { memoryBytes, maxAllocationBytes } = this.#device.info;
    const limit =
      size > maxAllocationBytes
        ? `one allocation may have at most ${maxAllocationBytes}`
        : `device ${ordinal} has ${this.freeBytes(ordinal)} of ${memoryBytes} free`;
    return fail(
      "hipErrorOutOfMemory",
      `cannot allocate ${size} bytes: ${limit}`,
      "Allocate less, or free memory and wait for the work that uses it.",
    );
  }
}

function usesDeviceMemory(kind: RegionKind): boolean {
  return kind === "device" || kind === "physical" || kind === "heap";
}
