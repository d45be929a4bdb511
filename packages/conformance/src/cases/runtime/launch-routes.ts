/** Every way to launch a kernel, behind one signature. */
import { type HipApi, type HipErrorName, hipLaunchAttributeID, type Kernel } from "@hipts/core";

type Triple = readonly [number, number, number];

export interface Launch {
  /** Its parameters are pointers and `int`s. */
  readonly kernel: Pick<Kernel, "handle" | "signature">;
  readonly grid: Triple;
  readonly block: Triple;
  readonly values: readonly number[];
  readonly sharedBytes: number;
  readonly stream: number;
}

export interface Route {
  launch(hip: HipApi, launch: Launch): void;
  /** For a block that is empty or too large. */
  readonly badShape: HipErrorName;
  readonly nullKernel: HipErrorName;
}

const RUNTIME = {
  badShape: "hipErrorInvalidConfiguration",
  nullKernel: "hipErrorInvalidDeviceFunction",
} as const;
const DRIVER = { badShape: "hipErrorInvalidValue", nullKernel: "hipErrorInvalidHandle" } as const;
const COOPERATIVE = [{ id: hipLaunchAttributeID.hipLaunchAttributeCooperative, val: { cooperative: 1 } }];

function bytesOf(value: number, size: number): Uint8Array {
  return new Uint8Array(BigInt64Array.of(BigInt(value)).buffer, 0, size);
}

function packed({ kernel: { signature }, values }: Launch): Uint8Array {
  const bytes = new Uint8Array(signature.argumentBytes);
  for (const [index, { offset, type }] of signature.parameters.entries()) {
    bytes.set(bytesOf(values[index], type.size), offset);
  }
  return bytes;
}

function threads({ grid, block }: Launch): Triple {
  return [grid[0] * block[0], grid[1] * block[1], grid[2] * block[2]];
}

function launchWithAttributes(attrs: typeof COOPERATIVE): Route["launch"] {
  return (hip, { kernel, grid, block, values, sharedBytes, stream }) => {
    const config = { gridDim: grid, blockDim: block, dynamicSmemBytes: sharedBytes, stream };
    hip.hipLaunchKernelExC({ ...config, attrs, numAttrs: attrs.length }, kernel.handle, values);
  };
}

function launchByThreads(name: "hipExtModuleLaunchKernel" | "hipHccModuleLaunchKernel"): Route {
  return {
    ...DRIVER,
    launch(hip, launch) {
      const { kernel, block, values, sharedBytes, stream } = launch;
      hip[name](kernel.handle, ...threads(launch), ...block, sharedBytes, stream, values);
    },
  };
}

export const ROUTES = {
  hipLaunchKernel: {
    ...RUNTIME,
    launch: (hip, { kernel, grid, block, values, sharedBytes, stream }) =>
      hip.hipLaunchKernel(kernel.handle, grid, block, values, sharedBytes, stream),
  },
  hipExtLaunchKernel: {
    ...RUNTIME,
    launch: (hip, { kernel, grid, block, values, sharedBytes, stream }) =>
      hip.hipExtLaunchKernel(kernel.handle, grid, block, values, sharedBytes, stream, 0, 0, 0),
  },
  hipLaunchKernelExC: { ...RUNTIME, launch: launchWithAttributes([]) },
  hipLaunchByPtr: {
    ...RUNTIME,
    badShape: DRIVER.badShape,
    launch(hip, { kernel, grid, block, values, sharedBytes, stream }) {
      hip.hipConfigureCall(grid, block, sharedBytes, stream);
      for (const [index, { offset, type }] of kernel.signature.parameters.entries()) {
        hip.hipSetupArgument(bytesOf(values[index], type.size), type.size, offset);
      }
      hip.hipLaunchByPtr(kernel.handle);
    },
  },
  hipModuleLaunchKernel: {
    ...DRIVER,
    launch: (hip, { kernel, grid, block, values, sharedBytes, stream }) =>
      hip.hipModuleLaunchKernel(kernel.handle, ...grid, ...block, sharedBytes, stream, values),
  },
  "hipModuleLaunchKernel+extra": {
    ...DRIVER,
    launch(hip, launch) {
      const { kernel, grid, block, sharedBytes, stream } = launch;
      hip.hipModuleLaunchKernel(kernel.handle, ...grid, ...block, sharedBytes, stream, null, packed(launch));
    },
  },
  hipDrvLaunchKernelEx: {
    ...DRIVER,
    launch(hip, launch) {
      const [gridDimX, gridDimY, gridDimZ] = launch.grid;
      const [blockDimX, blockDimY, blockDimZ] = launch.block;
      const shape = { gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ };
      const config = { ...shape, sharedMemBytes: launch.sharedBytes, hStream: launch.stream };
      hip.hipDrvLaunchKernelEx(config, launch.kernel.handle, packed(launch));
    },
  },
  hipExtModuleLaunchKernel: launchByThreads("hipExtModuleLaunchKernel"),
  hipHccModuleLaunchKernel: launchByThreads("hipHccModuleLaunchKernel"),
} satisfies Record<string, Route>;

export const COOPERATIVE_ROUTES = {
  hipLaunchCooperativeKernel: {
    ...RUNTIME,
    launch: (hip, { kernel, grid, block, values, sharedBytes, stream }) =>
      hip.hipLaunchCooperativeKernel(kernel.handle, grid, block, values, sharedBytes, stream),
  },
  hipModuleLaunchCooperativeKernel: {
    ...DRIVER,
    launch: (hip, { kernel, grid, block, values, sharedBytes, stream }) =>
      hip.hipModuleLaunchCooperativeKernel(kernel.handle, ...grid, ...block, sharedBytes, stream, values),
  },
  hipLaunchKernelExC: { ...RUNTIME, launch: launchWithAttributes(COOPERATIVE) },
} satisfies Record<string, Route>;

/** One thread on the null stream. */
export const SMALLEST = { grid: [1, 1, 1], block: [1, 1, 1], sharedBytes: 0, stream: 0 } as const;
