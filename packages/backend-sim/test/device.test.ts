import { afterEach, describe, expect, test, vi } from "vitest";
import { SimDevice } from "../src/device.ts";

let device: SimDevice;
afterEach(async () => {
  await device.close();
  vi.unstubAllGlobals();
});

/** A device on its own, under a host that never uses an address twice. */
function openDevice(sharesMemory) {
  vi.stubGlobal("crossOriginIsolated", sharesMemory);
  const borrowed = new Set();
  const faults = [];
  let top = 0;
  const take = (bytes) => {
    const address = top;
    top += Math.ceil(bytes / 256) * 256 + 256;
    return address;
  };
  const host = {
    borrow(bytes) {
      borrowed.add(top);
      return take(bytes);
    },
    giveBack: (address) => expect(borrowed.delete(address)).toBe(true),
    fault: (fault) => faults.push(fault),
  };
  device = new SimDevice(host, {});
  top = device.info.firstAddress;
  const allocate = (size, kind = "device") => {
    const region = { kind, size, address: take(size), ordinal: 0 };
    expect(device.allocate(region)).toBe(true);
    return region.address;
  };
  return { queue: device.createQueue(0), allocate, borrowed, faults };
}

const at = (address, rowPitch = 0, slicePitch = 0) => ({ address, rowPitch, slicePitch });
const row = (width) => ({ width, height: 1, depth: 1 });
const counting = (length) => new Uint8Array(length).map((_, index) => index % 251);

async function read(queue, address, length) {
  const bytes = new Uint8Array(length);
  await queue.read(address, bytes);
  return Buffer.from(bytes.buffer);
}

describe.each([
  ["in shared memory", true],
  ["without shared memory", false],
])("%s", (_, sharesMemory) => {
  test.each([1, 2, 4])("a large fill repeats %i bytes and stops at its end", async (elementBytes) => {
    const { queue, allocate } = openDevice(sharesMemory);
    const size = (40 << 20) + 12;
    const address = allocate(size + 4);
    queue.fill(at(address), row(size), 0x84838281, elementBytes);
    await queue.wait(1);
    const expected = Buffer.alloc(size + 4).fill(
      Buffer.from([0x81, 0x82, 0x83, 0x84].slice(0, elementBytes)),
      0,
      size,
    );
    expect((await read(queue, address, size + 4)).equals(expected)).toBe(true);
  });

  test("bytes go in and out at any alignment", async () => {
    const { queue, allocate } = openDevice(sharesMemory);
    const source = counting(100_003);
    const address = allocate(source.length + 8);
    for (const shift of [0, 1, 4, 7]) {
      queue.write(address + shift, source.subarray(2));
      expect((await read(queue, address + shift, source.length - 2)).equals(source.subarray(2))).toBe(true);
    }
  });

  test.each([
    { to: 3, from: 700_000 },
    { to: 5, from: 0 },
    { to: 0, from: 1001 },
  ])("a pitched copy from $from to $to moves the bytes as they were", async ({ to, from }) => {
    const { queue, allocate } = openDevice(sharesMemory);
    const before = counting(1 << 21);
    const address = allocate(before.length);
    queue.write(address, before);
    queue.copy(at(address + to, 1000, 200_000), at(address + from, 1010, 200_000), {
      width: 990,
      height: 150,
      depth: 3,
    });
    await queue.wait(1);
    const expected = before.slice();
    for (let slice = 0; slice < 3; slice++) {
      for (let line = 0; line < 150; line++) {
        const source = from + 200_000 * slice + 1010 * line;
        expected.set(before.subarray(source, source + 990), to + 200_000 * slice + 1000 * line);
      }
    }
    expect((await read(queue, address, before.length)).equals(expected)).toBe(true);
  });

  test("many queues keep their order through long runs, and give their memory back", async () => {
    const { allocate, borrowed } = openDevice(sharesMemory);
    const steps = 1000;
    const runs = Array.from({ length: 40 }, () => ({
      queue: device.createQueue(0),
      address: allocate(steps + 1),
    }));
    const kept = borrowed.size;
    for (const [index, { queue, address }] of runs.entries()) queue.fill(at(address), row(1), index + 1, 1);
    for (let step = 0; step < steps; step++) {
      for (const { queue, address } of runs) queue.copy(at(address + step + 1), at(address + step), row(1));
    }
    for (const [index, { queue, address }] of runs.entries()) {
      await queue.wait(steps + 1);
      expect([...(await read(queue, address + steps, 1))]).toEqual([index + 1]);
      queue.destroy();
    }
    const spareChunks = 64;
    expect(borrowed.size).toBeLessThanOrEqual(kept + spareChunks);

    const successor = device.createQueue(0);
    expect(successor.finished()).toBe(0);
    successor.fill(at(runs[0].address), row(1), 99, 1);
    await successor.wait(1);
    expect([...(await read(successor, runs[0].address, 1))]).toEqual([99]);
  });

  test("timestamps lie between the submission and the wait, in order", async () => {
    const { queue, allocate } = openDevice(sharesMemory);
    const address = allocate(64 << 20);
    const [start, end] = [{}, {}];
    const before = performance.now();
    queue.timestamp(start);
    queue.fill(at(address), row(64 << 20), 1, 1);
    queue.timestamp(end);
    await queue.wait(3);
    expect(start.milliseconds).toBeGreaterThanOrEqual(before);
    expect(end.milliseconds).toBeGreaterThan(start.milliseconds);
    expect(end.milliseconds).toBeLessThanOrEqual(performance.now());
  });

  test("the host and the device can write neighbouring bytes of pinned memory at once", async () => {
    const { queue, allocate } = openDevice(sharesMemory);
    const address = allocate(4, "pinned");
    const view = device.hostView(address, 4);
    view.set([1, 0, 0, 0]);
    queue.copy(at(address + 1), at(address), row(1));
    view[2] = 7;
    queue.copy(at(address + 3), at(address + 2), row(1));
    await queue.wait(2);
    expect([...view]).toEqual([1, 1, 7, 7]);
  });

  test("a loop of awaited commands lets timers fire", async () => {
    const { queue, allocate } = openDevice(sharesMemory);
    const address = allocate(4);
    let ticks = 0;
    const timer = setInterval(() => ticks++, 10);
    let count = 0;
    for (; ticks < 5 && count < 2e6; count++) {
      queue.fill(at(address), row(4), count, 4);
      await queue.wait(count + 1);
    }
    clearInterval(timer);
    expect(ticks).toBeGreaterThanOrEqual(5);
    expect((await read(queue, address, 4)).readUInt32LE()).toBe(count - 1);
  });

  test("a worker's death is a fault, ends every wait, and fails later work", async () => {
    const started = new Promise((resolve) => process.once("worker", resolve));
    const { queue, allocate, faults } = openDevice(sharesMemory);
    const address = allocate(64 << 20);
    for (let fill = 0; fill < 10_000; fill++) queue.fill(at(address), row(64 << 20), fill, 1);
    const waits = [queue.wait(9_999), queue.wait(10_000)];
    await (await started).terminate();
    await Promise.all(waits);
    expect(faults).toMatchObject([{ cause: { kind: "other", message: expect.stringContaining("worker") } }]);
    queue.fill(at(address), row(1), 0, 1);
    await queue.wait(10_001);
    expect(faults).toHaveLength(2);
  });
});
