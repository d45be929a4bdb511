import { hipStreamCaptureMode } from "./api/enums/index.ts";
import type { HipApi, HipImplementation } from "./api/types.generated.ts";
import { type ArgumentPacker, createPacker } from "./arguments/packer.ts";
import type { Backend } from "./backend.ts";
import { HipError } from "./error.ts";
import { createApi } from "./hip/create-api.ts";
import { ErrorState } from "./hip/error-state.ts";
import type { KernelSignature } from "./signature.ts";

export type Release = (functions: Partial<HipImplementation>) => unknown;

/** One opened backend, and the state that `gpu.hip` and the typed layer share. */
export class Connection {
  readonly errors = new ErrorState();
  readonly hip: HipApi;
  /** How often each device has been reset. A reset frees what typed objects own behind their backs. */
  readonly resets: number[] = [];
  closed = false;
  /** How many `Stream.capture` calls are under way. */
  captures = 0;
  readonly #packers = new WeakMap<KernelSignature, ArgumentPacker>();

  constructor(
    readonly backendName: string,
    readonly backend: Backend,
  ) {
    this.hip = createApi({
      backendName,
      errors: this.errors,
      functions: this.#countingResets(backend.functions),
      packArguments: (kernel, values) => this.#pack(kernel, values),
      assertOpen: () => this.assertOpen(),
    });
  }

  assertOpen(): void {
    if (this.closed) {
      throw new HipError("hipErrorDeinitialized", {
        detail: "the gpu is closed",
        hint: "Call open() for a new one.",
      });
    }
  }

  get currentDevice(): number {
    this.assertOpen();
    return this.backend.functions.hipGetDevice?.() ?? 0;
  }

  /** Runs `action` with `device` current, so that the null stream is that device's. */
  onDevice<Result>(device: number, action: () => Result): Result {
    const previous = this.currentDevice;
    if (previous === device) return action();
    this.backend.functions.hipSetDevice?.(device);
    try {
      return action();
    } finally {
      this.backend.functions.hipSetDevice?.(previous);
    }
  }

  /** Frees something without waiting, without touching the last error, and without spoiling a capture. */
  release(release: Release): void {
    const { functions } = this.backend;
    const mode = functions.hipThreadExchangeStreamCaptureMode?.(
      hipStreamCaptureMode.hipStreamCaptureModeRelaxed,
    );
    const defer = (error: unknown): void => this.errors.defer(error);
    try {
      const pending = release(functions);
      if (pending) Promise.resolve(pending).catch(defer);
    } catch (error) {
      defer(error);
    }
    if (mode !== undefined) functions.hipThreadExchangeStreamCaptureMode?.(mode);
  }

  #pack(kernel: number, values: readonly unknown[]): Uint8Array {
    const signature = this.backend.kernelSignature(kernel);
    // The backend refuses an unknown kernel, with the code that suits the call.
    if (!signature) return new Uint8Array();
    const packer = this.#packers.get(signature) ?? createPacker(signature, this);
    this.#packers.set(signature, packer);
    return packer(values).slice();
  }

  #countingResets(functions: Partial<HipImplementation>): Partial<HipImplementation> {
    const { hipDeviceReset } = functions;
    if (!hipDeviceReset) return functions;
    return {
      ...functions,
      hipDeviceReset: () => {
        const device = this.currentDevice;
        const pending = hipDeviceReset();
        this.resets[device] = (this.resets[device] ?? 0) + 1;
        // The reset clears any fault that a disposal has met.
        return Promise.resolve(pending).then(() => void this.errors.takeDeferred());
      },
    };
  }
}
