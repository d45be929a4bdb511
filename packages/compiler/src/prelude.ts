/**
 * Macros that fit `hip/hip_runtime.h` to a source. They come from a search of its text, because the header
 * is read before the source is.
 */
import type { Defines } from "./clang/defines.ts";
import type { FileTable } from "./clang/files.ts";

type Text = FileTable[string];

const COMMENTS = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
const INCLUDES = /#\s*include\s*(?:["<](.+?)[">]|\S)/g;

/** Sources for the vendors' run-time compilers have no <stdint.h>, and often define its types their own way. */
const OWN_INT64 = /long\s+long(\s+int)?\s+u?int64_t\b|\bu?int64_t\s*=[\w\s]*long\s+long/;

/** Headers that use no part of the library without including it themselves. */
const SELF_CONTAINED =
  /^(hip\/|cuda\w*\.h|cooperative_groups|c?(assert|float|limits|math|stddef|stdint|stdio)(\.h)?$)/;

const MATH_PREFIXES = `a?sin a?cos a?tan exp log pow r?sqrt r?cbrt r?hypot r?norm erf [lt]gamma cyl_bessel [jy][01n]
  fabs fdi fm[aio] frexp frsqrt fpclassify ceil floor trunc l*rint l*round nearbyint nextafter modf rem[aq]
  copysign ldexp scalb ilogb is[a-z] signbit nan saturate M_ INFINITY NAN HUGE_VAL FP_`;

/** The slower parts of the header, each with what a text that needs it must contain. */
const PARTS = {
  ATOMICS: /atomic/i,
  WARP: /\b__(shfl|ballot|any|all|uni|match|reduce|activemask|syncwarp|lanemask)/,
  VECTORS: /(char|short|int|long|float|double)[1-4]\b|HIP_vector_type/,
  MATH: new RegExp(`\\b(__|__builtin_)?(${MATH_PREFIXES.split(/\s+/).join("|")})`),
  ROUNDING: /_r[nzud]\b|_as_|__double2|2double\b/,
  PACKED: /\b__v[a-z]+[24]\b/,
  HOST: /\b(hip(?!Thread|Block|Grid)|cuda|cu)[A-Z]|<<<|\b(main|std|new|delete|virtual|malloc|free|clock_t)\b/,
};

function codeOf(texts: readonly Text[]): string {
  return texts
    .map((text) => (typeof text === "string" ? text : new TextDecoder().decode(text)).replace(COMMENTS, " "))
    .join("\n");
}

/**
 * Sources written for CUDA get `__CUDACC__` and `__CUDA_ARCH__`. Those that also know HIP do not, so that they
 * take the path that they would take on ROCm.
 */
export function dialectDefines(sources: FileTable): Defines {
  const code = codeOf(Object.values(sources));
  const knowsHip = /\bhip[A-Z/]|\b_*HIP(CC|_)/.test(code);
  const knowsCuda = /\b_*cuda/i.test(code) || Object.keys(sources).some((name) => /\.cuh?$/.test(name));
  return {
    ...(knowsCuda && !knowsHip && { __HIPTS_CUDA__: 1 }),
    ...(OWN_INT64.test(code) && { __HIPTS_LONG_LONG_INT64: 1 }),
  };
}

/**
 * Leaves out the parts that the source does not mention: parsing them all takes several times as long as a
 * small kernel does. A macro can assemble a name, so a compile that fails with these must be tried without.
 */
export function omissionDefines(sources: FileTable, otherTexts: readonly string[]): Defines {
  const code = codeOf([...Object.values(sources), ...otherTexts]);
  const isSeen = (name = ""): boolean => Object.hasOwn(sources, name) || SELF_CONTAINED.test(name);
  if (![...code.matchAll(INCLUDES)].every(([, name]) => isSeen(name))) return {};
  const omitted = Object.entries(PARTS).filter(([, mention]) => !mention.test(code));
  return Object.fromEntries(omitted.map(([part]) => [`__HIPTS_WITHOUT_${part}`, 1]));
}
