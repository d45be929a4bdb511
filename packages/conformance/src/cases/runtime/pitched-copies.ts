import {
  type HIP_MEMCPY3DInit,
  type hip_Memcpy2DInit,
  type hipExtent,
  hipMemcpy3DOperandType,
  hipMemcpySrcAccessOrder,
  hipMemoryType,
  type hipPos,
  hipMemcpyKind as Kind,
} from "@hipts/core";
import { defineCases } from "../../case.ts";
import type { Fixture } from "../../fixture.ts";
import { FORMS, INVALID_VALUE, inForm, pattern, UNDEFINED_VALUE } from "./support.ts";

const SIDES = ["Host", "Device"] as const;
type SideName = (typeof SIDES)[number];

interface Layout {
  readonly pitch: number;
  readonly rows: number;
  readonly start: hipPos;
}

const SOURCE: Layout = { pitch: 256, rows: 9, start: { x: 5, y: 2, z: 1 } };
const TARGET: Layout = { pitch: 512, rows: 7, start: { x: 10, y: 1, z: 2 } };
const SLICES = 5;
const BOX: hipExtent = { width: 37, height: 4, depth: 3 };
const RECTANGLE: hipExtent = { ...BOX, depth: 1 };

function offsetOf({ pitch, rows, start }: Layout, y = 0, z = 0): number {
  return ((start.z + z) * rows + start.y + y) * pitch + start.x;
}

/** A patterned source and an empty target, each on the host or the device. */
class Volumes {
  readonly source: Uint8Array | number;
  readonly target: Uint8Array | number;
  readonly kind: Kind;
  readonly #sourceBytes = pattern(SOURCE.pitch * SOURCE.rows * SLICES);
  readonly #targetLength = TARGET.pitch * TARGET.rows * SLICES;

  constructor(
    private readonly t: Fixture,
    private readonly sides: { readonly from: SideName; readonly to: SideName },
  ) {
    const empty = new Uint8Array(this.#targetLength);
    this.source = sides.from === "Host" ? this.#sourceBytes : t.upload(this.#sourceBytes);
    this.target = sides.to === "Host" ? empty : t.upload(empty);
    this.kind = Kind[`hipMemcpy${sides.from}To${sides.to}`];
  }

  /** The first byte of each side's box. */
  get corners(): [target: Uint8Array | number, source: Uint8Array | number] {
    const skip = (memory: Uint8Array | number, bytes: number): Uint8Array | number =>
      typeof memory === "number" ? memory + bytes : memory.subarray(bytes);
    return [skip(this.target, offsetOf(TARGET)), skip(this.source, offsetOf(SOURCE))];
  }

  /** The rectangle, with the slices before it counted as rows. */
  get driver2D(): hip_Memcpy2DInit {
    const { from, to } = this.sides;
    return {
      srcMemoryType: hipMemoryType[`hipMemoryType${from}`],
      [`src${from}`]: this.source,
      srcPitch: SOURCE.pitch,
      srcXInBytes: SOURCE.start.x,
      srcY: SOURCE.start.y + SOURCE.start.z * SOURCE.rows,
      dstMemoryType: hipMemoryType[`hipMemoryType${to}`],
      [`dst${to}`]: this.target,
      dstPitch: TARGET.pitch,
      dstXInBytes: TARGET.start.x,
      dstY: TARGET.start.y + TARGET.start.z * TARGET.rows,
      WidthInBytes: BOX.width,
      Height: BOX.height,
    };
  }

  get driver3D(): HIP_MEMCPY3DInit {
    const source = { srcY: SOURCE.start.y, srcZ: SOURCE.start.z, srcHeight: SOURCE.rows };
    const target = { dstY: TARGET.start.y, dstZ: TARGET.start.z, dstHeight: TARGET.rows };
    return { ...this.driver2D, ...source, ...target, Depth: BOX.depth };
  }

  /** The box arrived, and nothing around it changed. */
  async expectCopied({ width, height, depth }: hipExtent): Promise<void> {
    const { t, target } = this;
    const expected = new Uint8Array(this.#targetLength);
    for (let z = 0; z < depth; z++) {
      for (let y = 0; y < height; y++) {
        const start = offsetOf(SOURCE, y, z);
        expected.set(this.#sourceBytes.subarray(start, start + width), offsetOf(TARGET, y, z));
      }
    }
    t.equal(
      typeof target === "number" ? await t.read(Uint8Array, target, expected.length) : target,
      expected,
    );
  }
}

const ON_DEVICE = { from: "Device", to: "Device" } as const;

export const pitchedCopyCases = defineCases("pitched-copy", {}, (test) => {
  const params = { form: FORMS, from: SIDES, to: SIDES };

  test("2d", { params }, async (t, p) => {
    const volumes = new Volumes(t, p);
    const [target, source] = volumes.corners;
    const copy = inForm(t, p.form, "hipMemcpy2D");
    await copy(target, TARGET.pitch, source, SOURCE.pitch, BOX.width, BOX.height, volumes.kind);
    await volumes.expectCopied(RECTANGLE);
  });

  test("2d-refuses", { params: { form: FORMS } }, async (t, { form }) => {
    const volumes = new Volumes(t, ON_DEVICE);
    const { target, source, kind } = volumes;
    const copy = inForm(t, form, "hipMemcpy2D");
    await copy(target, 512, source, 256, 0, 4, kind);
    await t.rejects("hipErrorInvalidPitchValue", () => copy(target, 512, source, 256, 257, 4, kind));
    await t.rejects(INVALID_VALUE, () => copy(target, 512, source, 256, 256, 36, kind));
    await t.rejects("hipErrorInvalidMemcpyDirection", () =>
      copy(target, 512, source, 256, 8, 4, UNDEFINED_VALUE),
    );
    await volumes.expectCopied({ ...BOX, depth: 0 });
  });

  test("2d-driver", { params }, async (t, p) => {
    const volumes = new Volumes(t, p);
    const copy = inForm(t, p.form, "hipMemcpyParam2D");
    await copy(volumes.driver2D);
    await t.rejects(INVALID_VALUE, () => copy({ ...volumes.driver2D, srcPitch: 8 }));
    await volumes.expectCopied(RECTANGLE);
  });

  test("2d-unaligned", { params: { from: SIDES, to: SIDES } }, async (t, p) => {
    const volumes = new Volumes(t, p);
    await t.hip.hipDrvMemcpy2DUnaligned(volumes.driver2D);
    await t.rejects(INVALID_VALUE, () => t.hip.hipDrvMemcpy2DUnaligned({ ...volumes.driver2D, Height: 100 }));
    await volumes.expectCopied(RECTANGLE);
  });

  test("2d-with-odd-pitches", async (t) => {
    const [pointer, received] = [t.upload(new Uint8Array(35)), new Uint8Array(15)];
    await t.hip.hipMemcpy2D(pointer, 7, pattern(15), 3, 3, 5, Kind.hipMemcpyHostToDevice);
    await t.hip.hipMemcpy2D(received, 3, pointer, 7, 3, 5, Kind.hipMemcpyDeviceToHost);
    t.equal(received, pattern(15));
    t.every(await t.read(Uint8Array, pointer, 35), (i) =>
      i % 7 < 3 ? 1 + Math.floor(i / 7) * 3 + (i % 7) : 0,
    );
  });

  test("3d", { params }, async (t, p) => {
    const volumes = new Volumes(t, p);
    const copy = inForm(t, p.form, "hipMemcpy3D");
    const parameters = {
      srcPtr: { ptr: volumes.source, pitch: SOURCE.pitch, xsize: SOURCE.pitch, ysize: SOURCE.rows },
      srcPos: SOURCE.start,
      dstPtr: { ptr: volumes.target, pitch: TARGET.pitch, xsize: TARGET.pitch, ysize: TARGET.rows },
      dstPos: TARGET.start,
      extent: BOX,
      kind: volumes.kind,
    };
    await copy(parameters);
    await t.rejects(INVALID_VALUE, () => copy({ ...parameters, extent: { ...BOX, width: 300 } }));
    await t.rejects(INVALID_VALUE, () => copy({ ...parameters, srcPtr: {} }));
    await volumes.expectCopied(BOX);
  });

  test("3d-driver", { params }, async (t, p) => {
    const volumes = new Volumes(t, p);
    const copy = inForm(t, p.form, "hipDrvMemcpy3D");
    await copy(volumes.driver3D);
    await t.rejects(INVALID_VALUE, () => copy({ ...volumes.driver3D, Depth: 4 }));
    await volumes.expectCopied(BOX);
  });

  test("3d-batch", async (t) => {
    const volumes = new Volumes(t, ON_DEVICE);
    const [dst, src] = [TARGET, SOURCE].map(({ pitch, rows }, side) => ({
      type: hipMemcpy3DOperandType.hipMemcpyOperandTypePointer,
      op: { ptr: { ptr: volumes.corners[side], rowLength: pitch, layerHeight: rows } },
    }));
    const copies = [
      { dst, src, extent: BOX, srcAccessOrder: hipMemcpySrcAccessOrder.hipMemcpySrcAccessOrderStream },
    ];
    const stream = t.hip.hipStreamCreate();
    t.hip.hipMemcpy3DBatchAsync(1, copies, 0, stream);
    t.throws(INVALID_VALUE, () => t.hip.hipMemcpy3DBatchAsync(1, copies, 1, stream));
    await volumes.expectCopied(BOX);
  });
});
