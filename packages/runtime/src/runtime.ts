import type { Backend, BackendOptions } from "@hipts/core";
import { allocationFunctions } from "./api/allocation.ts";
import { captureFunctions } from "./api/capture.ts";
import { contextFunctions } from "./api/contexts.ts";
import { copyFunctions } from "./api/copies.ts";
import { deviceFunctions } from "./api/devices.ts";
import { eventFunctions } from "./api/events.ts";
import { executableFunctions } from "./api/graph-executables.ts";
import { graphNodeFunctions } from "./api/graph-nodes.ts";
import { graphFunctions } from "./api/graphs.ts";
import { hiprtcFunctions } from "./api/hiprtc.ts";
import { launch, launchFunctions } from "./api/launches.ts";
import { managedFunctions } from "./api/managed.ts";
import { moduleFunctions } from "./api/modules.ts";
import { occupancyFunctions } from "./api/occupancy.ts";
import { pointerFunctions } from "./api/pointers.ts";
import { poolFunctions } from "./api/pools.ts";
import { streamValueFunctions } from "./api/stream-values.ts";
import { streamFunctions } from "./api/streams.ts";
import { virtualMemoryFunctions } from "./api/virtual-memory.ts";
import { Context } from "./context.ts";
import type { DeviceFactory } from "./device.ts";
import { Graphs } from "./graph/graphs.ts";
import { RUNTIME_LAUNCH } from "./modules/launch.ts";
import { ProgramHost } from "./program-host.ts";

export interface Runtime extends Backend {
  readonly program: ProgramHost;
}

/** HIP on a device: what a backend plugin's `open` returns. */
export function createRuntime(createDevice: DeviceFactory, options: BackendOptions): Runtime {
  const context = new Context(createDevice, options);
  const { memory, modules } = context;
  const graphs = new Graphs(context);
  return {
    functions: {
      ...deviceFunctions(context),
      ...contextFunctions(context),
      ...allocationFunctions(context),
      ...pointerFunctions(context),
      ...managedFunctions(context),
      ...poolFunctions(context),
      ...virtualMemoryFunctions(context),
      ...copyFunctions(context),
      ...streamFunctions(context),
      ...streamValueFunctions(context),
      ...eventFunctions(context),
      ...moduleFunctions(context),
      ...occupancyFunctions(context),
      ...launchFunctions(context),
      ...graphFunctions(graphs),
      ...graphNodeFunctions(graphs),
      ...executableFunctions(graphs),
      ...captureFunctions(graphs),
      ...hiprtcFunctions(options.compiler),
    },
    program: new ProgramHost(context),
    moduleSignature: (module) => modules.get(module).signature,
    kernelSignature: (kernel) => modules.findKernel(kernel)?.signature,
    launch(kernel, shape, args) {
      const grid = { x: shape.gridX, y: shape.gridY, z: shape.gridZ };
      const block = { x: shape.blockX, y: shape.blockY, z: shape.blockZ };
      launch(
        context,
        RUNTIME_LAUNCH,
        { kernel, grid, block, sharedBytes: shape.sharedMemBytes, args },
        shape.stream,
      );
    },
    hostView: (pointer, byteLength) => memory.hostView(pointer, byteLength),
    close: () => context.close(),
  };
}
