import type { Region, RegionKind } from "../device.ts";
import type { Stream } from "../streams/stream.ts";
import type { Span } from "./address-space.ts";

/** Whoever hands out memory in place of `hipMalloc`, and so decides what freeing it means. */
export interface AllocationOwner {
  /** `stream` is that of `hipFreeAsync`, and undefined for `hipFree`. It may refuse, by throwing. */
  free(allocation: Allocation, stream: Stream | undefined): void;
}

let nextId = 1;

/** Every allocation made from now on has at least this id. */
export function nextAllocationId(): number {
  return nextId;
}

export class Allocation implements Region {
  /** `HIP_POINTER_ATTRIBUTE_BUFFER_ID` */
  readonly id = nextId++;
  /** False once the user has freed it, though queued work may still be using it. */
  live = true;
  /** The flags that it was allocated with. */
  flags = 0;
  syncMemops = false;
  /** The layout that `hipMallocPitch` or `hipMalloc3D` chose. */
  rows: { readonly pitch: number; readonly height: number } | undefined = undefined;
  owner: AllocationOwner | undefined = undefined;

  constructor(
    readonly kind: RegionKind,
    readonly address: number,
    readonly size: number,
    readonly ordinal: number,
    /** The bytes that are set aside for it: more than `size` if it took the place of a larger one. */
    readonly room = size,
  ) {}

  get onHost(): boolean {
    return this.kind === "pinned" || this.kind === "managed" || this.kind === "registered";
  }
}

export function contains(span: Span, address: number, size = 1): boolean {
  return address >= span.address && address + size <= span.address + span.size;
}

export function overlaps(span: Span, address: number, size: number): boolean {
  return address < span.address + span.size && span.address < address + size;
}
