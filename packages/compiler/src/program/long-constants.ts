/** Constants that need more than the 32 bits of a whole program's `long`. They are errors. */
import { compileError } from "../diagnostics.ts";
import { LONG_ADVICE } from "./long-checks.ts";

const LONG = String.raw`(?:'[^']*' \(aka )?'(?:const )?(?:unsigned )?long'`;

const CUT_SHORT = new RegExp(
  [
    `implicit conversion from .* to ${LONG}\\)? changes value`,
    `implicit conversion of out of range value from .* to ${LONG}`,
    `overflow in expression; result is .* with type ${LONG}`,
    `signed shift result .* but ${LONG}`,
    "shift count >= width of type",
  ].join("|"),
);

/** A warning, with the source lines under it. */
const WARNING = /^(.*?): warning: (.*?)(?: \[-W.*\])?((?:\n +\d* \|.*)*)$/gm;

export function refuseNarrowConstants(log: string): void {
  const errors = [...log.matchAll(WARNING)]
    .filter(([, , message]) => CUT_SHORT.test(message))
    .map(([, place, message, excerpt]) => `${place}: error: ${message}; ${LONG_ADVICE}${excerpt}`);
  if (errors.length > 0) throw compileError(errors.join("\n"));
}
