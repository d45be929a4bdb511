/**
 * `hipHostRegister` for typed arrays. Kernels cannot reach a JavaScript array, so each gets a pinned mirror.
 * Both sides may change between two exchanges; a copy of the last agreed bytes tells which side changed what.
 */
import { fail, invalidValue } from "../errors.ts";
import type { Allocation } from "./allocation.ts";
import { contains, overlaps } from "./allocation.ts";
import type { Memory } from "./memory.ts";

export interface Mirror {
  readonly array: Uint8Array;
  readonly allocation: Allocation;
}

interface Exchange {
  readonly pinned: Uint8Array;
  readonly agreed: Uint8Array;
}

export function refuseToFreeRegistered(): never {
  return invalidValue("the memory is registered", "Call hipHostUnregister.");
}

export class Mirrors {
  readonly #registered = new Set<Mirror>();
  /** Only a mirror whose address the user has seen can be reached by a kernel, so only those cost time. */
  readonly #exposed = new Map<Mirror, Exchange>();

  constructor(private readonly memory: Memory) {}

  register(array: Uint8Array, ordinal: number): Mirror {
    for (const mirror of this.#registered) {
      const sameBuffer = mirror.array.buffer === array.buffer;
      if (sameBuffer && overlaps(spanOf(mirror.array), array.byteOffset, array.length)) {
        fail("hipErrorHostMemoryAlreadyRegistered", "part of this array is already registered");
      }
    }
    const mirror = { array, allocation: this.memory.allocate("pinned", array.length, ordinal) };
    mirror.allocation.owner = { free: refuseToFreeRegistered };
    this.#registered.add(mirror);
    return mirror;
  }

  /** The mirror that holds the first byte of `array`. */
  find(array: Uint8Array): Mirror | undefined {
    for (const mirror of this.#registered) {
      if (mirror.array.buffer === array.buffer && contains(spanOf(mirror.array), array.byteOffset))
        return mirror;
    }
    return undefined;
  }

  values(): Mirror[] {
    return [...this.#registered];
  }

  /** The address at which kernels see the first byte of a registered array. */
  expose(array: Uint8Array): number | undefined {
    const mirror = this.find(array);
    if (!mirror) return undefined;
    const { address, size } = mirror.allocation;
    if (!this.#exposed.has(mirror)) {
      const pinned = this.memory.hostView(address, size);
      pinned.set(mirror.array);
      this.#exposed.set(mirror, { pinned, agreed: mirror.array.slice() });
    }
    return address + array.byteOffset - mirror.array.byteOffset;
  }

  /** Returns what to call once queued work has finished with the mirror. */
  unregister(mirror: Mirror): () => void {
    this.#registered.delete(mirror);
    this.memory.retire(mirror.allocation);
    return () => {
      this.exchange();
      this.#exposed.delete(mirror);
      this.memory.release(mirror.allocation);
    };
  }

  /** Carries each side's changes to the other. */
  exchange(): void {
    if (this.#exposed.size === 0) return;
    for (const [{ array }, { pinned, agreed }] of this.#exposed) {
      for (let index = 0; index < array.length; index++) {
        if (array[index] !== agreed[index]) agreed[index] = pinned[index] = array[index];
        else if (pinned[index] !== agreed[index]) agreed[index] = array[index] = pinned[index];
      }
    }
  }
}

function spanOf(array: Uint8Array): { address: number; size: number } {
  return { address: array.byteOffset, size: array.length };
}
