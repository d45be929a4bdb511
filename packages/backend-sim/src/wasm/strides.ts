import { Spread, type Uniformity, type ValueId } from "@hipts/kernel-ir";

const MAX_DEPTH = 24;
const guesses = new WeakMap<Uniformity, Map<ValueId, number>>();

/**
 * The step between lanes that a varying integer probably has, as an index that is clamped, wrapped around,
 * or split into a row and a column does in most gangs. Code that relies on it checks it first.
 */
export function guessStride(facts: Uniformity, value: ValueId): number | undefined {
  const known = guesses.get(facts) ?? new Map<ValueId, number>();
  guesses.set(facts, known);
  const guess = (of: ValueId, depth: number): number => {
    if (facts.shapes[of].spread !== Spread.Lane) return facts.shapes[of].stride;
    if (depth > MAX_DEPTH) return Number.NaN;
    if (!known.has(of))
      known.set(
        of,
        guessFromInputs(facts, of, (input) => guess(input, depth + 1)),
      );
    return known.get(of) as number;
  };
  const stride = guess(value, 0);
  return Number.isFinite(stride) ? stride : undefined;
}

/** Whether the lanes of an access, given its operands, probably lie within a few cache lines. */
export function lanesAreNear(facts: Uniformity, operands: readonly ValueId[]): boolean {
  const [pointer, origin] = [operands[0], operands[operands.length - 1]];
  const [stride, own] = [pointer, origin].map((value) => guessStride(facts, value) ?? Number.NaN);
  return Math.abs(stride - own) <= 16 && facts.shapes[origin].spread !== Spread.Lane;
}

/** NaN stands for no guess. */
function guessFromInputs(facts: Uniformity, value: ValueId, guess: (input: ValueId) => number): number {
  const either = (inputs: readonly ValueId[]): number => {
    const strides = inputs.map(guess);
    return strides.includes(Number.NaN) ? Number.NaN : (strides.find((stride) => stride !== 0) ?? 0);
  };
  const inflows = facts.inflows.get(value);
  const definition = facts.definitions[value];
  if (inflows !== undefined) return either(definition?.op === "block" ? inflows : inflows.slice(0, 1));
  if (definition === undefined || definition.op === "call" || definition.op === "atomic") return Number.NaN;
  if (definition.op === "select") return either(definition.args.slice(1));
  const [a, b = 0] = definition.args.map(guess);
  return combineGuesses(definition.op, a, b, facts.constantOf(definition.args[1]));
}

function combineGuesses(op: string, a: number, b: number, constant: bigint | undefined): number {
  if (a === 0 && b === 0) return 0;
  const factor = constant === undefined ? Number.NaN : Number(BigInt.asIntN(32, constant));
  // Fewer lanes than this in a row would seldom fill a gang.
  const coarse = b === 0 && !(factor < 16);
  switch (op) {
    case "add":
    case "ptradd":
      return a + b;
    case "sub":
      return a - b;
    case "mul":
      return a * factor;
    case "shl":
      return a * 2 ** factor;
    case "lshr":
    case "ashr":
      return b === 0 && !(factor < 4) ? a * 0 : Number.NaN;
    case "udiv":
    case "sdiv":
      return coarse ? a * 0 : Number.NaN;
    case "urem":
    case "srem":
      return coarse ? a : Number.NaN;
    case "and":
      return b !== 0
        ? Number.NaN
        : constant === undefined || (factor & 15) === 15
          ? a
          : factor & 15
            ? Number.NaN
            : a * 0;
    case "or":
    case "xor":
    case "smin":
    case "smax":
    case "umin":
    case "umax":
      return a === 0 || b === 0 ? a + b : Number.NaN;
    case "sext":
    case "zext":
    case "trunc":
      return a;
    default:
      return Number.NaN;
  }
}
