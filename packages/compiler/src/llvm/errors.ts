/** Text that is not LLVM IR as Clang prints it. */
export class MalformedIrError extends Error {
  override readonly name = "MalformedIrError";

  constructor(problem: string) {
    super(`Malformed LLVM IR: ${problem}`);
  }
}

/** A construct that has no translation. `Locations.blaming` turns it into an `UnsupportedError`. */
export class Untranslatable extends Error {}
