/** Writes the results of `gpu.hip` where a C caller expects them. */
import { type ApiParameter, type ApiType, attributeType, type OutputBuffer } from "@hipts/core";
import { POINTER_BYTES } from "./abi.ts";
import type { Frame, Words } from "./inputs.ts";
import { sizeOf } from "./pointers.ts";

export type Writer = (words: Words, value: unknown) => void;

type ListType = Extract<ApiType, { kind: "list" }>;
type Scattered = Extract<OutputBuffer, { kind: "scattered" }>;

/** Lists that share a count are asked for all together, or not at all. */
function countedCheck(frame: Frame, name: string, countName: string): (words: Words) => unknown {
  const count = frame.required(countName);
  const address = frame.word(name);
  const lists = frame.described.outputs
    .filter(({ buffer }) => buffer?.kind === "counted" && buffer.count === countName)
    .map((output) => frame.word(output.name));
  return (words) => {
    if (address(words) === 0 && lists.some((list) => list(words) !== 0)) frame.refuse(`${name} is null`);
    return count(words);
  };
}

/** Refuses, before the call has any effect, what would leave its results nowhere to go. */
export function outputCheck(
  frame: Frame,
  { name, optional, buffer }: ApiParameter,
): (words: Words) => unknown {
  if (buffer?.kind === "counted") return countedCheck(frame, name, buffer.count);
  if (optional) return () => {};
  const address = frame.required(name);
  if (buffer?.kind !== "capacity") return address;
  const capacity = frame.word(buffer.capacity);
  return (words) => (address(words) && (capacity(words) | 0) > 0) || frame.refuse(`${name} has no room`);
}

function scatteredWriter(frame: Frame, name: string, { element }: ListType, { bytes }: Scattered): Writer {
  const { pointers } = frame;
  const { memory } = pointers;
  const targets = frame.word(name);
  const entry = (list: number, index: number): number => memory.word(list + index * POINTER_BYTES);
  return (words, values) => {
    for (const [index, value] of (values as unknown[]).entries()) {
      const target = entry(targets(words), index) || frame.refuse(`${name}[${index}] is null`);
      if (element.kind === "list" && bytes) {
        const room = entry(frame.word(bytes)(words), index) / sizeOf(element.element);
        pointers.writeList(element.element, (value as unknown[]).slice(0, room), target);
      } else if (element.kind === "attribute") {
        const selectors = frame.parameter(element.selector).type as ListType;
        const selected = entry(frame.word(element.selector)(words), index);
        pointers.write(attributeType((selectors.element as { name: string }).name, selected), value, target);
      }
    }
  };
}

function bufferWriter(frame: Frame, { name, type }: ApiParameter, buffer: OutputBuffer): Writer {
  const { pointers } = frame;
  const { memory } = pointers;
  const address = frame.word(name);
  const { element } = type as ListType;
  switch (buffer.kind) {
    case "capacity": {
      const capacity = frame.word(buffer.capacity);
      return (words, text) => {
        const bytes = new TextEncoder().encode(text as string).subarray(0, capacity(words) - 1);
        memory.bytes.set([...bytes, 0], address(words));
      };
    }
    case "queried":
      // An empty text has the size 0, with no room for a NUL.
      return (words, value) => {
        const bytes = typeof value === "string" ? new TextEncoder().encode(value && `${value}\0`) : value;
        memory.bytes.set(bytes as Uint8Array, address(words));
      };
    case "counted": {
      const count = frame.word(buffer.count);
      return (words, value) => {
        const all = value as unknown[];
        const room = address(words) === 0 ? 0 : memory.word(count(words));
        if (room > 0) pointers.writeList(element, all.slice(0, room), address(words));
        if (address(words) === 0 || all.length < room) {
          // The spare entries become null.
          memory.bytes.fill(
            0,
            address(words) + all.length * sizeOf(element),
            address(words) + room * sizeOf(element),
          );
          memory.setWord(count(words), all.length);
        }
      };
    }
    case "borrowed": {
      const count = frame.word(buffer.count);
      return (words, value) => {
        if (address(words) !== 0) pointers.write(type, value, address(words));
        if (count(words) !== 0) memory.setWord(count(words), (value as unknown[]).length);
      };
    }
    case "sized": {
      const size = frame.word(buffer.size);
      const unit = buffer.unit === "bytes" ? sizeOf(element) : 1;
      return (words, value) =>
        pointers.writeList(element, (value as unknown[]).slice(0, size(words) / unit), address(words));
    }
    case "scattered":
      return scatteredWriter(frame, name, type as ListType, buffer);
  }
}

export function outputWriter(frame: Frame, parameter: ApiParameter): Writer {
  const { name, type, buffer } = parameter;
  if (buffer) return bufferWriter(frame, parameter, buffer);
  const address = frame.word(name);
  const resolved = frame.resolved(type);
  return (words, value) => {
    if (address(words) !== 0) frame.pointers.write(resolved(words), value, address(words));
  };
}
