/** WGSL that shaders take by name. Each declaration starts a line, with any comment on the lines before it. */
import { DOUBLES } from "./doubles.ts";
import { FLOATS } from "./floats.ts";
import { INTEGERS } from "./integers.ts";
import { LANES } from "./lanes.ts";
import { REPORTING } from "./reporting.ts";

export const LIBRARY: ReadonlyMap<string, string> = new Map(
  [INTEGERS, FLOATS, DOUBLES, LANES, REPORTING]
    .join("\n")
    .replace(/^ *\/\/.*\n/gm, "")
    .trim()
    .split(/\n+(?=fn |var<)/)
    .map((declaration) => [declaration.split(/[ (:]/)[1], declaration]),
);
