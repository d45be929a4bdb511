/**
 * In a whole program `long` and `size_t` have 32 bits, so arithmetic that counts on 64 must not pass silently.
 * LLVM cannot tell `long` from `int`, but Clang's sanitizer marks each operation with its C++ type and line.
 * All its checks are cut out of the unoptimised text, and those on a `long` are replaced by ours.
 */
import { checkFunction, stringConstant } from "./llvm-text.ts";

const IGNORE_LIST = "/hipts/<unchecked>";

export const LONG_CHECK_FILES = { [IGNORE_LIST]: "src:/hipts/*\n" };

export const LONG_CHECK_FLAGS = [
  "-fsanitize=signed-integer-overflow,unsigned-integer-overflow,shift-exponent,unsigned-shift-base",
  `-fsanitize-ignorelist=${IGNORE_LIST}`,
];

export const LONG_ADVICE =
  "long and size_t have 32 bits under hipts run, so use long long, int64_t or uint64_t here";

const TYPE = /^(@\d+) = private unnamed_addr constant \{ i16, i16, .* c"(.*)\\00" \}.*\n/gm;
const SITE =
  /^(@\d+) = private unnamed_addr global \{ \{ ptr, i32, i32 \}.*? \{ (ptr [^,]+), i32 (\d+), i32 -?\d+ \}, ptr (@\d+).*\n/gm;
const LONG_TYPE = /'(?:const |volatile )*(unsigned )?long'\)?$/;

const CHECKED_ARITHMETIC =
  /^ {2}%\d+ = call \{ (i\d+), i1 \} @llvm\.([su])(add|sub|mul)\.with\.overflow\.\w+\((.*), i\d+ (\S+)\)(, !dbg !\d+)?, !nosanitize.*\n {2}(%\d+) = extractvalue.*\n.*extractvalue.*\n.* = xor i1.*\n/gm;
const CHECK =
  /^ {2}br i1 (\S+), label (%[\w.]+), label %handler\.[\w.]+(, !dbg !\d+)?.*\n\nhandler\..*\n(?: {2}.*\n)*? {2}call void @__ubsan_handle_(\w+?)_(?:overflow|out_of_bounds)_abort\(ptr (@\d+), i32 ([^,)]+)(?:, i32 ([^,)]+))?\).*\n {2}unreachable.*\n(?=\n.*\n(?: {2}%\S+ = (shl|lshr|ashr) i32 (\S+), ([^,\n]+))?)/gm;

function overflows(intrinsic: string, result = "%bad"): string {
  return `%${intrinsic} = call { i32, i1 } @llvm.${intrinsic}.with.overflow.i32(i32 %a, i32 %b)
  ${result} = extractvalue { i32, i1 } %${intrinsic}, 1`;
}

function losesBits(shiftBack: string): string {
  return `%wide = icmp ugt i32 %b, 31
  %shifted = shl i32 %a, %b
  %back = ${shiftBack} i32 %shifted, %b
  %lost = icmp ne i32 %back, %a
  %bad = select i1 %wide, i1 true, i1 %lost`;
}

/** Unsigned sums wrap on purpose too often to be checked, as in `npos + 1`. */
const TESTS: Readonly<Record<string, readonly [operation: string, test: string]>> = {
  signed_add: ["addition", overflows("sadd")],
  signed_sub: ["subtraction", overflows("ssub")],
  signed_mul: ["multiplication", overflows("smul")],
  // A small negative factor, as in `pointer + step * sizeof(T)`, wraps to the same offset at either width.
  unsigned_mul: [
    "multiplication",
    `${overflows("umul", "%wraps")}
  %least = call i32 @llvm.umin.i32(i32 %a, i32 %b)
  %most = call i32 @llvm.umax.i32(i32 %a, i32 %b)
  %negated = sub i32 0, %most
  %magnitudes = or i32 %least, %negated
  %large = icmp ugt i32 %magnitudes, 32767
  %bad = and i1 %wraps, %large`,
  ],
  signed_shl: ["left shift", losesBits("ashr")],
  unsigned_shl: ["left shift", losesBits("lshr")],
  signed_shr: ["right shift", "%bad = icmp ugt i32 %b, 31"],
  unsigned_shr: ["right shift", "%bad = icmp ugt i32 %b, 31"],
};

function defineCheck(name: string): string {
  const [operation, test] = TESTS[name];
  const message = `@__hipts_${name}.message`;
  return (
    stringConstant(message, `this ${operation} overflows: ${LONG_ADVICE}`) +
    checkFunction(
      `@__hipts_${name}`,
      "i32 %a, i32 %b, ptr %file, i32 %line",
      test,
      `@__hipts_assert_fail(ptr ${message}, ptr %file, i32 %line, ptr %file)`,
    )
  );
}

/** Takes Clang's unoptimised output under `LONG_CHECK_FLAGS`. */
export function withLongChecks(llvm: string): string {
  const types = new Map([...llvm.matchAll(TYPE)].map(([, global, spelling]) => [global, spelling]));
  const sites = new Map(
    [...llvm.matchAll(SITE)].map(([, global, file, line, type]) => [global, { file, line, type }]),
  );
  const used = new Set<string>();

  const replaceCheck = (_check: string, ...parts: (string | undefined)[]): string => {
    const [condition, next, place = "", kind, site = "", left, right, shift, shifted, count] = parts;
    const { file, line, type = "" } = sites.get(site) ?? {};
    const long = LONG_TYPE.exec(types.get(type) ?? "");
    // A shift of two constants has been folded, and only a left one has a condition that is not a constant.
    const isLeft = shift ? shift === "shl" : condition !== "true";
    const operation = kind === "shift" ? (isLeft ? "shl" : "shr") : kind;
    const name = `${long?.[1] ? "unsigned" : "signed"}_${operation}`;
    const operands = kind === "shift" && shift ? [shifted, count] : [left, right];
    const jump = `  br label ${next}${place}\n`;
    const isInHandler = kind === "shift" && !shift && right?.startsWith("%");
    if (!long || !(name in TESTS) || isInHandler) return jump;
    used.add(name);
    return `  call void @__hipts_${name}(i32 ${operands.join(", i32 ")}, ${file}, i32 ${line})${place}\n${jump}`;
  };

  const checked = llvm
    .replace(CHECK, replaceCheck)
    .replace(
      CHECKED_ARITHMETIC,
      (_call, _type, sign, operation, left, right, place = "", result) =>
        `  ${result} = ${operation}${sign === "s" ? " nsw" : ""} ${left}, ${right}${place}\n`,
    )
    .replace(SITE, "")
    .replace(TYPE, "");
  const needsDeclaration = used.size > 0 && !/^declare .*@__hipts_assert_fail\(/m.test(llvm);
  const declaration = needsDeclaration ? "declare void @__hipts_assert_fail(ptr, ptr, i32, ptr)\n" : "";
  return `${checked}\n${declaration}${[...used].map(defineCheck).join("")}`;
}
