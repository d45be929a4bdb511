/** The math builtins that Clang would turn into calls to a C library, which a device does not have. */

const UNARY = `acos acosh asin asinh atan atanh cbrt cos cosh erf erfc exp exp2 exp10 expm1 lgamma log log10 log1p
  log2 logb ilogb sin sinh tan tanh tgamma`;

/** Each parameter is a real number (`r`), or has a type of its own (`_`). */
const PARAMETERS: Readonly<Record<string, string>> = {
  r: UNARY,
  rr: "atan2 fdim fmod hypot nextafter pow remainder",
  rrr: "fma",
  r_: "modf scalbn scalbln",
  rr_: "remquo",
  r__: "sincos",
};

/** Macros that lead `__builtin_sinf` and its kin to the device library. */
export function builtinMacros(): string[] {
  return Object.entries(PARAMETERS).flatMap(([kinds, names]) => {
    const parameters = [...kinds].map((_, index) => `x${index}`);
    const define = (name: string, real: string): string => {
      const values = parameters.map((value, index) => (kinds[index] === "r" ? `${real}(${value})` : value));
      return `#define __builtin_${name}(${parameters.join(", ")}) (::${name}(${values.join(", ")}))`;
    };
    return names
      .split(/\s+/)
      .flatMap((name) => [define(name, "static_cast<double>"), define(`${name}f`, "static_cast<float>")]);
  });
}
