/** Tests and conversions that the raw and the typed layer share. */

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !isList(value) && !(Symbol.toStringTag in value);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function isUint32(value: unknown): value is number {
  return typeof value === "number" && value >>> 0 === value;
}

/** The same memory as bytes. A detached view is empty. */
export function bytesOf(view: ArrayBufferView): Uint8Array {
  if (view.byteLength === 0) return new Uint8Array();
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}
