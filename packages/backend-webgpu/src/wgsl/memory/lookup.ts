/** Finds the memory behind a pointer whose object is known only at run time. */
import { RANGE } from "../../kernel-abi.ts";
import type { Shader } from "../shader.ts";
import { word } from "../values.ts";
import { ChosenArray, type WordArray } from "./cells.ts";
import type { Home, Layout } from "./layout.ts";
import type { MemoryObject } from "./provenance.ts";

const NOT_FOUND = "vec2u(0xffffffffu, 0u)";

/** The last range that starts at or before an address, or else the first. */
const FIND_RANGE = `fn find_range(address: vec2u) -> u32 {
  var first = 0u;
  for (var count = launch.ranges; count > 1u; count -= count >> 1u) {
    let middle = first + (count >> 1u);
    first = select(middle, first, i64_ult(address, range_address(middle)));
  }
  return first;
}
fn range_address(index: u32) -> vec2u {
  return vec2u(${field("index", "addressLow")}, ${field("index", "addressHigh")});
}`;

const HOLDS = `fn holds(offset: vec2u, bytes: u32, size: u32) -> bool {
  return (offset.y == 0u) & (bytes <= size) & (offset.x <= size - bytes);
}`;

function field(index: string, name: keyof typeof RANGE): string {
  return `table[${index} * ${RANGE.words}u + ${RANGE[name]}u]`;
}

export interface Candidates {
  readonly homes: ReadonlyMap<MemoryObject, Home>;
  readonly usesTable: boolean;
  readonly writes: boolean;
}

export class Lookup {
  readonly cells: ChosenArray;

  constructor(
    private readonly shader: Shader,
    private readonly layout: Layout,
    private readonly name: string,
    private readonly candidates: Candidates,
  ) {
    // The table's buffers come first, so that their numbers are positions.
    const length = candidates.usesTable ? shader.variant.tableBuffers : 0;
    const buffers = Array.from({ length }, (_, buffer) => layout.buffer(buffer));
    const arrays = new Set<WordArray>([
      ...buffers,
      ...[...candidates.homes.values()].map(({ array }) => array),
    ]);
    this.cells = new ChosenArray(shader, name, [...arrays]);
  }

  /** An expression for an index into the arrays, or a number past them, and the place in bytes. */
  locate(origin: string, address: string, bytes: number): string {
    const { shader, name, candidates } = this;
    shader.declare("holds", () => HOLDS);
    shader.declare(
      name,
      () => `fn ${name}(origin: vec2u, address: vec2u, bytes: u32) -> vec2u {
        var place = ${NOT_FOUND};
        ${[...candidates.homes].map(([object, home]) => this.tryObject(object, home)).join("\n")}
        ${candidates.usesTable && shader.variant.tableBuffers > 0 ? this.tryTable() : ""}
        return place;
      }`,
    );
    return `${name}(${origin}, ${address}, ${bytes}u)`;
  }

  private tryObject(object: MemoryObject, { array, size, inside }: Home): string {
    const pointer = this.layout.addressOf(object);
    const extent = typeof size === "number" ? word(size) : size;
    return `{
      let start = ${inside ? `i64_sub(${pointer}, vec2u(${inside.offset}, 0u))` : pointer};
      let offset = i64_sub(address, start);
      let isHere = holds(offset, bytes, ${extent}) & holds(i64_sub(origin, start), 0u, ${extent});
      place = select(place, vec2u(${this.cells.arrays.indexOf(array)}u, offset.x${inside ? ` + ${inside.start}` : ""}), isHere);
    }`;
  }

  /** A second search is for a pointer that started outside every allocation, or moves within a reservation. */
  private tryTable(): string {
    this.shader.declare("find_range", () => FIND_RANGE);
    const mayWrite = this.candidates.writes ? ` & (${field("found", "writable")} != 0u)` : "";
    return `var wanted = origin;
      var reservation = 0u;
      var searching = (place.x == 0xffffffffu) & (launch.ranges != 0u);
      while (searching) {
        let found = find_range(wanted);
        let start = range_address(found);
        let size = ${field("found", "size")};
        let own = ${field("found", "reservation")};
        let offset = i64_sub(address, start);
        let isHome = holds(i64_sub(wanted, start), 0u, size);
        let isHere = isHome & holds(offset, bytes, size) & ((reservation == 0u) | (reservation == own))${mayWrite};
        place = select(place, vec2u(${field("found", "buffer")}, ${field("found", "start")} + offset.x), isHere);
        reservation = select(0u, own, isHome);
        searching = !isHere & any(wanted != address) & (!isHome | (own != 0u));
        wanted = address;
      }`;
  }
}
