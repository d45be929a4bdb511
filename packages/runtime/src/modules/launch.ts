/** Checks a launch, by whichever route it came, and gives its operation. */
import type { HipErrorName } from "@hipts/core";
import type { Context } from "../context.ts";
import type { Dimensions } from "../device.ts";
import { fail, invalidValue } from "../errors.ts";
import type { LaunchOperation } from "../streams/operations.ts";
import type { Kernel } from "./module.ts";
import { blocksPerMultiprocessor } from "./occupancy.ts";

export const MAX_GRID: Dimensions = { x: 2 ** 31 - 1, y: 65536, z: 65536 };
const MAX_THREADS_PER_AXIS = 2 ** 32 - 1;
export const NO_ARGUMENTS = new Uint8Array(0);

/** HIP's launch functions refuse the same mistakes with different codes. */
export interface LaunchRoute {
  readonly cooperative: boolean;
  readonly unknownKernel: HipErrorName;
  readonly deadStream: HipErrorName;
  readonly badShape: HipErrorName;
  readonly tooMuchShared: HipErrorName;
  readonly limitsGrid: boolean;
}

export const RUNTIME_LAUNCH: LaunchRoute = {
  cooperative: false,
  unknownKernel: "hipErrorInvalidDeviceFunction",
  deadStream: "hipErrorInvalidValue",
  badShape: "hipErrorInvalidConfiguration",
  tooMuchShared: "hipErrorInvalidValue",
  limitsGrid: false,
};

export const MODULE_LAUNCH: LaunchRoute = {
  cooperative: false,
  unknownKernel: "hipErrorInvalidHandle",
  deadStream: "hipErrorContextIsDestroyed",
  badShape: "hipErrorInvalidValue",
  tooMuchShared: "hipErrorInvalidValue",
  limitsGrid: true,
};

export const COOPERATIVE_LAUNCH: LaunchRoute = {
  ...RUNTIME_LAUNCH,
  cooperative: true,
  deadStream: "hipErrorContextIsDestroyed",
  tooMuchShared: "hipErrorCooperativeLaunchTooLarge",
};

export const COOPERATIVE_MODULE_LAUNCH: LaunchRoute = { ...MODULE_LAUNCH, cooperative: true };

export interface LaunchRequest {
  /** A `hipFunction_t`, or a registered host address. */
  readonly kernel: number;
  readonly grid: Dimensions;
  readonly block: Dimensions;
  readonly sharedBytes: number;
  readonly args: Uint8Array | null;
}

export function launchOperation(
  context: Context,
  route: LaunchRoute,
  request: LaunchRequest,
  ordinal: number,
): LaunchOperation {
  const kernel = context.modules.kernel(request.kernel, route.unknownKernel);
  checkShape(context, route, request, kernel);
  if (route.cooperative) checkCooperative(context, request, kernel);
  return {
    kind: "launch",
    function: kernel,
    named: request.kernel,
    module: kernel.module.on(ordinal).loaded,
    kernel: kernel.index,
    grid: request.grid,
    block: request.block,
    dynamicSharedBytes: request.sharedBytes,
    cooperative: route.cooperative,
    args: wholeArguments(kernel, request.args),
  };
}

export function eitherArguments(pointers: Uint8Array | null, extra: Uint8Array | null): Uint8Array | null {
  if (pointers && extra) invalidValue("the arguments are given both in kernelParams and in extra");
  return pointers ?? extra;
}

function checkShape({ info }: Context, route: LaunchRoute, request: LaunchRequest, kernel: Kernel): void {
  const { grid, block, sharedBytes } = request;
  const { name, maxThreadsPerBlock = Infinity } = kernel.signature;
  const threads = volume(block);
  if (route.limitsGrid && (grid.x > MAX_GRID.x || grid.y > MAX_GRID.y || grid.z > MAX_GRID.z)) {
    invalidValue(`the grid ${shapeText(grid)} exceeds ${shapeText(MAX_GRID)}`);
  }
  if (threads === 0 || volume(grid) === 0) {
    fail(route.badShape, `the grid ${shapeText(grid)} or the block ${shapeText(block)} of ${name} is empty`);
  }
  if (threads > info.maxThreadsPerBlock) {
    const problem = `the block ${shapeText(block)} of ${name} has ${threads} threads, above the limit of ${info.maxThreadsPerBlock}`;
    fail(route.badShape, problem, "Use a smaller block and a larger grid.");
  }
  if (Math.max(grid.x * block.x, grid.y * block.y, grid.z * block.z) > MAX_THREADS_PER_AXIS) {
    const problem = `the grid ${shapeText(grid)} of ${shapeText(block)} has 2^32 or more threads on one axis`;
    fail("hipErrorInvalidConfiguration", problem);
  }
  const staticBytes = kernel.resources.sharedBytes;
  if (staticBytes + sharedBytes > info.maxSharedBytesPerBlock) {
    const need = `${staticBytes} static and ${sharedBytes} dynamic bytes of shared memory`;
    fail(route.tooMuchShared, `${name} needs ${need}, but a block has ${info.maxSharedBytesPerBlock}`);
  }
  if (threads > maxThreadsPerBlock) {
    const problem = `the block has ${threads} threads, but ${name} has __launch_bounds__(${maxThreadsPerBlock})`;
    fail("hipErrorLaunchFailure", problem);
  }
}

function checkCooperative({ info }: Context, request: LaunchRequest, kernel: Kernel): void {
  if (info.maxCooperativeThreads === 0) {
    fail(
      "hipErrorNotSupported",
      `blocks cannot wait for each other on ${info.name}`,
      "Split the kernel in two.",
    );
  }
  const blocks = volume(request.grid);
  const resident = blocksPerMultiprocessor(info, kernel, volume(request.block), request.sharedBytes);
  if (blocks > resident * info.multiprocessors) {
    fail(
      "hipErrorCooperativeLaunchTooLarge",
      `the grid has ${blocks} blocks, but at most ${resident * info.multiprocessors} can run at once`,
      "Size the grid with hipOccupancyMaxActiveBlocksPerMultiprocessor.",
    );
  }
}

/** C callers may leave out the padding after the last argument. */
function wholeArguments({ signature }: Kernel, given: Uint8Array | null): Uint8Array {
  const args = given ?? NO_ARGUMENTS;
  if (args.length >= signature.argumentBytes) return args;
  const missing = signature.parameters.find(({ offset, type }) => offset + type.size > args.length);
  if (missing)
    invalidValue(
      `${signature.name} got ${args.length} bytes of arguments, which leaves out "${missing.name}"`,
    );
  const padded = new Uint8Array(signature.argumentBytes);
  padded.set(args);
  return padded;
}

export function volume({ x, y, z }: Dimensions): number {
  return x * y * z;
}

function shapeText({ x, y, z }: Dimensions): string {
  return `${x} x ${y} x ${z}`;
}
