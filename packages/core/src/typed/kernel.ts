import { hipError_t } from "../api/errors.ts";
import type { Dimensions } from "../api/values.ts";
import { type ArgumentPacker, createPacker } from "../arguments/packer.ts";
import type { LaunchShape } from "../backend.ts";
import type { Connection } from "../connection.ts";
import { describeValue } from "../describe-value.ts";
import { toDim3 } from "../dimensions.ts";
import { HipError } from "../error.ts";
import { checkOptionNames } from "../option-names.ts";
import { isUint32 } from "../shapes.ts";
import type { KernelSignature } from "../signature.ts";
import type { DeviceArray } from "./device-array.ts";
import { Resource } from "./resource.ts";
import { type StreamOptions, streamHandle } from "./stream.ts";

export interface LaunchOptions extends StreamOptions {
  /** The number of blocks. */
  readonly grid: Dimensions;
  /** The number of threads in each block. */
  readonly block: Dimensions;
  /** Bytes of dynamic shared memory for each block. */
  readonly sharedMem?: number;
  /** Lets the kernel synchronise its whole grid. */
  readonly cooperative?: boolean;
}

export type KernelArgument = number | bigint | boolean | null | DeviceArray | object;

const OPTION_NAMES = ["grid", "block", "sharedMem", "stream", "cooperative"];
const OPTIONS_HINT = "Pass { grid, block }, and maybe sharedMem, stream or cooperative.";

function shapeOf(options: LaunchOptions, connection: Connection): LaunchShape {
  if (typeof options !== "object" || options === null) {
    const detail = `the first argument must be the launch's options, but got ${describeValue(options)}`;
    throw new HipError("hipErrorInvalidValue", { detail, hint: OPTIONS_HINT });
  }
  checkOptionNames(options, OPTION_NAMES, "launch");
  if (connection.captures > 0 && !options.stream) {
    throw new HipError("hipErrorStreamCaptureImplicit", {
      detail: "a launch with no stream would run now, and be missing from the graph",
      hint: "Pass { stream }.",
    });
  }
  const grid = toDim3(options.grid, "grid");
  const block = toDim3(options.block, "block");
  const { sharedMem = 0 } = options;
  if (!isUint32(sharedMem)) {
    const detail = `sharedMem must be a whole number of bytes, but got ${describeValue(sharedMem)}`;
    throw new HipError("hipErrorInvalidValue", { detail });
  }
  return {
    gridX: grid.x,
    gridY: grid.y,
    gridZ: grid.z,
    blockX: block.x,
    blockY: block.y,
    blockZ: block.z,
    sharedMemBytes: sharedMem,
    stream: streamHandle(options.stream, connection, "launch"),
  };
}

/** A `__global__` function. It ends with its module. */
export class Kernel<Arguments extends readonly unknown[] = KernelArgument[]> extends Resource {
  readonly signature: KernelSignature;
  readonly #handle: number;
  readonly #pack: ArgumentPacker;

  constructor(connection: Connection, module: Resource, handle: number, signature: KernelSignature) {
    super(connection, { partOf: module });
    this.signature = signature;
    this.#handle = handle;
    this.#pack = createPacker(signature, connection);
  }

  get [Symbol.toStringTag](): string {
    return `kernel ${this.signature.name}`;
  }

  /** The `hipFunction_t`, for `gpu.hip`. */
  get handle(): number {
    this.use("handle");
    return this.#handle;
  }

  /** Checks the arguments and queues the kernel. A fault while it runs rejects the next wait. */
  launch(options: LaunchOptions, ...values: Arguments): void {
    const connection = this.use("launch");
    try {
      const shape = shapeOf(options, connection);
      const packed = this.#pack(values);
      if (options.cooperative) {
        const { grid, block } = options;
        const { sharedMemBytes, stream } = shape;
        connection.hip.hipLaunchCooperativeKernel(
          this.#handle,
          grid,
          block,
          packed.slice(),
          sharedMemBytes,
          stream,
        );
      } else connection.backend.launch(this.#handle, shape, packed);
      connection.errors.lastStatus = hipError_t.hipSuccess;
    } catch (error) {
      throw connection.errors.record("launch", error);
    }
  }
}
