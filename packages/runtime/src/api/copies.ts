import {
  type hipExtent,
  type hipMemcpy3DOperand,
  hipMemcpy3DOperandType,
  type hipMemcpy3DPeerParms,
  hipMemcpyKind,
  type hipPitchedPtr,
} from "@hipts/core";
import type { Context } from "../context.ts";
import { checkFlags, invalidValue } from "../errors.ts";
import type { UserMemory } from "../memory/places.ts";
import { submitAndWait, submitBlocking, submitTransfer } from "../memory/submission.ts";
import {
  checkKind,
  copy2D,
  copy3D,
  driverCopy,
  fill2D,
  fill3D,
  linearCopy,
  linearFill,
  ORIGIN,
  symbolCopy,
} from "../memory/transfers.ts";
import type { Transfer } from "../streams/pieces.ts";
import type { Functions } from "./functions.ts";

const { hipMemcpyHostToDevice, hipMemcpyDeviceToHost, hipMemcpyDeviceToDevice, hipMemcpyDefault } =
  hipMemcpyKind;

/** `SIZE_MAX` */
const NO_FAILURE = 2 ** 64;

/** Takes the arguments that the blocking and the asynchronous form of a call have in common. */
type Build<Args extends unknown[]> = (...args: Args) => Transfer | undefined;

export function copyFunctions(context: Context): Functions {
  function blocking<Args extends unknown[]>(
    build: Build<Args>,
  ): (...args: Args) => Promise<void> | undefined {
    return (...args) => {
      context.captures?.beforeImplicitWait();
      return submitBlocking(context, build(...args));
    };
  }

  /** The stream is the last argument. */
  function queued<Args extends unknown[]>(build: Build<Args>): (...args: [...Args, number]) => void {
    return (...args) => {
      const stream = context.stream(args.pop() as number);
      submitTransfer(context, stream, build(...(args as unknown[] as Args)));
    };
  }

  /** Gives a builder its context. */
  function bound<Args extends unknown[]>(build: Build<[Context, ...Args]>): Build<Args> {
    return (...args) => build(context, ...args);
  }

  const linear = bound(linearCopy);
  const directed = (kind: hipMemcpyKind): Build<[UserMemory, UserMemory, number]> => {
    return (dst, src, size) => linearCopy(context, dst, src, size, kind);
  };
  const toSymbol: Build<[number, UserMemory, number, number, hipMemcpyKind]> = (symbol, src, ...rest) =>
    symbolCopy(context, "to", symbol, src, ...rest);
  const fromSymbol: Build<[UserMemory, number, number, number, hipMemcpyKind]> = (dst, symbol, ...rest) =>
    symbolCopy(context, "from", symbol, dst, ...rest);
  const peer: Build<[number, number, number, number, number]> = (dst, dstDevice, src, srcDevice, size) => {
    context.deviceAt(dstDevice);
    context.deviceAt(srcDevice);
    return linearCopy(context, dst, src, size, hipMemcpyDeviceToDevice);
  };
  const peer3D: Build<[hipMemcpy3DPeerParms]> = (parameters) => {
    context.deviceAt(parameters.dstDevice);
    context.deviceAt(parameters.srcDevice);
    return copy3D(context, { ...parameters, kind: hipMemcpyDeviceToDevice });
  };
  const fill = (elementBytes: 1 | 2 | 4): Build<[number, number, number]> => {
    return (dst, value, count) => linearFill(context, dst, value, count, elementBytes);
  };
  const fillRows = (elementBytes: 1 | 2 | 4): Build<[number, number, number, number, number]> => {
    return (...args) => fill2D(context, ...args, elementBytes);
  };
  const fillVolume: Build<[hipPitchedPtr, number, hipExtent]> = (...args) => fill3D(context, ...args);

  /** Nothing is queued unless every copy is sound. Returns what C writes to `failIdx`. */
  function batch<Item>(handle: number, items: readonly Item[], build: Build<[Item, number]>): number {
    const stream = context.stream(handle);
    if (items.length === 0) invalidValue("the batch is empty");
    for (const transfer of items.map(build)) submitTransfer(context, stream, transfer);
    return NO_FAILURE;
  }

  return {
    hipMemcpy: blocking(linear),
    hipMemcpyAsync(dst, src, size, kind, stream) {
      checkKind(kind);
      submitTransfer(context, context.stream(stream), linear(dst, src, size, kind));
    },
    hipMemcpyWithStream: (dst, src, size, kind, stream) =>
      submitAndWait(context, context.stream(stream), linear(dst, src, size, kind)),
    hipMemcpyHtoD: blocking(directed(hipMemcpyHostToDevice)),
    hipMemcpyHtoDAsync: queued(directed(hipMemcpyHostToDevice)),
    hipMemcpyDtoH: blocking(directed(hipMemcpyDeviceToHost)),
    hipMemcpyDtoHAsync: queued(directed(hipMemcpyDeviceToHost)),
    hipMemcpyDtoD: blocking(directed(hipMemcpyDeviceToDevice)),
    hipMemcpyDtoDAsync: queued(directed(hipMemcpyDeviceToDevice)),
    hipMemcpyToSymbol: blocking(toSymbol),
    hipMemcpyToSymbolAsync: queued(toSymbol),
    hipMemcpyFromSymbol: blocking(fromSymbol),
    hipMemcpyFromSymbolAsync: queued(fromSymbol),
    hipMemcpyPeer: blocking(peer),
    hipMemcpyPeerAsync: queued(peer),
    hipMemcpy2D: blocking(bound(copy2D)),
    hipMemcpy2DAsync: queued(bound(copy2D)),
    hipMemcpyParam2D: blocking(bound(driverCopy)),
    hipMemcpyParam2DAsync: queued(bound(driverCopy)),
    hipDrvMemcpy2DUnaligned: blocking(bound(driverCopy)),
    hipMemcpy3D: blocking(bound(copy3D)),
    hipMemcpy3DAsync: queued(bound(copy3D)),
    hipMemcpy3DPeer: blocking(peer3D),
    hipMemcpy3DPeerAsync: queued(peer3D),
    hipDrvMemcpy3D: blocking(bound(driverCopy)),
    hipDrvMemcpy3DAsync: queued(bound(driverCopy)),
    hipMemcpyBatchAsync: (dsts, srcs, sizes, _count, _attributes, _indices, _attributeCount, stream) =>
      batch(stream, sizes, (size, index) => linear(dsts[index], srcs[index], size, hipMemcpyDefault)),
    hipMemcpy3DBatchAsync(_count, copies, flags, stream) {
      checkFlags(flags, 0);
      return batch(stream, copies, ({ dst, src, extent }) =>
        copy3D(context, {
          ...{ dstArray: 0, dstPos: ORIGIN, dstPtr: pitchedOperand(dst, extent) },
          ...{ srcArray: 0, srcPos: ORIGIN, srcPtr: pitchedOperand(src, extent) },
          extent,
          kind: hipMemcpyDefault,
        }),
      );
    },

    hipMemset: blocking(fill(1)),
    hipMemsetAsync: queued(fill(1)),
    hipMemsetD8: blocking(fill(1)),
    hipMemsetD8Async: queued(fill(1)),
    hipMemsetD16: blocking(fill(2)),
    hipMemsetD16Async: queued(fill(2)),
    hipMemsetD32: blocking(fill(4)),
    hipMemsetD32Async: queued(fill(4)),
    hipMemset2D: blocking(fillRows(1)),
    hipMemset2DAsync: queued(fillRows(1)),
    hipMemsetD2D8: blocking(fillRows(1)),
    hipMemsetD2D8Async: queued(fillRows(1)),
    hipMemsetD2D16: blocking(fillRows(2)),
    hipMemsetD2D16Async: queued(fillRows(2)),
    hipMemsetD2D32: blocking(fillRows(4)),
    hipMemsetD2D32Async: queued(fillRows(4)),
    hipMemset3D: blocking(fillVolume),
    hipMemset3DAsync: queued(fillVolume),
  };
}

function pitchedOperand({ type, op }: hipMemcpy3DOperand, extent: hipExtent): hipPitchedPtr {
  if (type !== hipMemcpy3DOperandType.hipMemcpyOperandTypePointer || !op.ptr) {
    invalidValue("each side of a copy in the batch must be a pointer");
  }
  const { ptr, rowLength, layerHeight } = op.ptr;
  return { ptr, pitch: rowLength || extent.width, xsize: extent.width, ysize: layerHeight };
}
