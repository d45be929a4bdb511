/** Handles are passed as 64-bit integers. */
export type Handle = number | bigint;

/** Each function throws if it fails: by an `int` that is not 0, or else by a null handle. */
export type Library<Name extends string> = Record<Name, (...args: unknown[]) => Handle>;

export async function loadLibrary<Name extends string>(
  file: string,
  prototypes: Readonly<Record<Name, string>>,
): Promise<Library<Name>> {
  const { default: koffi } = await import("koffi");
  const library = koffi.load(file);
  const entries = Object.entries<string>(prototypes).map(([name, prototype]) => {
    const call = library.func(prototype.replace("(", `${name}(`));
    const returnsStatus = prototype.startsWith("int");
    const checked = (...args: unknown[]): Handle => {
      const result = call(...args);
      if (returnsStatus ? result !== 0 : !result) throw new Error(`${name} returned ${result}`);
      return result;
    };
    return [name, checked];
  });
  return Object.fromEntries(entries);
}
