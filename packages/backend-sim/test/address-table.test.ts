import { expect, test } from "vitest";
import { AddressTable } from "../src/address-table.ts";
import { Arena } from "../src/arena.ts";
import { RANGE } from "../src/kernel-abi.ts";
import { FIRST_ADDRESS, findRange, PAGE_BYTES } from "../src/layout.ts";
import { createWasmMemory, Memory } from "../src/memory.ts";

const BASE = 0xc000_0000;

function openTable() {
  const memory = new Memory(createWasmMemory(true));
  let slabs = 0;
  const arena = new Arena(memory, { borrow: () => FIRST_ADDRESS + PAGE_BYTES * slabs++ });
  const field = (address, name) => {
    const range = findRange(memory.words, address);
    return range === 0 ? undefined : memory.words[(range + RANGE[name]) / 4];
  };
  return { table: new AddressTable(memory, arena, { publish() {} }), field };
}

test.each([1, 256, 65_280, 65_536, 200_000])(
  "%i bytes are found up to their end pointer, until freed",
  (size) => {
    const { table, field } = openTable();
    const region = { address: BASE + 256, size };
    const next = { address: region.address + Math.ceil(size / 256) * 256 + 256, size: 8 };
    table.add(region);
    table.add(next);
    const inside = [0, size >> 1, size].map((offset) => region.address + offset);
    expect(inside.map((address) => field(address, "start"))).toEqual(inside.map(() => region.address));
    expect([-1, 0, size, size + 1].map((offset) => table.isDirect(region.address + offset))).toEqual([
      false,
      true,
      true,
      false,
    ]);
    table.remove(region);
    expect(inside.map((address) => field(address, "start"))).toEqual(inside.map(() => undefined));
    expect(field(next.address, "size")).toBe(8);
  },
);

test("adjacent mappings keep their own pages, and the last one keeps its end pointer", () => {
  const { table, field } = openTable();
  const mapping = (address, writers = 1) => {
    return {
      address,
      size: PAGE_BYTES,
      physical: { address: 1 << 24 },
      reservation: BASE,
      readers: 1,
      writers,
    };
  };
  const second = BASE + PAGE_BYTES;
  table.map(mapping(BASE));
  table.map(mapping(second));
  table.map(mapping(BASE, 0));
  expect([field(BASE, "writers"), field(second, "writers")]).toEqual([0, 1]);
  expect((second + field(second, "displacement")) >>> 0).toBe(1 << 24);
  expect(table.isDirect(BASE)).toBe(false);
  table.unmap(mapping(second));
  expect([second, second + 256, second + PAGE_BYTES].map((at) => field(at, "start"))).toEqual([
    BASE,
    undefined,
    undefined,
  ]);
  table.unmap(mapping(BASE));
  expect([field(BASE, "start"), field(second, "start")]).toEqual([undefined, undefined]);
});

test("registered regions that share a granule are both reachable", () => {
  const { table } = openTable();
  const regions = [
    { address: BASE + 310, size: 700 },
    { address: BASE + 10, size: 300 },
  ];
  for (const region of regions) table.register(region);
  const reached = () => [10, 309, 311, 1009].map((offset) => table.isDirect(BASE + offset));
  expect(reached()).toEqual([true, true, true, true]);
  table.unregister(regions[0]);
  expect(reached()).toEqual([true, true, false, false]);
});
