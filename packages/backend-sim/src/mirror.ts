/** The bytes of a region that one side has written: `bytes[i]` is for `offset + i`, if `changed[i]` is 1. */
export interface Changes {
  readonly offset: number;
  readonly bytes: Uint8Array;
  readonly changed: Uint8Array;
}

/**
 * One side's record of a region that the host and the device each have a copy of, both zeroed at first.
 * Only changed bytes are carried over, so neither side undoes what the other wrote meanwhile.
 */
export class Mirror {
  readonly #agreed: Uint8Array;

  constructor(readonly size: number) {
    this.#agreed = new Uint8Array(size);
  }

  takeChanges(current: Uint8Array): Changes | undefined {
    const agreed = this.#agreed;
    let offset = 0;
    let end = this.size;
    while (offset < end && current[offset] === agreed[offset]) offset++;
    if (offset === end) return undefined;
    while (current[end - 1] === agreed[end - 1]) end--;
    const bytes = current.slice(offset, end);
    const changed = new Uint8Array(bytes.length);
    for (let index = 0; index < bytes.length; index++)
      changed[index] = +(bytes[index] !== agreed[offset + index]);
    agreed.set(bytes, offset);
    return { offset, bytes, changed };
  }

  apply(current: Uint8Array, { offset, bytes, changed }: Changes): void {
    for (let index = 0; index < bytes.length; index++) {
      if (changed[index]) current[offset + index] = this.#agreed[offset + index] = bytes[index];
    }
  }
}
