/** Constants that need more than the 32 bits of a whole program's `long`. They are errors. */
import { compileError } from "../diagnostics.ts";
import { LONG_ADVICE } from "./long-checks.ts";
import { findCutConstants } from "./unsigned-constants.ts";

const LONG = String.raw`(?:'[^']*' \(aka )?'(?:const )?(?:unsigned )?long'`;

const CUT_SHORT = new RegExp(
  [
    `implicit conversion from .* to ${LONG}\\)? changes value`,
    `implicit conversion of out of range value from .* to ${LONG}`,
    `overflow in expression; result is .* with type ${LONG}`,
    `signed shift result .* but ${LONG}`,
    "shift count >= width of type",
    // scanf would fill half of the variable, or write past it.
    "format specifies type '[a-z ]*long \\*' but the argument has type .*long \\*'",
  ].join("|"),
);

/** A warning, with the source lines under it. */
const WARNING = /^(.*?): warning: (.*?)(?: \[-W.*\])?((?:\n +\d* \|.*)*)$/gm;

/** `files` are the user's own, with headers first. */
export function refuseNarrowConstants(log: string, files: readonly (readonly [string, Uint8Array])[]): void {
  const errors = [...log.matchAll(WARNING)]
    .filter(([, , message]) => CUT_SHORT.test(message))
    .map(([, place, message, excerpt]) => `${place}: error: ${message}; ${LONG_ADVICE}${excerpt}`);
  const flagged = new Set(errors.map((error) => /^.*?:\d+:/.exec(error)?.[0]));
  for (const place of findCutConstants(
    files.map(([name, bytes]) => [name, new TextDecoder().decode(bytes)]),
  )) {
    if (flagged.has(place.replace(/\d+$/, ""))) continue;
    errors.push(`${place}: error: this constant does not fit its type; ${LONG_ADVICE}`);
  }
  if (errors.length > 0) throw compileError(errors.join("\n"));
}
