/** The WGSL that moves the values of a group of loads or stores to and from words. */
import type { ValueType } from "@hipts/kernel-ir";
import { fromWords, lowBytes, toWords, word } from "../values.ts";
import type { Cells } from "./cells.ts";

export interface Piece {
  readonly type: ValueType;
  readonly bytes: number;
  /** In bytes, from the first word. */
  readonly at: number;
}

export interface Transfer {
  readonly cells: Cells;
  /** The words in one of the array's elements. */
  readonly width: number;
  readonly pieces: readonly Piece[];
  readonly position: string;
  /** For one small piece whose place in its word is known only at run time: that place, in bits. */
  readonly shift: string | undefined;
  /** Whether neighbouring lanes that fill a word between them may store it as one. */
  readonly pools: boolean;
}

const COMPONENTS = ["x", "y", "z", "w"];

export function writeLoads(
  { cells, width, pieces, position, shift }: Transfer,
  results: readonly string[],
): string {
  const element = `${results[0]}_element`;
  const isHeld = width > 1 || pieces.length > 1;
  const wordAt = (index: number): string => {
    if (!isHeld) return cells.read(cells.after(position, index));
    return width > 1 ? `${element}.${COMPONENTS[index]}` : element;
  };
  const lines = pieces.map(({ type, bytes, at }, index) => {
    const first = wordAt(at >> 2);
    const small = (): string => `(${first} >> ${shift ?? `${8 * (at % 4)}u`}) & ${word(lowBytes(bytes))}`;
    const words = bytes === 8 ? [first, wordAt((at >> 2) + 1)] : [bytes === 4 ? first : small()];
    return `let ${results[index]} = ${fromWords(type, words)};`;
  });
  return [isHeld ? `let ${element} = ${cells.read(position)};` : "", ...lines].join("\n");
}

export function writeStores(
  { cells, width, pieces, position, shift, pools }: Transfer,
  values: readonly string[],
): string {
  const parts: string[][] = [];
  let mask = 0;
  pieces.forEach(({ type, bytes, at }, index) => {
    mask |= lowBytes(bytes) << (8 * (at % 4));
    const small = `((${values[index]} & ${word(lowBytes(bytes))}) << ${shift ?? `${8 * (at % 4)}u`})`;
    const words = bytes < 4 ? [small] : toWords(type, values[index]).slice(0, bytes / 4);
    words.forEach((part, next) => {
      parts[(at >> 2) + next] = [...(parts[(at >> 2) + next] ?? []), part];
    });
  });
  const words = parts.map((inWord) => inWord.join(" | "));
  if (width > 1) return cells.write(position, `vec${width}u(${words.join(", ")})`);
  if (mask === -1)
    return words.map((value, index) => cells.write(cells.after(position, index), value)).join("\n");
  // Other threads own the rest of the word. Threads that store the same bytes never see anything between.
  const others = shift === undefined ? word(~mask) : `~(${word(mask)} << ${shift})`;
  const merge = `_ = ${cells.update("And", position, `${others} | bits`)};
    _ = ${cells.update("Or", position, "bits")};`;
  if (!pools || shift === undefined) return `let bits = ${words[0]};\n${merge}`;
  return `let bits = ${words[0]};
    let filled = subgroup_fill_word(${position}, ${shift}, bits, ${8 * pieces[0].bytes}u);
    if (filled.x == 0u) {
      ${merge}
    } else if (${shift} == 0u) {
      ${cells.write(position, "filled.y")}
    }`;
}
