/** Atomics. WGSL has a few on 32-bit integers; the rest are compare-exchange loops, or for 64 bits take a lock. */
import type { ArithmeticOp, AtomicOperation, ValueType } from "@hipts/kernel-ir";
import { REPORT } from "../../kernel-abi.ts";
import { arithmetic } from "../arithmetic.ts";
import type { Shader } from "../shader.ts";
import { fromWords, literal, toWords, WGSL_TYPES } from "../values.ts";
import type { Cells, WordAtomic } from "./cells.ts";

const NATIVE: Partial<Record<AtomicOperation, WordAtomic>> = {
  exchange: "Exchange",
  add: "Add",
  sub: "Sub",
  and: "And",
  or: "Or",
  xor: "Xor",
  umin: "Min",
  umax: "Max",
};

const LOCKS = REPORT.prints - REPORT.locks;

export interface Atomic {
  readonly cells: Cells;
  readonly operation: AtomicOperation;
  readonly type: ValueType;
  /** All of the kernel's atomics of this type are additions whose old value nobody reads. */
  readonly onlyAdds: boolean;
}

/** An expression for the old value. */
export function atomicCall(shader: Shader, atomic: Atomic, at: string, operands: readonly string[]): string {
  const { cells, operation, type } = atomic;
  const wide = WGSL_TYPES[type] === "vec2u";
  const native = NATIVE[operation];
  if (native && !wide) return fromWords(type, [cells.update(native, at, toWords(type, operands[0])[0])]);
  const name = `${cells.name}_${operation}_${type}`;
  shader.declare(name, () => {
    const params = operation === "compareExchange" ? ["expected", "value"] : ["value"];
    const wgsl = WGSL_TYPES[type];
    const next = nextValue(shader, operation, type);
    const inSteps = (): string => (wide ? carrying(cells) : accumulating(shader, cells));
    const body = atomic.onlyAdds ? inSteps() : wide ? locking(cells, next) : retrying(atomic, next);
    return `fn ${name}(at: ${cells.positionType}, ${params.map((param) => `${param}: ${wgsl}`).join(", ")}) -> ${wgsl} {
      ${body}
    }`;
  });
  return `${name}(${[at, ...operands].join(", ")})`;
}

/** What takes the place of `old`. */
function nextValue(shader: Shader, operation: AtomicOperation, type: ValueType): string {
  const apply = (op: ArithmeticOp, a: string, b: string, as = type): string =>
    `(${arithmetic(op, [a, b], as, as, shader.variant.adapter)})`;
  const [zero, one] = [0n, 1n].map((bits) => literal(type, bits));
  switch (operation) {
    case "exchange":
      return "value";
    case "compareExchange": {
      const bits = (name: string): string => (type === "f32" ? toWords(type, name)[0] : name);
      return `select(old, value, all(${bits("old")} == ${bits("expected")}))`;
    }
    case "incrementWrap":
      return `select(${zero}, ${apply("add", "old", one)}, ${apply("ult", "old", "value")})`;
    case "decrementWrap":
      return `select(value, ${apply("sub", "old", one)}, ${apply("ult", apply("sub", "old", one), "value")})`;
    default:
      return apply(operation, "old", "value");
  }
}

function retrying({ cells, type }: Atomic, next: string): string {
  return `var seen = ${cells.read("at")};
    loop {
      let old = ${fromWords(type, ["seen"])};
      let next = ${toWords(type, next)[0]};
      if (next == seen) { return old; }
      let outcome = ${cells.trySwap("at", "seen", "next")};
      if (outcome.y != 0u) { return old; }
      seen = outcome.x;
    }`;
}

/**
 * Takes the sum out, adds to it and puts it back, going on with whatever others have put there meanwhile.
 * Of many threads that retry a compare-exchange only one gets through at a time, but here all do.
 */
function accumulating(shader: Shader, cells: Cells): string {
  const pool = `if (subgroupAll(all(at == subgroupBroadcastFirst(at)))) {
      carried = subgroupAdd(value);
      if (!subgroupElect()) { return 0f; }
    }`;
  return `var carried = value;
    ${shader.poolsAtomics && cells.isShared ? pool : ""}
    loop {
      let total = carried + bitcast<f32>(${cells.update("Exchange", "at", "0u")});
      let displaced = ${cells.update("Exchange", "at", "bitcast<u32>(total)")};
      carried = bitcast<f32>(displaced);
      if (displaced == 0u) { return carried; }
    }`;
}

/** The total is right once every addition has passed on its carry. */
function carrying(cells: Cells): string {
  return `let low = ${cells.update("Add", "at", "value.x")};
    let high = value.y + u32(low + value.x < low);
    if (high != 0u) { _ = ${cells.update("Add", cells.after("at", 1), "high")}; }
    return vec2u();`;
}

/**
 * Lanes in lockstep cannot wait for each other, so the holder unlocks within the round in which it locked.
 * `waiting` becomes 0 only once the writes are back, and in a way that the optimiser cannot foresee.
 */
function locking(cells: Cells, next: string): string {
  const high = cells.after("at", 1);
  return `let lock = &report[${REPORT.locks}u + ((${cells.identity("at")}) >> 1u) % ${LOCKS}u];
    var old: vec2u;
    var waiting = 1u;
    while (waiting != 0u) {
      if (atomicLoad(lock) == 0u && atomicExchange(lock, 1u) == 0u) {
        old = vec2u(${cells.read("at")}, ${cells.read(high)});
        let next = ${next};
        waiting = (${cells.update("Exchange", "at", "next.x")} | ${cells.update("Exchange", high, "next.y")}) & launch.zero;
        atomicStore(lock, waiting);
      }
    }
    return old;`;
}
