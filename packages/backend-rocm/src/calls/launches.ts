import {
  type dim3,
  type HipImplementation,
  type hipLaunchAttribute,
  hipLaunchAttributeID,
  type LaunchShape,
} from "@hipts/core";
import { expectValue, fail } from "../errors.ts";
import type { Functions } from "../native/binding.ts";
import type { Session } from "../session.ts";
import { DRIVER, type Launcher, RUNTIME } from "./launcher.ts";

type Packed = Uint8Array | null;

const MOST_ARGUMENT_BYTES = 32_768;

export function shapeOf(grid: dim3, block: dim3, sharedMemBytes: number, stream = 0): LaunchShape {
  return {
    gridX: grid.x,
    gridY: grid.y,
    gridZ: grid.z,
    blockX: block.x,
    blockY: block.y,
    blockZ: block.z,
    sharedMemBytes,
    stream,
  };
}

export function either(parameters: Packed, extra: Packed): Packed {
  expectValue(!parameters || !extra, "the arguments are given in two ways");
  return parameters ?? extra;
}

function isCooperative(attributes: readonly hipLaunchAttribute[] | null): boolean {
  const { hipLaunchAttributeCooperative } = hipLaunchAttributeID;
  if (attributes?.some(({ id }) => id !== hipLaunchAttributeCooperative))
    fail("hipErrorNotSupported", "only the cooperative attribute is supported");
  return attributes?.some(({ val, value }) => val?.cooperative || value?.cooperative) ?? false;
}

export function launchFunctions(session: Session, launcher: Launcher): Functions {
  const configurations: {
    gridDim: dim3;
    blockDim: dim3;
    sharedMem: number;
    stream: number;
    packed?: Uint8Array;
  }[] = [];
  const latest = (): (typeof configurations)[number] =>
    configurations.at(-1) ?? fail("hipErrorMissingConfiguration", "no launch has been configured");
  const pop = (): (typeof configurations)[number] => configurations.pop() ?? latest();
  const push = (gridDim: dim3, blockDim: dim3, sharedMem: number, stream: number): void =>
    void configurations.push({ gridDim, blockDim, sharedMem, stream });
  const between = (start: number, stop: number, stream: number, launch: () => void): void => {
    for (const event of [start, stop]) session.handles.native("hipEvent_t", event, "hipErrorInvalidValue");
    if (start) session.direct.hipEventRecord(start, stream);
    launch();
    if (stop) session.direct.hipEventRecord(stop, stream);
  };
  const byThreads: HipImplementation["hipHccModuleLaunchKernel"] = (
    kernel,
    x,
    y,
    z,
    blockX,
    blockY,
    blockZ,
    sharedMemBytes,
    stream,
    parameters,
    extra,
    start,
    stop,
  ) => {
    const [gridX, gridY, gridZ] = [x / blockX || 0, y / blockY || 0, z / blockZ || 0].map((blocks) =>
      blocks < Infinity ? blocks : 0,
    );
    if (![gridX, gridY, gridZ].every(Number.isInteger))
      fail("hipErrorNotSupported", "the threads do not make whole blocks");
    const shape = { gridX, gridY, gridZ, blockX, blockY, blockZ, sharedMemBytes, stream };
    between(start, stop, stream, () => launcher.launch(kernel, shape, either(parameters, extra), DRIVER));
  };
  return {
    hipLaunchKernel: (kernel, grid, block, packed, shared, stream) =>
      launcher.launch(kernel, shapeOf(grid, block, shared, stream), packed),
    hipLaunchCooperativeKernel: (kernel, grid, block, packed, shared, stream) =>
      launcher.launch(kernel, shapeOf(grid, block, shared, stream), packed, RUNTIME, true),
    hipExtLaunchKernel: (kernel, grid, block, packed, shared, stream, start, stop) =>
      between(start, stop, stream, () =>
        launcher.launch(kernel, shapeOf(grid, block, shared, stream), packed),
      ),
    hipLaunchKernelExC: ({ gridDim, blockDim, dynamicSmemBytes, stream, attrs }, kernel, packed) =>
      launcher.launch(
        kernel,
        shapeOf(gridDim, blockDim, dynamicSmemBytes, stream),
        packed,
        RUNTIME,
        isCooperative(attrs),
      ),
    hipModuleLaunchKernel: (
      kernel,
      gridX,
      gridY,
      gridZ,
      blockX,
      blockY,
      blockZ,
      sharedMemBytes,
      stream,
      parameters,
      extra,
    ) =>
      launcher.launch(
        kernel,
        { gridX, gridY, gridZ, blockX, blockY, blockZ, sharedMemBytes, stream },
        either(parameters, extra),
        DRIVER,
      ),
    hipModuleLaunchCooperativeKernel: (
      kernel,
      gridX,
      gridY,
      gridZ,
      blockX,
      blockY,
      blockZ,
      sharedMemBytes,
      stream,
      packed,
    ) =>
      launcher.launch(
        kernel,
        { gridX, gridY, gridZ, blockX, blockY, blockZ, sharedMemBytes, stream },
        packed,
        DRIVER,
        true,
      ),
    hipDrvLaunchKernelEx(config, kernel, parameters, extra) {
      const grid = { x: config.gridDimX, y: config.gridDimY, z: config.gridDimZ };
      const block = { x: config.blockDimX, y: config.blockDimY, z: config.blockDimZ };
      launcher.launch(
        kernel,
        shapeOf(grid, block, config.sharedMemBytes, config.hStream),
        either(parameters, extra),
        DRIVER,
        isCooperative(config.attrs),
      );
    },
    hipExtModuleLaunchKernel: byThreads,
    hipHccModuleLaunchKernel: byThreads,
    hipConfigureCall: push,
    __hipPushCallConfiguration: push,
    __hipPopCallConfiguration() {
      const { gridDim, blockDim, sharedMem, stream } = pop();
      return { gridDim, blockDim, sharedMem, stream };
    },
    hipSetupArgument(argument, size, offset) {
      const configuration = latest();
      expectValue(
        offset + size <= MOST_ARGUMENT_BYTES,
        `arguments take at most ${MOST_ARGUMENT_BYTES} bytes`,
      );
      configuration.packed ??= new Uint8Array(MOST_ARGUMENT_BYTES);
      configuration.packed.set(
        typeof argument === "number" ? session.allocations.view(argument, size) : argument.subarray(0, size),
        offset,
      );
    },
    hipLaunchByPtr(kernel) {
      const { gridDim, blockDim, sharedMem, stream, packed = null } = pop();
      launcher.launch(kernel, shapeOf(gridDim, blockDim, sharedMem, stream), packed, {
        ...DRIVER,
        kernel: RUNTIME.kernel,
      });
    },
  };
}
