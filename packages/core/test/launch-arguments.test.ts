import { describe, expect, test } from "vitest";
import { smallFloatBits } from "../src/arguments/small-floats.ts";
import { openRecording, thrownBy } from "./recording-backend.ts";

const scalar = (name) => ({
  kind: "scalar",
  scalar: name,
  spelling: name,
  size: Number(name.slice(1)) / 8 || 1,
});
const pointerTo = (pointee) => ({ kind: "pointer", pointee, size: 8, spelling: `${pointee.spelling}*` });
const struct = (spelling, size, ...fields) => ({
  kind: "struct",
  spelling,
  size,
  fields: fields.map(([name, offset, type, bits]) => ({ name, offset, type, bits })),
});
const [f32, i32, u8] = ["f32", "i32", "u8"].map(scalar);
const float2 = struct("float2", 8, ["x", 0, f32], ["y", 4, f32]);
const opaque = (size) => ({ kind: "opaque", spelling: "void", size });
const shape = { grid: 1, block: 1 };

/** A kernel with one parameter, `value`. `pack` launches it and gives the argument's bytes in hex. */
async function kernelTaking(type) {
  const parameters = [{ name: "value", offset: 0, type }];
  const { gpu, module, launches } = await openRecording({
    kernels: [{ symbol: "k", name: "k", parameters, argumentBytes: type.size }],
  });
  const kernel = module.kernel("k");
  const pack = (value) => {
    kernel.launch(shape, value);
    return Buffer.from(launches.at(-1).bytes).toString("hex");
  };
  return { gpu, module, kernel, launches, pack };
}

describe("scalars", () => {
  test.each([
    ["bool", true, "01"],
    ["i8", -128, "80"],
    ["u16", 0xabcd, "cdab"],
    ["i32", -2n, "feffffff"],
    ["u32", 2 ** 32 - 1, "ffffffff"],
    ["i64", -(2 ** 32) - 1, "fffffffffeffffff"],
    ["u64", 2 ** 53 - 1, "ffffffffffff1f00"],
    ["u64", 2n ** 64n - 1n, "ffffffffffffffff"],
    ["f16", 1.5, "003e"],
    ["f32", -Infinity, "000080ff"],
    ["f32", 3.4028235e38, "ffff7f7f"],
    ["f64", 2, "0000000000000040"],
  ])("%s takes %s", async (name, value, hex) => {
    expect((await kernelTaking(scalar(name))).pack(value)).toBe(hex);
  });

  test.each([
    ["bool", 2],
    ["i8", 128],
    ["u32", -1],
    ["i32", 2 ** 31],
    ["i32", 1.5],
    ["i32", Number.NaN],
    ["i32", "1"],
    ["i32", undefined],
    ["i64", 2 ** 53],
    ["i64", 2n ** 63n],
    ["f16", 65520],
    ["f32", 1e39],
    ["f32", 1n],
    ["f64", null],
  ])("%s refuses %s, and nothing is launched", async (name, value) => {
    const { pack, launches } = await kernelTaking(scalar(name));
    expect(() => pack(value)).toThrow(`launch: argument 1 of k, "value" (${name}), must be`);
    expect(launches).toEqual([]);
  });

  test.each([7, 10])(
    "floats with %i fraction bits keep their values, and ties go to even",
    (fractionBits) => {
      const unit = 2 ** fractionBits;
      const bias = 2 ** (14 - fractionBits) - 1;
      const decode = (bits) =>
        ((bits % unit) + (bits < unit ? 0 : unit)) *
        2 ** (Math.max(bits >> fractionBits, 1) - bias - fractionBits);
      const wrong = Array.from({ length: 0x8000 - unit }, (_, bits) => bits).filter(
        (bits) =>
          smallFloatBits(-decode(bits), fractionBits) !== bits + 0x8000 ||
          smallFloatBits((decode(bits) + decode(bits + 1)) / 2, fractionBits) !== bits + (bits & 1) ||
          smallFloatBits(decode(bits + 1) * (1 - 2 ** -53), fractionBits) !== bits + 1,
      );
      expect(wrong).toEqual([]);
    },
  );
});

describe("pointers", () => {
  test("take an array, a view, an address or null", async () => {
    const { gpu, pack } = await kernelTaking(pointerTo(f32));
    const array = gpu.alloc(Float32Array, 4);
    expect([array, array.subarray(1), 0x1234, null].map(pack)).toEqual([
      "0010000000010000",
      "0410000000010000",
      "3412000000000000",
      "0000000000000000",
    ]);
  });

  test.each([
    [f32, [Float32Array], [Float64Array, Int32Array, Uint8Array]],
    [i32, [Int32Array], [Uint32Array]],
    [scalar("i8"), [Int8Array, Uint8Array], [Int32Array]],
    [scalar("f16"), [Uint16Array], [Float32Array]],
    [float2, [Float32Array, Uint8Array], [Int32Array]],
    [
      struct("Pair", 8, ["key", 0, i32], ["weight", 4, f32]),
      [Int32Array, Float32Array, Uint8Array],
      [Float64Array],
    ],
    [pointerTo(f32), [BigUint64Array], [Float32Array]],
    [opaque(0), [Float64Array, Int8Array], []],
  ])("check the element type against $spelling", async (pointee, accepted, refused) => {
    const { gpu, pack } = await kernelTaking(pointerTo(pointee));
    for (const type of accepted) expect(pack(gpu.alloc(type, 8))).toHaveLength(16);
    for (const type of refused)
      expect(() => pack(gpu.alloc(type, 8))).toThrow(`but got a DeviceArray<${type.name}>`);
  });

  test("refuse host, disposed and foreign arrays", async () => {
    const { gpu, pack } = await kernelTaking(pointerTo(f32));
    const array = gpu.alloc(Float32Array, 4);
    const view = array.subarray(1);
    array.dispose();
    const foreign = (await openRecording()).gpu.alloc(Float32Array, 4);
    expect(
      [new Float32Array(4), array, view, foreign].map(
        (value) => thrownBy(() => pack(value)).message.split("), ")[1],
      ),
    ).toEqual([
      "must be a device array, a pointer or null, but got a Float32Array (hipErrorInvalidValue). Copy it to the device with gpu.upload first.",
      "is an array that has been disposed (hipErrorInvalidValue).",
      "is an array that is part of a DeviceArray<Float32Array> that has been disposed (hipErrorInvalidValue).",
      "is an array that belongs to another gpu (hipErrorInvalidValue).",
    ]);
  });
});

describe("structs", () => {
  const pair = { kind: "array", element: u8, length: 2, size: 2, spelling: "u8[2]" };
  const options = struct(
    "Options",
    24,
    ["data", 0, pointerTo(f32)],
    ["tags", 8, pair],
    ["scale", 16, float2],
  );

  test("nest pointers, arrays and vectors", async () => {
    const { gpu, pack } = await kernelTaking(options);
    const value = { data: gpu.alloc(Float32Array, 1), tags: [1, 2], scale: [1, 2] };
    expect(pack(value)).toBe("001000000001000001020000000000000000803f00000040");
    expect(pack({ ...value, scale: { x: 1, y: 2 } })).toBe(pack(value));
    expect(pack(new Uint8Array(24).fill(1))).toBe("01".repeat(24));
    expect(() => pack({ ...value, tags: [1, 256] })).toThrow(
      '"value.tags[1]" (u8), must be an integer from 0 to 255',
    );
    expect(() => pack({ ...value, tags: [1] })).toThrow("must be an array of 2");
    expect(() => pack({ ...value, scale: { x: 1 } })).toThrow(
      '"value.scale" (float2), is missing the field "y"',
    );
  });

  test("one that only wraps an array, as std::array does, takes that array", async () => {
    expect((await kernelTaking(struct("std::array<u8, 2>", 2, ["elements", 0, pair]))).pack([1, 2])).toBe(
      "0102",
    );
  });

  test("a union takes one member, and keeps nothing of the launch before", async () => {
    const { pack } = await kernelTaking({
      ...struct("Either", 4, ["word", 0, i32], ["byte", 0, u8]),
      kind: "union",
    });
    expect([{ word: -1 }, { byte: 7 }].map(pack)).toEqual(["ffffffff", "07000000"]);
    expect(() => pack({})).toThrow("is missing");
  });

  test("bit fields share bytes", async () => {
    const { pack } = await kernelTaking(
      struct(
        "Bits",
        2,
        ["low", 0, i32, { first: 0, count: 3 }],
        ["high", 0, scalar("u32"), { first: 3, count: 9 }],
      ),
    );
    expect(
      [
        { low: -1, high: 0x100 },
        { low: 0, high: 1 },
      ].map(pack),
    ).toEqual(["0708", "0800"]);
    expect(() => pack({ low: 4, high: 0 })).toThrow("from -4 to 3");
  });

  test("the 16-bit float classes take numbers", async () => {
    expect((await kernelTaking(struct("__half", 2, ["data", 0, scalar("f16")]))).pack(-2)).toBe("00c0");
    expect((await kernelTaking(struct("__hip_bfloat16", 2, ["bits", 0, scalar("u16")]))).pack(1)).toBe(
      "803f",
    );
  });

  test("an argument of unknown type is checked by its size", async () => {
    const { pack } = await kernelTaking(opaque(4));
    expect(pack(Int32Array.of(1))).toBe("01000000");
    expect(() => pack(Float64Array.of(1))).toThrow("takes 4 bytes, but got 8");
  });
});

describe("a launch", () => {
  test("counts its arguments", async () => {
    const { kernel } = await kernelTaking(i32);
    expect(() => kernel.launch(shape)).toThrow('k takes 1 argument but got 0, so "value" is missing');
    expect(() => kernel.launch(shape, 1, 2)).toThrow("It is declared as k(i32 value).");
  });

  test("takes its sizes in three forms", async () => {
    const { kernel, launches } = await kernelTaking(i32);
    kernel.launch({ grid: [2, 3], block: { x: 4, z: 5 }, sharedMem: 6, stream: 7 }, 0);
    expect(Object.values(launches[0].shape)).toEqual([2, 3, 1, 4, 1, 5, 6, 7]);
  });

  test.each([
    [{ grid: 3.9, block: 1 }, "Round up with Math.ceil."],
    [{ grid: 1 }, "block needs whole numbers"],
    [{ grid: [1, 1, 1, 1], block: 1 }, "an array of 4"],
    [{ grid: { width: 2 }, block: 1 }, "grid needs whole numbers"],
    [{ ...shape, sharedMem: -1 }, "sharedMem must be"],
    [{ ...shape, shared: 8 }, 'there is no option "shared"'],
    [{ ...shape, stream: "a" }, "stream must be a stream"],
    [4, "the first argument must be the launch's options"],
  ])("refuses the options %o", async (options, message) => {
    const { kernel } = await kernelTaking(i32);
    expect(() => kernel.launch(options, 0)).toThrow(message);
  });

  test("fails once the module is disposed or the gpu is closed", async () => {
    const [first, second] = [await kernelTaking(i32), await kernelTaking(i32)];
    first.module.dispose();
    await second.gpu.close();
    expect(() => first.pack(1)).toThrow("the kernel k is part of a Module that has been disposed");
    expect(() => second.pack(1)).toThrow("its gpu was closed");
  });
});
