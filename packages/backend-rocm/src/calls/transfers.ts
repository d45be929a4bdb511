/** Copies and fills. A blocking one is its asynchronous form on the null stream, and then a wait. */
import {
  apiFunction,
  type CheckedMemory,
  type hipMemcpy3DOperand,
  hipMemcpy3DOperandType,
  hipMemcpyKind,
} from "@hipts/core";
import { expectFlags, expectValue, fail } from "../errors.ts";
import type { Functions } from "../native/binding.ts";
import type { Session } from "../session.ts";
import {
  checkSide,
  driverVolume,
  enqueueCopy,
  fromSymbol,
  isEmpty,
  linear,
  rectangle,
  type Side,
  toSymbol,
  variableAt,
  volume,
} from "./copy.ts";
import { waitForStream } from "./streams.ts";

type Bits = 8 | 16 | 32;

function copyFunctions(session: Session): Functions {
  const simple = (target: CheckedMemory, source: CheckedMemory, bytes: number, stream: number): void =>
    enqueueCopy(session, linear(target, source, bytes), stream);
  const operand = ({ type, op }: hipMemcpy3DOperand, width: number, height: number): Side => {
    if (type !== hipMemcpy3DOperandType.hipMemcpyOperandTypePointer)
      fail("hipErrorNotSupported", "arrays cannot be copied in a batch");
    return {
      memory: op.ptr?.ptr as CheckedMemory,
      pitch: op.ptr?.rowLength || width,
      rows: op.ptr?.layerHeight || height,
    };
  };
  return {
    hipMemcpyAsync: (target, source, bytes, kind, stream) =>
      enqueueCopy(session, linear(target, source, bytes, kind), stream),
    hipMemcpyHtoDAsync: simple,
    hipMemcpyDtoHAsync: simple,
    hipMemcpyDtoDAsync: simple,
    hipMemcpyPeerAsync(target, targetDevice, source, sourceDevice, bytes, stream) {
      for (const device of [targetDevice, sourceDevice]) session.checkDevice(device);
      simple(target, source, bytes, stream);
    },
    hipMemcpyToSymbolAsync: (symbol, source, bytes, offset, kind, stream) =>
      enqueueCopy(session, toSymbol(session, symbol, source, bytes, offset, kind), stream),
    hipMemcpyFromSymbolAsync: (target, symbol, bytes, offset, kind, stream) =>
      enqueueCopy(session, fromSymbol(session, target, symbol, bytes, offset, kind), stream),
    hipMemcpy2DAsync(target, targetPitch, source, sourcePitch, width, height, kind, stream) {
      if (width > Math.min(targetPitch, sourcePitch))
        fail("hipErrorInvalidPitchValue", `a row of ${width} bytes is wider than a pitch`);
      enqueueCopy(session, rectangle(target, targetPitch, source, sourcePitch, width, height, kind), stream);
    },
    hipMemcpyParam2DAsync: (copy, stream) => enqueueCopy(session, driverVolume(copy), stream),
    hipDrvMemcpy3DAsync: (copy, stream) => enqueueCopy(session, driverVolume(copy), stream),
    hipMemcpy3DAsync: (copy, stream) => enqueueCopy(session, volume(copy), stream),
    hipMemcpy3DPeerAsync(copy, stream) {
      for (const device of [copy.dstDevice, copy.srcDevice]) session.checkDevice(device);
      enqueueCopy(session, volume(copy), stream);
    },
    hipMemcpyBatchAsync(targets, sources, sizes, count, _attributes, _indices, _attributeCount, stream) {
      expectValue(count > 0, "the batch is empty");
      for (const [index, bytes] of sizes.entries()) simple(targets[index], sources[index], bytes, stream);
      return 2 ** 64;
    },
    hipMemcpy3DBatchAsync(_count, copies, flags, stream) {
      expectFlags(flags, 0);
      for (const { src, dst, extent } of copies) {
        const [source, target] = [src, dst].map((side) => operand(side, extent.width, extent.height));
        enqueueCopy(session, { ...extent, source, target, kind: hipMemcpyKind.hipMemcpyDefault }, stream);
      }
      return 2 ** 64;
    },
  };
}

function fillFunctions(session: Session): Functions {
  const { direct } = session;
  const fillRows =
    (bits: Bits) =>
    (target: number, pitch: number, value: number, width: number, height: number, stream: number): void => {
      const box = { width: (width * bits) / 8, height, depth: 1 };
      session.deviceOf(stream);
      if (isEmpty(box)) return;
      checkSide(session, { memory: target, pitch, rows: height }, box);
      session.hostFunctions.admit(stream);
      const element = bits === 32 ? value : value & (2 ** bits - 1);
      if (height === 1 || pitch === box.width)
        direct[`hipMemsetD${bits}Async`](target, element, width * height, stream);
      else if (bits === 8 && session.binding.has("hipMemset2DAsync"))
        direct.hipMemset2DAsync(target, pitch, element, width, height, stream);
      else direct[`hipMemsetD2D${bits}Async`](target, pitch, element, width, height, stream);
    };
  const fill =
    (bits: Bits) =>
    (target: number, value: number, count: number, stream: number): void =>
      fillRows(bits)(target, (count * bits) / 8, value, count, 1, stream);
  return {
    hipMemsetAsync: fill(8),
    hipMemsetD8Async: fill(8),
    hipMemsetD16Async: fill(16),
    hipMemsetD32Async: fill(32),
    hipMemset2DAsync: fillRows(8),
    hipMemsetD2D8Async: fillRows(8),
    hipMemsetD2D16Async: fillRows(16),
    hipMemsetD2D32Async: fillRows(32),
    hipMemset3DAsync({ ptr, pitch, ysize }, value, extent, stream) {
      if (isEmpty(extent)) return;
      expectValue(typeof ptr === "number", "a typed array cannot be filled");
      checkSide(session, { memory: ptr, pitch, rows: ysize }, extent);
      for (let slice = 0; slice < extent.depth; slice++)
        fillRows(8)(ptr + slice * ysize * pitch, pitch, value, extent.width, extent.height, stream);
    },
  };
}

/** HIP does not wait for a copy or a fill that the host cannot see. */
function staysOnDevice({ allocations }: Session, name: string, values: readonly unknown[]): boolean {
  const { inputs } = apiFunction(name);
  const pointers = values.filter((_, index) => ["address", "memory"].includes(inputs[index].type.kind));
  const found = pointers.map((pointer) => allocations.find(pointer as CheckedMemory));
  return (
    found.length > 0 && found.every((allocation) => allocation?.kind === "device" && !allocation.synchronous)
  );
}

export function transferFunctions(session: Session): Functions {
  const asynchronous = { ...copyFunctions(session), ...fillFunctions(session) };
  const blocking = Object.entries(asynchronous)
    .filter(([name]) => !name.includes("Batch"))
    .map(([name, enqueue]) => [
      name.replace(/Async$/, ""),
      (...values: unknown[]) => {
        session.captures.refuseAny("hipErrorStreamCaptureImplicit");
        (enqueue as (...values: unknown[]) => void)(...values, 0);
        return staysOnDevice(session, name, values) ? undefined : waitForStream(session, 0);
      },
    ]);
  const functions: Functions = { ...asynchronous, ...Object.fromEntries(blocking) };
  return {
    ...functions,
    hipDrvMemcpy2DUnaligned: functions.hipMemcpyParam2D,
    hipMemcpyWithStream(target, source, bytes, kind, stream) {
      session.captures.refuseAny("hipErrorStreamCaptureImplicit");
      enqueueCopy(session, linear(target, source, bytes, kind), stream);
      return waitForStream(session, stream);
    },
    hipGetSymbolAddress: (symbol) => variableAt(session, symbol).address,
    hipGetSymbolSize: (symbol) => variableAt(session, symbol).size,
  };
}
