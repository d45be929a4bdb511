import { expect, test } from "vitest";
import { Allocations } from "../src/allocations.ts";
import { checkElf } from "../src/code/elf.ts";
import { Handles } from "../src/native/handles.ts";

test("a handle ends with its owner, and its number is not used again", () => {
  const handles = new Handles();
  const graph = handles.adopt("hipGraph_t", 4096);
  const node = handles.adopt("hipGraphNode_t", 8192, graph);
  expect(handles.adopt("hipGraphNode_t", 8192)).toBe(node);
  expect(() => handles.native("hipStream_t", node)).toThrow("hipErrorContextIsDestroyed");
  handles.delete(graph);
  expect(() => handles.native("hipGraphNode_t", node)).toThrow("hipErrorInvalidValue");
  expect(handles.adopt("hipGraphNode_t", 8192)).not.toBe(node);
});

test("a range may cross mappings that touch, but not allocations that do", () => {
  const allocations = new Allocations();
  for (const [address, kind] of [
    [100, "device"],
    [200, "mapped"],
    [300, "mapped"],
  ] as const)
    allocations.add({ kind, address, size: 100, device: 0 });
  expect(allocations.range(250, 150).address).toBe(200);
  expect(() => allocations.range(250, 151)).toThrow("overrun");
  expect(() => allocations.range(150, 51)).toThrow("overrun");
  expect(() => allocations.range(99, 1)).toThrow("not in any allocation");
});

test("bytes that are not a code object are refused", () => {
  for (const text of ["", "plain text", "\x7fELF", "__CLANG_OFFLOAD_BUNDLE__"])
    expect(() => checkElf(new TextEncoder().encode(text))).toThrow("hipErrorInvalidImage");
});
