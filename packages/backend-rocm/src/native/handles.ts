/** The vendors crash on a stale pointer, so JavaScript gets numbers that are never used twice. */
import { type HipErrorName, hipStreamPerThread } from "@hipts/core";
import { fail } from "../errors.ts";

interface Entry {
  readonly type: string;
  readonly native: number;
  readonly owner: number;
  readonly parts: Set<number>;
}

const STALE: Readonly<Record<string, HipErrorName>> = {
  hipStream_t: "hipErrorContextIsDestroyed",
  hipEvent_t: "hipErrorInvalidHandle",
  hipFunction_t: "hipErrorInvalidHandle",
  hipModule_t: "hipErrorNotFound",
  hipCtx_t: "hipErrorInvalidContext",
};

/** Other backends count up from the bottom. */
let lastHandle = 2 ** 30;

export function newHandle(): number {
  return ++lastHandle;
}

export class Handles {
  usesPerThreadStream = false;
  readonly #entries = new Map<number, Entry>();
  readonly #byNative = new Map<string, number>();

  /** The handle for what a vendor returned. A new one ends with its `owner`. */
  adopt(type: string, native: number, owner = 0): number {
    if (native === 0) return 0;
    let handle = this.#byNative.get(`${type} ${native}`);
    if (handle) return handle;
    handle = newHandle();
    this.#entries.set(handle, { type, native, owner, parts: new Set() });
    this.#byNative.set(`${type} ${native}`, handle);
    this.#entries.get(owner)?.parts.add(handle);
    return handle;
  }

  native(type: string, handle: number, error = STALE[type] ?? "hipErrorInvalidValue"): number {
    if (handle === 0) return 0;
    if (type === "hipStream_t" && handle <= hipStreamPerThread) {
      this.usesPerThreadStream ||= handle === hipStreamPerThread;
      return handle;
    }
    const entry = this.#entries.get(handle);
    if (entry?.type === type) return entry.native;
    return fail(error, `${handle} is not a live ${type}`, "It was destroyed, or it belongs to another gpu.");
  }

  ownerOf(handle: number): number {
    return this.#entries.get(handle)?.owner ?? 0;
  }

  /** Those that nothing else owns. */
  all(type: string): number[] {
    return [...this.#entries]
      .filter(([, entry]) => entry.type === type && !entry.owner)
      .map(([handle]) => handle);
  }

  delete(handle: number): void {
    const entry = this.#entries.get(handle);
    if (!entry) return;
    this.#entries.delete(handle);
    this.#byNative.delete(`${entry.type} ${entry.native}`);
    this.#entries.get(entry.owner)?.parts.delete(handle);
    for (const part of entry.parts) this.delete(part);
  }
}
