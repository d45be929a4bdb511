import type { ValueId } from "../instructions.ts";
import type { Draft } from "./draft.ts";
import { findSplittableLocals, type Place, placeOf, shortLength } from "./places.ts";
import { accessedField, type Field } from "./slots.ts";

/**
 * What loads and stores reveal about the fields of objects. A copy carries that knowledge both ways, so a
 * pointer is known as one in every struct that it passes through.
 */
export class Layouts {
  readonly splittableLocals: ReadonlySet<ValueId>;
  readonly placeOf: (pointer: ValueId) => Place;
  readonly #fields = new Map<ValueId, Map<number, Field>>();

  constructor(draft: Draft) {
    const definitions = draft.definitions();
    this.splittableLocals = findSplittableLocals(draft, definitions, "split");
    this.placeOf = (pointer): Place => placeOf(draft, definitions, pointer);

    const copies: { to: Place; from: Place; length: number }[] = [];
    for (const instruction of draft.instructions()) {
      if (instruction.op === "load" || instruction.op === "store") {
        const { base, offset } = this.placeOf(instruction.args[0]);
        this.#learn(base, accessedField(draft.types, instruction, offset));
      } else if (instruction.op === "copy") {
        const [to, from] = instruction.args.map(this.placeOf);
        copies.push({ to, from, length: shortLength(draft, instruction) ?? 0 });
      }
    }
    for (let changed = true; changed; copies.reverse()) {
      changed = false;
      for (const { to, from, length } of copies) {
        changed = this.#carry(from, to, length) || changed;
        changed = this.#carry(to, from, length) || changed;
      }
    }
  }

  /** The known fields that lie within `length` bytes of `place`, with offsets counted from there. */
  fieldsAt(place: Place, length: number): Field[] {
    const known = this.#fields.get(place.base);
    const fields: Field[] = [];
    for (let offset = 0; known && offset < length; offset++) {
      const field = known.get(place.offset + offset);
      if (field && offset + field.bytes <= length) fields.push({ ...field, offset });
    }
    return fields;
  }

  #carry(from: Place, to: Place, length: number): boolean {
    let changed = false;
    for (const field of this.fieldsAt(from, length)) {
      changed = this.#learn(to.base, { ...field, offset: to.offset + field.offset }) || changed;
    }
    return changed;
  }

  /** Of two fields at one offset a pointer wins, and otherwise the smaller. Returns whether this one did. */
  #learn(base: ValueId, field: Field): boolean {
    const known = this.#fields.get(base) ?? new Map<number, Field>();
    this.#fields.set(base, known);
    const rival = known.get(field.offset);
    const wins = !rival || (rival.type !== "ptr" && (field.type === "ptr" || field.bytes < rival.bytes));
    if (wins) known.set(field.offset, field);
    return wins;
  }
}
