import { readFileSync } from "node:fs";
import {
  API_FUNCTION_NAMES,
  API_STRUCT_NAMES,
  apiFunction,
  apiStruct,
  attributeType,
  decodeValue,
  encodeValue,
  hipGraphNodeType,
  hipMemPoolAttr,
  hipPointer_attribute,
  structLayout,
  typeLayout,
} from "@hipts/core";
import { describe, expect, test } from "vitest";

/** The sibling names that a type refers to. It also resolves every struct on the way. */
function referencesOf(type) {
  if (type.kind === "struct") apiStruct(type.name);
  const inner = type.element ?? type.target;
  const own = [type.count, type.kernel, type.selector, ...Object.values(type.extent ?? {})];
  return [...own.filter(Boolean), ...(inner ? referencesOf(inner) : [])];
}

test("every name that an entry mentions exists", () => {
  const groups = [
    ...API_FUNCTION_NAMES.map((name) => [name, apiFunction(name).parameters]),
    ...API_STRUCT_NAMES.map((name) => [name, apiStruct(name).fields]),
  ];
  const dangling = groups.flatMap(([owner, members]) =>
    members
      .flatMap(({ type, buffer }) => [...referencesOf(type), ...(buffer?.capacity ? [buffer.capacity] : [])])
      .filter((name) => !members.some((member) => member.name === name))
      .map((name) => `${owner}: ${name}`),
  );
  expect(dangling).toEqual([]);
  expect(API_FUNCTION_NAMES.length).toBeGreaterThan(410);
});

test("an output's length is hidden from JavaScript", () => {
  const { parameters, inputs, outputs } = apiFunction("hipGraphGetEdges");
  expect(parameters.map(({ direction }) => direction)).toEqual(["in", "out", "out", "length"]);
  expect([inputs.length, outputs[1].buffer]).toEqual([1, { kind: "counted", count: "numEdges" }]);
});

test("defaults, symbols and return values are described", () => {
  expect(apiFunction("hipMemcpyToSymbol").inputs.map((input) => input.default)).toEqual([
    undefined,
    undefined,
    undefined,
    0,
    1,
  ]);
  expect(apiFunction("hipStreamWaitValue64").inputs.at(-1).default).toBe(2n ** 64n - 1n);
  expect(apiFunction("hipGetDeviceProperties").symbol).toBe("hipGetDevicePropertiesR0600");
  expect(apiFunction("hipGetLastError").returns).toEqual({ kind: "enum", name: "hipError_t" });
  expect(apiFunction("hiprtcGetCode")).toMatchObject({ cReturnType: "hiprtcResult", returns: undefined });
});

test("an attribute has the width that HIP writes", () => {
  const width = (name, value) => typeLayout(attributeType(name, value), 8).size;
  expect(width("hipPointer_attribute", hipPointer_attribute.HIP_POINTER_ATTRIBUTE_MAPPED)).toBe(1);
  expect(width("hipPointer_attribute", hipPointer_attribute.HIP_POINTER_ATTRIBUTE_RANGE_SIZE)).toBe(4);
  expect(width("hipPointer_attribute", hipPointer_attribute.HIP_POINTER_ATTRIBUTE_HOST_POINTER)).toBe(8);
  expect(width("hipMemPoolAttr", hipMemPoolAttr.hipMemPoolAttrReleaseThreshold)).toBe(8);
});

test("struct layouts are those of AMD's headers", () => {
  const measured = readFileSync(new URL("hip-7.1-layouts.txt", import.meta.url), "utf8").match(/^\w.*/gm);
  const computed = API_STRUCT_NAMES.flatMap((name) =>
    [4, 8].map((pointerBytes) => {
      const { size, fields } = structLayout(name, pointerBytes);
      const offsets = fields.filter((field) => field.name && !field.bits).map(({ offset }) => offset);
      return [name, pointerBytes, size, ...offsets].join(" ");
    }),
  );
  expect(computed.sort()).toEqual(measured.sort());
});

describe.each([4, 8])("the codec, with %i-byte pointers", (pointerBytes) => {
  const codec = {
    pointerBytes,
    encodePointer: (_, value) => value ?? 0,
    decodePointer: (type, address, siblings) =>
      type.kind === "list" ? [address, siblings[type.count]] : address,
  };
  const encode = (name, value) => {
    const view = new DataView(new Uint8Array(structLayout(name, pointerBytes).size + 8).fill(0xee).buffer, 8);
    encodeValue({ kind: "struct", name }, value, view, 0, codec);
    return view;
  };
  const roundTrip = (name, value) => decodeValue({ kind: "struct", name }, encode(name, value), 0, codec);

  test("keeps text, arrays and bit fields, and zeroes the rest", () => {
    const value = {
      name: "café",
      maxGridSize: [1, 2, 3],
      arch: { hasDoubles: 1, has3dGrid: 1 },
      asicRevision: -1,
    };
    expect(roundTrip("hipDeviceProp_t", value)).toMatchObject({ ...value, warpSize: 0, gcnArchName: "" });
    expect(encode("hipDeviceArch_t", value.arch).getUint32(0, true)).toBe(2 ** 7 + 2 ** 15);
  });

  test("follows only the union member that the selector names, and a list after its count", () => {
    const type = hipGraphNodeType.hipGraphNodeTypeMemAlloc;
    const decoded = roundTrip("hipGraphNodeParams", { type, alloc: { accessDescs: 64, accessDescCount: 2 } });
    expect(Object.keys(decoded)).toEqual(["type", "alloc"]);
    expect(decoded.alloc.accessDescs).toEqual([64, 2]);
  });

  test("keeps a union's tag under a larger member, and 64-bit values exactly", () => {
    const value = { operation: 4, waitValue: { operation: 0, value64: 2n ** 63n + 1n } };
    expect(roundTrip("hipStreamBatchMemOpParams", value).waitValue).toMatchObject({
      operation: 4,
      value64: 2n ** 63n + 1n,
    });
  });

  test("saturates a size", () => {
    const view = encode("hipExtent", { width: 2 ** 64 });
    expect([...new Uint8Array(view.buffer, 8, pointerBytes + 1)]).toEqual([
      ...Array(pointerBytes).fill(255),
      0,
    ]);
  });
});
