import { expect, test } from "vitest";
import { AddressSpace, PAGE_BYTES } from "../src/memory/address-space.ts";

const MIB = 2 ** 20;

function place(space, size, alignment = 256) {
  return space.place(size, alignment, (address) => ({ address, size }));
}

function seededRandom(seed) {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

test("ranges are aligned, keep a gap, and are found by every byte", () => {
  const space = new AddressSpace(PAGE_BYTES, 1024 * MIB);
  const random = seededRandom(1);
  const live = [];
  for (let step = 0; step < 20000; step++) {
    if (live.length > 0 && random(5) < 2) {
      space.release(live.splice(random(live.length), 1)[0]);
      continue;
    }
    const alignment = [256, 256, 4096, PAGE_BYTES, 4 * PAGE_BYTES][random(5)];
    const range = place(space, 1 + random(2 ** (1 + random(step % 8 === 0 ? 22 : 16))), alignment);
    expect(range.address % alignment).toBe(0);
    live.push(range);
  }
  live.sort((a, b) => a.address - b.address);
  expect(live[0].address).toBeGreaterThanOrEqual(PAGE_BYTES);
  for (const [index, range] of live.entries()) {
    const end = range.address + range.size;
    expect(space.near(range.address)).toBe(range);
    expect(space.near(end + 255)).toBe(range);
    expect(live[index + 1]?.address ?? Infinity).toBeGreaterThanOrEqual(end + 256);
  }
});

test.each([1, 4096, 100 * MIB])("a released range of %i bytes is not handed out next", (size) => {
  const space = new AddressSpace(PAGE_BYTES, 1024 * MIB);
  let previous = place(space, size);
  for (let round = 0; round < 10000 && round * size < 1000 * MIB; round++) {
    space.release(previous);
    const next = place(space, size);
    expect(next.address).not.toBe(previous.address);
    previous = next;
  }
});

test.each([100, 70000, 50 * MIB])("placing and releasing %i bytes again and again stays low", (size) => {
  const space = new AddressSpace(PAGE_BYTES, 4096 * MIB);
  let highest = 0;
  for (let round = 0; round < 10000; round++) {
    const range = place(space, size);
    highest = Math.max(highest, range.address);
    space.release(range);
  }
  expect(highest).toBeLessThan(2 * size + 64 * MIB);
});

test("a full space refuses, and gives all its room back once its ranges are released", () => {
  const space = new AddressSpace(PAGE_BYTES, 65 * PAGE_BYTES);
  const ranges = [];
  for (let range = place(space, 1000); range; range = place(space, 1000)) ranges.push(range);
  expect(ranges).toHaveLength(64 * Math.floor(PAGE_BYTES / 1280));
  for (const range of ranges) space.release(range);
  expect(place(space, 63 * PAGE_BYTES, PAGE_BYTES).address).toBe(PAGE_BYTES);
});

test("a size past any address space is refused", () => {
  expect(place(new AddressSpace(PAGE_BYTES, 4096 * MIB), 2 ** 64)).toBeUndefined();
});
