/** A JavaScript value in a few words, for a message about a wrong argument. */
export function describeValue(value: unknown): string {
  if (typeof value === "string") return `the string ${JSON.stringify(value.slice(0, 40))}`;
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `an array of ${value.length}`;
  const tag = (value as { [Symbol.toStringTag]?: string })[Symbol.toStringTag];
  if (!tag) return "an object";
  return `${/^[AEIO]/i.test(tag) ? "an" : "a"} ${tag}${tag === "Promise" ? " (is an await missing?)" : ""}`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
