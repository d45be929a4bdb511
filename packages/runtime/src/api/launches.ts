import {
  type HipImplementation,
  hipCooperativeLaunchMultiDeviceNoPostSync,
  hipCooperativeLaunchMultiDeviceNoPreSync,
  type hipLaunchAttribute,
  hipLaunchAttributeID,
  type hipLaunchParams,
} from "@hipts/core";
import type { Context } from "../context.ts";
import type { Dimensions } from "../device.ts";
import { checkEnum, checkFlags, fail, invalidValue } from "../errors.ts";
import { linearOperand, placeOf, type UserMemory } from "../memory/places.ts";
import {
  COOPERATIVE_LAUNCH,
  COOPERATIVE_MODULE_LAUNCH,
  eitherArguments,
  type LaunchRequest,
  type LaunchRoute,
  launchOperation,
  MODULE_LAUNCH,
  NO_ARGUMENTS,
  RUNTIME_LAUNCH,
} from "../modules/launch.ts";
import { isHostPlace } from "../streams/operations.ts";
import { line } from "../streams/pieces.ts";
import type { Stream } from "../streams/stream.ts";
import { recordOperation } from "./events.ts";
import type { Functions } from "./functions.ts";

const MAX_ARGUMENT_BYTES = 65536;

/** What `hipConfigureCall` pushes. */
interface CallConfiguration {
  readonly gridDim: Dimensions;
  readonly blockDim: Dimensions;
  readonly sharedMem: number;
  readonly stream: number;
  args: Uint8Array;
}

function launchStream(context: Context, route: LaunchRoute, handle: number): Stream {
  const stream = context.stream(handle, route.deadStream);
  if (stream.ordinal !== context.current.ordinal && !stream.capture) {
    fail(
      "hipErrorInvalidHandle",
      `the stream is on device ${stream.ordinal}, but device ${context.current.ordinal} is current`,
      `Call hipSetDevice(${stream.ordinal}) first.`,
    );
  }
  return stream;
}

export function launch(context: Context, route: LaunchRoute, request: LaunchRequest, handle: number): void {
  const stream = launchStream(context, route, handle);
  stream.submit(launchOperation(context, route, request, stream.ordinal));
}

function launchBetweenEvents(
  context: Context,
  route: LaunchRoute,
  request: LaunchRequest,
  handle: number,
  eventHandles: readonly [start: number, stop: number],
): void {
  const events = eventHandles.map((event) => event && context.events.get(event, "hipErrorInvalidValue"));
  const stream = launchStream(context, route, handle);
  const kernel = launchOperation(context, route, request, stream.ordinal);
  const [start, stop] = events.map((event) => event && recordOperation(event, stream, true));
  for (const operation of [start, kernel, stop]) if (operation) stream.submit(operation);
}

/** Each kernel waits for the earlier work of all the streams, and their later work for all the kernels. */
function launchOnEachDevice(context: Context, launches: readonly hipLaunchParams[], flags: number): void {
  checkFlags(flags, hipCooperativeLaunchMultiDeviceNoPreSync | hipCooperativeLaunchMultiDeviceNoPostSync);
  if (launches.length === 0 || launches.length > context.info.count) {
    invalidValue(`there are ${launches.length} launches for ${context.info.count} devices`);
  }
  const streams = launches.map(({ stream }) => context.stream(stream, "hipErrorInvalidValue"));
  if (streams.some(({ role }) => role === "null"))
    fail("hipErrorInvalidHandle", "each launch needs its own stream");
  if (new Set(streams.map(({ ordinal }) => ordinal)).size < streams.length) {
    fail("hipErrorInvalidDevice", "two of the streams are on one device");
  }
  for (const stream of streams) if (stream.capture) context.captures?.beforeStreamWait(stream);
  const operations = launches.map(({ func, gridDim, blockDim, sharedMem, args }, index) => {
    const request = { kernel: func, grid: gridDim, block: blockDim, sharedBytes: sharedMem, args };
    return launchOperation(context, RUNTIME_LAUNCH, request, streams[index].ordinal);
  });
  const join = (): void => {
    const markers = streams.map((stream) => stream.markAsWork());
    for (const stream of streams) for (const marker of markers) stream.waitFor(marker);
  };
  if (!(flags & hipCooperativeLaunchMultiDeviceNoPreSync)) join();
  for (const [index, stream] of streams.entries()) stream.submit(operations[index]);
  if (!(flags & hipCooperativeLaunchMultiDeviceNoPostSync)) join();
}

/** The other attributes are hints about caches and scheduling. */
function isCooperative(attributes: readonly hipLaunchAttribute[]): boolean {
  for (const { id } of attributes) checkEnum(hipLaunchAttributeID, id, "hipLaunchAttributeID");
  return attributes.some(
    ({ id, val, value }) =>
      id === hipLaunchAttributeID.hipLaunchAttributeCooperative && (val?.cooperative || value?.cooperative),
  );
}

function triple(x: number, y: number, z: number): Dimensions {
  return { x, y, z };
}

/** The `hipExt` launches count threads, not blocks. */
function shapeOfWorkSizes(
  global: readonly number[],
  local: readonly number[],
): Pick<LaunchRequest, "grid" | "block"> {
  const block = local.map((threads, axis) => Math.min(threads, global[axis]));
  if (global.some((threads, axis) => threads % block[axis] !== 0)) {
    invalidValue(`the global size ${global.join(" x ")} is not a positive multiple of ${local.join(" x ")}`);
  }
  const grid = global.map((threads, axis) => threads / block[axis]);
  return { grid: triple(grid[0], grid[1], grid[2]), block: triple(block[0], block[1], block[2]) };
}

export function launchFunctions(context: Context): Functions {
  const configurations: CallConfiguration[] = [];

  function pushConfiguration(
    gridDim: Dimensions,
    blockDim: Dimensions,
    sharedMem: number,
    stream: number,
  ): void {
    configurations.push({ gridDim, blockDim, sharedMem, stream, args: NO_ARGUMENTS });
  }

  function configured(configuration: CallConfiguration | undefined): CallConfiguration {
    return (
      configuration ??
      fail("hipErrorMissingConfiguration", "no launch is configured", "Call hipConfigureCall first.")
    );
  }

  function hostBytes(pointer: UserMemory, size: number): Uint8Array {
    const place = placeOf(context, linearOperand("arg", pointer, size), line(size));
    return isHostPlace(place) ? place.bytes : context.memory.hostView(place.address, size);
  }

  const launchByWorkSizes = (
    ...[kernel, gx, gy, gz, lx, ly, lz, sharedBytes, stream, pointers, extra, start, stop]: Parameters<
      HipImplementation["hipHccModuleLaunchKernel"]
    >
  ): void => {
    context.modules.kernel(kernel, MODULE_LAUNCH.unknownKernel);
    if (lx * ly * lz > context.info.maxThreadsPerBlock)
      invalidValue(`the local size ${lx} x ${ly} x ${lz} is too large`);
    const shape = shapeOfWorkSizes([gx, gy, gz], [lx, ly, lz]);
    const request = { kernel, ...shape, sharedBytes, args: eitherArguments(pointers, extra) };
    launchBetweenEvents(context, MODULE_LAUNCH, request, stream, [start, stop]);
  };

  return {
    hipLaunchKernel: (kernel, grid, block, args, sharedBytes, stream) =>
      launch(context, RUNTIME_LAUNCH, { kernel, grid, block, sharedBytes, args }, stream),
    hipLaunchCooperativeKernel: (kernel, grid, block, args, sharedBytes, stream) =>
      launch(context, COOPERATIVE_LAUNCH, { kernel, grid, block, sharedBytes, args }, stream),
    hipExtLaunchKernel: (kernel, grid, block, args, sharedBytes, stream, start, stop) =>
      launchBetweenEvents(context, RUNTIME_LAUNCH, { kernel, grid, block, sharedBytes, args }, stream, [
        start,
        stop,
      ]),
    hipLaunchKernelExC(
      { gridDim: grid, blockDim: block, dynamicSmemBytes: sharedBytes, stream, attrs },
      kernel,
      args,
    ) {
      const route = isCooperative(attrs) ? COOPERATIVE_LAUNCH : RUNTIME_LAUNCH;
      launch(context, route, { kernel, grid, block, sharedBytes, args }, stream);
    },
    hipModuleLaunchKernel(kernel, gx, gy, gz, bx, by, bz, sharedBytes, stream, pointers, extra) {
      const args = eitherArguments(pointers, extra);
      const request = { kernel, grid: triple(gx, gy, gz), block: triple(bx, by, bz), sharedBytes, args };
      launch(context, MODULE_LAUNCH, request, stream);
    },
    hipModuleLaunchCooperativeKernel(kernel, gx, gy, gz, bx, by, bz, sharedBytes, stream, args) {
      const request = { kernel, grid: triple(gx, gy, gz), block: triple(bx, by, bz), sharedBytes, args };
      launch(context, COOPERATIVE_MODULE_LAUNCH, request, stream);
    },
    hipDrvLaunchKernelEx(config, kernel, pointers, extra) {
      const grid = triple(config.gridDimX, config.gridDimY, config.gridDimZ);
      const block = triple(config.blockDimX, config.blockDimY, config.blockDimZ);
      const request = {
        kernel,
        grid,
        block,
        sharedBytes: config.sharedMemBytes,
        args: eitherArguments(pointers, extra),
      };
      launch(
        context,
        isCooperative(config.attrs) ? COOPERATIVE_MODULE_LAUNCH : MODULE_LAUNCH,
        request,
        config.hStream,
      );
    },
    hipExtModuleLaunchKernel: launchByWorkSizes,
    hipHccModuleLaunchKernel: launchByWorkSizes,
    hipExtLaunchMultiKernelMultiDevice: (launches, _count, flags) =>
      launchOnEachDevice(context, launches, flags),

    hipConfigureCall: pushConfiguration,
    __hipPushCallConfiguration: pushConfiguration,
    __hipPopCallConfiguration() {
      const { gridDim, blockDim, sharedMem, stream } = configured(configurations.pop());
      return { gridDim, blockDim, sharedMem, stream };
    },
    hipSetupArgument(pointer, size, offset) {
      const configuration = configured(configurations.at(-1));
      if (offset + size > MAX_ARGUMENT_BYTES)
        invalidValue(`arguments may take at most ${MAX_ARGUMENT_BYTES} bytes`);
      const args = new Uint8Array(Math.max(configuration.args.length, offset + size));
      args.set(configuration.args);
      args.set(hostBytes(pointer, size), offset);
      configuration.args = args;
    },
    hipLaunchByPtr(kernel) {
      const {
        gridDim: grid,
        blockDim: block,
        sharedMem: sharedBytes,
        stream,
        args,
      } = configured(configurations.pop());
      context.modules.kernel(kernel);
      launch(context, MODULE_LAUNCH, { kernel, grid, block, sharedBytes, args }, stream);
    },
  };
}
