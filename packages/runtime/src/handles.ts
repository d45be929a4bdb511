import type { HipErrorName } from "@hipts/core";
import { fail } from "./errors.ts";

/**
 * Shared by every runtime, so that a handle from another gpu is never mistaken for one of ours. The start is
 * far above a whole program's function and variable addresses, which some calls take in place of a handle.
 */
let nextHandle = 2 ** 30;

export function newHandle(): number {
  return nextHandle++;
}

/** The live objects of one kind. A handle is never used twice. */
export class HandleTable<T extends { readonly handle: number }> {
  readonly #objects = new Map<number, T>();

  /** `error` is what most calls give for a handle that is not live. */
  constructor(
    private readonly noun: string,
    private readonly error: HipErrorName,
  ) {}

  add(object: T): number {
    this.#objects.set(object.handle, object);
    return object.handle;
  }

  find(handle: number): T | undefined {
    return this.#objects.get(handle);
  }

  get(handle: number, error: HipErrorName = this.error): T {
    return this.#objects.get(handle) ?? this.#refuse(handle, error);
  }

  delete(object: T): void {
    this.#objects.delete(object.handle);
  }

  values(): IterableIterator<T> {
    return this.#objects.values();
  }

  #refuse(handle: number, error: HipErrorName): never {
    if (handle === 0) return fail(error, `the ${this.noun} is null`);
    return fail(
      error,
      `${handle} is not a live ${this.noun}`,
      "It was destroyed, or it belongs to another gpu.",
    );
  }
}
