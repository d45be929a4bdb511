/** Reads the vendors' own code objects. */
import type { KernelSignature } from "@hipts/core";
import { decode } from "@msgpack/msgpack";
import { fail } from "../errors.ts";

const NOTE_SECTION = 7;
const EMPTY_SECTION = 8;
const AMD_METADATA_NOTE = 32;
const BUNDLE_MAGIC = "__CLANG_OFFLOAD_BUNDLE__";

interface AmdKernel {
  ".name": string;
  ".args"?: { ".offset": number; ".size": number; ".value_kind": string }[];
}

export function startsWith(image: Uint8Array, magic: string): boolean {
  return [...magic].every((character, index) => image[index] === character.charCodeAt(0));
}

function invalid(detail: string): never {
  return fail("hipErrorInvalidImage", detail);
}

function slice(image: Uint8Array, offset: number, length: number): Uint8Array {
  return offset + length <= image.length
    ? image.subarray(offset, offset + length)
    : invalid("the code object is truncated");
}

function field(image: Uint8Array, offset: number, bytes: number): number {
  return slice(image, offset, bytes).reduceRight((value, byte) => value * 256 + byte, 0);
}

function sections(image: Uint8Array): { type: number; bytes: Uint8Array }[] {
  if (!startsWith(image, "\x7fELF")) invalid("this is not a code object");
  slice(image, field(image, 32, 8), field(image, 54, 2) * field(image, 56, 2));
  return Array.from({ length: field(image, 60, 2) }, (_, index) => {
    const header = slice(image, field(image, 40, 8) + 64 * index, 64);
    const type = field(header, 4, 4);
    // NVIDIA has types of its own for sections that take no room in the file.
    const isStored = type !== EMPTY_SECTION && type < 0x70000000;
    return {
      type,
      bytes: isStored ? slice(image, field(header, 24, 8), field(header, 32, 8)) : new Uint8Array(),
    };
  });
}

/** hipcc wraps one code object for each architecture in a bundle. They all have the same kernels. */
function unbundle(image: Uint8Array): Uint8Array {
  if (!startsWith(image, BUNDLE_MAGIC)) return image;
  const entries: Uint8Array[] = [];
  for (let count = field(image, 24, 8), at = 32; count > 0; count--, at += 24 + field(image, at + 16, 8))
    entries.push(slice(image, field(image, at, 8), field(image, at + 8, 8)));
  return entries.find((entry) => entry.length > 0) ?? invalid("the bundle has no device code");
}

export function checkElf(image: Uint8Array): Uint8Array {
  sections(unbundle(image));
  return image;
}

/** A kernel whose parameters' types are not known. */
export function untypedKernel(
  symbol: string,
  places: readonly { offset: number; size: number }[],
): KernelSignature {
  const [, length, rest] = /^_Z(\d+)(.*)/.exec(symbol) ?? [];
  return {
    symbol,
    name: rest?.slice(0, Number(length)) ?? symbol,
    parameters: places.map(({ offset, size }) => ({
      name: "",
      offset,
      type: { kind: "opaque", size, spelling: `${size} bytes` },
    })),
    argumentBytes: Math.max(0, ...places.map(({ offset, size }) => offset + size)),
  };
}

export function readAmdKernels(image: Uint8Array): KernelSignature[] {
  const padded = (length: number): number => Math.ceil(length / 4) * 4;
  for (const { bytes } of sections(unbundle(image)).filter(({ type }) => type === NOTE_SECTION)) {
    for (let at = 0; at < bytes.length; ) {
      const [start, length] = [at + 12 + padded(field(bytes, at, 4)), field(bytes, at + 4, 4)];
      if (field(bytes, at + 8, 4) === AMD_METADATA_NOTE) {
        const metadata = decode(slice(bytes, start, length)) as { "amdhsa.kernels": AmdKernel[] };
        return metadata["amdhsa.kernels"].map((kernel) => {
          const declared = (kernel[".args"] ?? []).filter(
            (entry) => !entry[".value_kind"].startsWith("hidden_"),
          );
          return untypedKernel(
            kernel[".name"],
            declared.map((entry) => ({ offset: entry[".offset"], size: entry[".size"] })),
          );
        });
      }
      at = start + padded(length);
    }
  }
  return invalid("the code object has no AMD GPU metadata");
}
