/** The one route to the vendor for every launch. It allocates nothing. */
import { type HipErrorName, hipError_t, type LaunchShape } from "@hipts/core";
import type { Kernel, LoadedKernel } from "../code/modules.ts";
import { check, expectValue, fail } from "../errors.ts";
import { addon } from "../native/addon.ts";
import { Frames } from "../native/library.ts";
import type { Session } from "../session.ts";

/** HIP's two families of launch calls name the same mistakes differently. */
export interface Refusals {
  readonly kernel: HipErrorName;
  readonly shape: HipErrorName;
  readonly stream: HipErrorName;
}

export const RUNTIME: Refusals = {
  kernel: "hipErrorInvalidDeviceFunction",
  shape: "hipErrorInvalidConfiguration",
  stream: "hipErrorInvalidValue",
};
export const DRIVER: Refusals = {
  kernel: "hipErrorInvalidHandle",
  shape: "hipErrorInvalidValue",
  stream: "hipErrorContextIsDestroyed",
};

const MOST_THREADS = 1024;

export class Launcher {
  readonly #frame = new Frames();
  readonly #call = addon().call;

  constructor(private readonly session: Session) {}

  /** Checks a launch, and puts its arguments where `kernel.parameters` points. */
  prepare(kernel: Kernel, shape: LaunchShape, packed: Uint8Array | null, refusals: Refusals): LoadedKernel {
    const { gridX, gridY, gridZ, blockX, blockY, blockZ } = shape;
    const loaded = kernel.byDevice[this.session.device] ?? this.session.modules.loaded(kernel);
    const threads = blockX * blockY * blockZ;
    if (threads * gridX * gridY * gridZ === 0 || threads > MOST_THREADS)
      fail(
        refusals.shape,
        `a grid of ${gridX} x ${gridY} x ${gridZ} blocks of ${blockX} x ${blockY} x ${blockZ} cannot be launched`,
      );
    if (Math.max(gridX * blockX, gridY * blockY, gridZ * blockZ) >= 2 ** 32)
      fail("hipErrorInvalidConfiguration", "an axis has 2^32 threads or more");
    if (threads > loaded.maxThreads)
      fail(
        "hipErrorLaunchFailure",
        `${kernel.signature.name} allows ${loaded.maxThreads} threads in a block, but got ${threads}`,
      );
    const { length } = kernel.staged;
    if (packed?.length === length) kernel.staged.set(packed);
    else if (length > 0) {
      expectValue(
        packed && packed.length > length,
        `${kernel.signature.name} takes ${length} bytes of arguments`,
      );
      kernel.staged.set(packed.subarray(0, length));
    }
    return loaded;
  }

  launch(
    handle: number,
    shape: LaunchShape,
    packed: Uint8Array | null,
    refusals = RUNTIME,
    cooperative = false,
  ): void {
    const { session } = this;
    const frame = this.#frame;
    const stream = session.handles.native("hipStream_t", shape.stream, refusals.stream);
    const kernel = session.modules.kernel(handle, refusals.kernel);
    session.hostFunctions.admit(shape.stream);
    frame.set(1, this.prepare(kernel, shape, packed, refusals).native);
    const address = session.binding.addressFor(
      cooperative ? "hipModuleLaunchCooperativeKernel" : "hipModuleLaunchKernel",
    );
    frame.set(0, address);
    frame.set(2, shape.gridX);
    frame.set(3, shape.gridY);
    frame.set(4, shape.gridZ);
    frame.set(5, shape.blockX);
    frame.set(6, shape.blockY);
    frame.set(7, shape.blockZ);
    frame.set(8, shape.sharedMemBytes);
    frame.set(9, stream);
    frame.set(10, kernel.parameters);
    // A kernel belongs to one device, so the vendor refuses it if another has become current.
    if (session.seemsActive) {
      const status = this.#call(frame.address);
      if (status !== hipError_t.hipErrorInvalidHandle && status !== hipError_t.hipErrorInvalidContext) {
        check(status);
        return;
      }
    }
    session.activate();
    frame.set(0, address);
    check(this.#call(frame.address));
  }
}
