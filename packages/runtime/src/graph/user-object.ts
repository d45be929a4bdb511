import type { Faults } from "../faults.ts";
import { newHandle } from "../handles.ts";

/** A user's resource, with a count of references. As in AMD's runtime, releasing too many does nothing. */
export class UserObject {
  readonly handle = newHandle();
  #references: number;
  #destroy: (() => unknown) | undefined;

  constructor(
    references: number,
    destroy: () => unknown,
    private readonly faults: Faults,
  ) {
    this.#references = references;
    this.#destroy = destroy;
  }

  retain(count = 1): void {
    if (this.#references > 0) this.#references += count;
  }

  release(count = 1): void {
    if (count > this.#references) return;
    this.#references -= count;
    if (this.#references > 0) return;
    const destroy = this.#destroy;
    this.#destroy = undefined;
    // The destructor runs now, but its failure is not the releasing call's.
    new Promise((resolve) => resolve(destroy?.())).catch((error) => this.faults.add(error));
  }
}
