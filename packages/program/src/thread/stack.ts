/** What the engine's stack traces tell about the program. */

const WASM_FRAME = /^\s*(?:at )?(.*?)(?: \(|@)\S*wasm-function\[\d+\]:0x([0-9a-f]+)/gm;
const LIBRARY_FUNCTION = /^(?:[^(<]* )?(?:std::|_)|^(?:abort|raise|operator (?:new|delete).*)$/;
const OPCODE = { call: 0x10, callIndirect: 0x11, drop: 0x1a };
const SHOWN_FUNCTIONS = 4;

function framesOf({ stack = "" }: Error): { name: string; offset: number }[] {
  return [...stack.matchAll(WASM_FRAME)].map(([, name, offset]) => ({
    name: plainName(name.replace(/^program\./, "")),
    offset: Number.parseInt(offset, 16),
  }));
}

/** Clang renames `main` by its parameters. */
export function plainName(name: string): string {
  return /^__(original_main|main_argc_argv|main_void)$/.test(name) ? "main" : name;
}

/** Such as " in solve(int), called from main", or nothing if no function is known. */
export function describePlace(error: Error): string {
  const names = framesOf(error)
    .map(({ name }) => name)
    .filter((name) => !LIBRARY_FUNCTION.test(name));
  const shown = [...new Set(names)].slice(0, SHOWN_FUNCTIONS);
  return shown.length > 0 ? ` in ${shown.join(", called from ")}` : "";
}

/**
 * Whether the innermost call in `wasm` is followed by `drop`. The optimiser has seen through wrappers and
 * unread variables, so that is how a result that nobody looks at ends.
 */
export function dropsResult(wasm: Uint8Array): boolean {
  const [frame] = framesOf(new Error());
  if (!frame) return false;
  let offset = frame.offset;
  const immediates = wasm[offset++] === OPCODE.callIndirect ? 2 : 1;
  for (let count = 0; count < immediates; count++) while (wasm[offset++] & 0x80);
  return wasm[offset] === OPCODE.drop;
}
