/**
 * Clang folds `const size_t bytes = 4UL << 30` to 0 without a word, since unsigned arithmetic may wrap, and
 * leaves no code to check at run time. So initialisers that are products and shifts of constants are worked out
 * here, from the text. Anything else in an initialiser makes it unknown, and it is left alone.
 */

/** As C++ ranks them. */
enum Rank {
  int,
  unsignedLong,
  wide,
}

interface Constant {
  readonly value: bigint;
  readonly rank: Rank;
  readonly isCut?: boolean;
}

const COMMENT_OR_STRING = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"/g;
const DEFINITION = /^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+(.*)|\b(\w+)\s*=([^=;,{}#]+)(?=[;,])/gm;
const UNSIGNED_LONG = /(?:\bstd::)?\b(?:size_t|uintptr_t|unsigned long(?: int)?(?! long))\b/g;
const WIDE = /\b(?:u?int64_t|long long|double|float)\b/;
const SIZES: Readonly<Record<string, bigint>> = { char: 1n, short: 2n, int: 4n, float: 4n, double: 8n };

function combine(left: Constant, operator: string, right: Constant): Constant | undefined {
  if (operator === "<<" && right.value > 63n) return undefined;
  const value = operator === "*" ? left.value * right.value : left.value << right.value;
  const rank = operator === "*" ? Math.max(left.rank, right.rank) : left.rank;
  return {
    value,
    rank,
    isCut: left.isCut || right.isCut || (rank === Rank.unsignedLong && value >= 2n ** 32n),
  };
}

function evaluate(
  expression: string,
  names: ReadonlyMap<string, Constant | undefined>,
): Constant | undefined {
  const normalised = expression
    .replace(UNSIGNED_LONG, "size_t")
    .replace(/static_cast<\s*size_t\s*>|\(\s*size_t\s*\)/g, " size_t ");
  const tokens: string[] = normalised.replaceAll("'", "").match(/\w+|<<|\S/g) ?? [];

  const chain = (operator: string, operand: () => Constant | undefined) => (): Constant | undefined => {
    let left = operand();
    while (left && tokens[0] === operator) {
      tokens.shift();
      const right = operand();
      left = right && combine(left, operator, right);
    }
    return left;
  };
  const primary = (): Constant | undefined => {
    const token = tokens.shift() ?? "";
    const [, digits, suffix] = /^(0x[\da-f]+|[1-9]\d*)([ul]*)$/i.exec(token) ?? [];
    if (digits) {
      const isWide = /ll/i.test(suffix) || BigInt(digits) >= 2n ** (suffix ? 32n : 31n);
      return {
        value: BigInt(digits),
        rank: isWide ? Rank.wide : suffix.length === 2 ? Rank.unsignedLong : Rank.int,
      };
    }
    if (token === "sizeof") {
      const [, type] = tokens.splice(0, 3);
      return Object.hasOwn(SIZES, type) ? { value: SIZES[type], rank: Rank.unsignedLong } : undefined;
    }
    if (token === "size_t") {
      const operand = primary();
      return (
        operand && { ...operand, rank: Rank.unsignedLong, isCut: operand.isCut || operand.value >= 2n ** 32n }
      );
    }
    if (token !== "(") return names.get(token);
    const inner = shifts();
    return tokens.shift() === ")" ? inner : undefined;
  };
  const shifts = chain("<<", chain("*", primary));

  const result = shifts();
  return tokens.length === 0 ? result : undefined;
}

function declaredRank(declaration: string, initial: Rank): Rank {
  if (WIDE.test(declaration)) return Rank.wide;
  if (declaration.search(UNSIGNED_LONG) >= 0) return Rank.unsignedLong;
  return /\bauto\b/.test(declaration) ? initial : Rank.int;
}

/** Takes headers before the files that include them. Gives each place as `file:line:column`. */
export function findCutConstants(files: Iterable<readonly [fileName: string, text: string]>): string[] {
  const names = new Map<string, Constant | undefined>();
  const places: string[] = [];
  for (const [fileName, text] of files) {
    const code = text.replace(COMMENT_OR_STRING, (skipped) => skipped.replace(/[^\n]/g, " "));
    for (const { 1: macro, 2: body, 3: variable, 4: initialiser, index } of code.matchAll(DEFINITION)) {
      const constant = evaluate(body ?? initialiser, names);
      // Which of two definitions holds depends on conditions and scopes.
      const define = (name: string, value?: Constant): unknown =>
        names.set(name, names.has(name) ? undefined : value);
      if (macro) define(macro, constant);
      if (macro || !constant) continue;
      const lineStart = code.lastIndexOf("\n", index) + 1;
      const declaration =
        code
          .slice(lineStart, index)
          .split(/[;{}(]/)
          .at(-1) ?? "";
      if (constant.isCut) {
        places.push(`${fileName}:${code.slice(0, index).split("\n").length}:${index - lineStart + 1}`);
      } else if (/\bconst(expr)?\b/.test(declaration)) {
        define(variable, { value: constant.value, rank: declaredRank(declaration, constant.rank) });
      }
    }
  }
  return places;
}
