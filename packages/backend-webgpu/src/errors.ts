/** WebGPU reports errors late and in its own terms. This turns them into faults of the work that they spoil. */
import type { HipErrorName } from "@hipts/core";
import type { DeviceHost } from "@hipts/runtime";
import type { Adapter } from "./adapter.ts";
import { isDebugging } from "./platform.ts";

export interface Failure {
  readonly name: HipErrorName;
  readonly message: string;
  readonly hint?: string;
  readonly kernel?: string;
}

export const DEBUG_HINT = "Set HIPTS_WEBGPU_DEBUG=1 to see the adapter's own message.";

export const REFUSED_WORK: Failure = {
  name: "hipErrorLaunchFailure",
  message: "WebGPU refused queued work, as it does with work that uses a failed allocation or kernel",
  hint: DEBUG_HINT,
};

export class Errors {
  #checks: Promise<Failure | undefined>[] = [];
  readonly #device: GPUDevice;
  #lost: Failure | undefined;

  constructor(
    private readonly host: DeviceHost,
    { device, ownsDevice }: Adapter,
  ) {
    this.#device = device;
    void device.lost.then(({ reason, message }) => {
      const why = reason === "destroyed" ? "it was destroyed" : message.trim().split("\n")[0];
      this.#lost = lostDevice(why);
    });
    if (!ownsDevice) return;
    device.addEventListener("uncapturederror", (event) => {
      if (!isDebugging) event.preventDefault();
    });
  }

  /** Runs `action`. If WebGPU refuses any of it, the next batch fails. */
  guard<Result>(filters: readonly GPUErrorFilter[], action: () => Result, failure: () => Failure): Result {
    for (const filter of filters) this.#device.pushErrorScope(filter);
    try {
      return action();
    } finally {
      for (const _ of filters) this.#checks.push(this.#popScope(failure));
    }
  }

  /** The first failure of all that was guarded since the last call. */
  async takeFailure(): Promise<Failure | undefined> {
    const checks = this.#checks;
    this.#checks = [];
    return (await Promise.all(checks)).find(Boolean);
  }

  /** Reports why a batch did not run. */
  report(failure: Failure | undefined): void {
    const { kernel, ...cause } = this.#lost ?? failure ?? lostDevice("it gives no results");
    this.host.fault({ cause: { kind: "other", ...cause }, ordinal: 0, kernel });
  }

  #popScope(failure: () => Failure): Promise<Failure | undefined> {
    return this.#device.popErrorScope().then((error) => {
      if (error && isDebugging) console.error(error.message);
      return error ? failure() : undefined;
    }, failure);
  }
}

function lostDevice(why: string): Failure {
  return {
    name: "hipErrorContextIsDestroyed",
    message: `the WebGPU device was lost (${why}), and its memory with it`,
    hint: "Call open() for a new gpu. A driver also resets a device whose kernel runs for seconds.",
  };
}
