/** Finds the memory behind a pointer whose object is known only at run time. */
import { RANGE } from "../../kernel-abi.ts";
import type { Shader } from "../shader.ts";
import { word } from "../values.ts";
import { ChosenArray, type WordArray } from "./cells.ts";
import type { Home, Layout } from "./layout.ts";
import type { MemoryObject } from "./provenance.ts";

const NOT_FOUND = "vec2u(0xffffffffu, 0u)";

/** The index of the range that holds an address or ends at it, or else `launch.ranges`. */
const FIND_RANGE = `fn find_range(address: vec2u) -> u32 {
  var first = 0u;
  for (var count = launch.ranges; count > 1u; count -= count / 2u) {
    let middle = first + count / 2u;
    first = select(middle, first, i64_ult(address, range_address(middle)));
  }
  return select(launch.ranges, first, holds(i64_sub(address, range_address(first)), 0u, ${field("first", "size")}));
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
        ${[...candidates.homes].map(([object, home]) => this.tryObject(object, home)).join("\n")}
        ${candidates.usesTable && shader.variant.tableBuffers > 0 ? this.tryTable() : ""}
        return ${NOT_FOUND};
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
      if (holds(offset, bytes, ${extent}) & holds(i64_sub(origin, start), 0u, ${extent})) {
        return vec2u(${this.cells.arrays.indexOf(array)}u, offset.x${inside ? ` + ${inside.start}` : ""});
      }
    }`;
  }

  /** A pointer may not stray from one allocation into another, but it may have started outside of all. */
  private tryTable(): string {
    this.shader.declare("find_range", () => FIND_RANGE);
    return `let found = find_range(address);
      if (found == launch.ranges) { return ${NOT_FOUND}; }
      let start = range_address(found);
      let size = ${field("found", "size")};
      let offset = i64_sub(address, start);
      var allowed = holds(offset, bytes, size)${this.candidates.writes ? ` & (${field("found", "writable")} != 0u)` : ""};
      if (!holds(i64_sub(origin, start), 0u, size)) {
        let home = find_range(origin);
        let reservation = ${field("found", "reservation")};
        allowed &= home == launch.ranges || (reservation != 0u && reservation == ${field("home", "reservation")});
      }
      if (allowed) {
        return vec2u(${field("found", "buffer")}, ${field("found", "start")} + offset.x);
      }`;
  }
}
