import { HipError, type HipErrorName } from "@hipts/core";
import type { Dimensions, Fault, FaultCause } from "./device.ts";
import { hex } from "./errors.ts";
import type { Memory } from "./memory/memory.ts";

/**
 * Failures of queued work. One fails the next wait to end, and every other wait that had begun by then, since
 * any of them may cover the failed work. Waits that begin later succeed.
 */
export class Faults {
  #count = 0;
  #delivered = 0;
  /** The first failure since the last delivery; the ones after it are usually its consequences. */
  #first: HipError | undefined;

  add(error: unknown): void {
    if (this.#count++ > this.#delivered) return;
    this.#first =
      error instanceof HipError
        ? error
        : new HipError("hipErrorUnknown", { detail: `${error}`, cause: error });
  }

  /** Called when a wait begins. */
  get delivered(): number {
    return this.#delivered;
  }

  /** Called when a wait ends, with what `delivered` was when it began. */
  deliver(since: number): void {
    if (this.#count === since) return;
    this.#delivered = this.#count;
    throw this.#first;
  }

  /** The failure that the next wait will report. */
  get pending(): HipError | undefined {
    return this.#count === this.#delivered ? undefined : this.#first;
  }
}

export function faultError(fault: Fault, memory: Memory): HipError {
  const { kernel, where, block, thread } = fault;
  const place = [
    where?.line ? `${where.file}:${where.line}` : "",
    block ? `block ${triple(block)}` : "",
    thread ? `thread ${triple(thread)}` : "",
  ].filter(Boolean);
  const [name, problem, hint] = explain(fault.cause, memory);
  const subject = kernel ? `kernel ${kernel}` : `device ${fault.ordinal}`;
  const detail = `${subject}${place.length > 0 ? ` at ${place.join(", ")}` : ""}: ${problem}`;
  return new HipError(name, { detail, hint });
}

function explain(cause: FaultCause, memory: Memory): [name: HipErrorName, problem: string, hint?: string] {
  switch (cause.kind) {
    case "read":
    case "write": {
      const { kind, bytes, address, origin } = cause;
      return [
        "hipErrorIllegalAddress",
        `invalid ${kind} of ${bytes} bytes at ${hex(address)}, ${memory.describe(address, origin, true)}`,
        "Check the index against the array's length, and that the pointer is one that this device may use.",
      ];
    }
    case "misaligned":
      return ["hipErrorIllegalAddress", `misaligned access of ${cause.bytes} bytes at ${hex(cause.address)}`];
    case "stackOverflow":
      return [
        "hipErrorIllegalAddress",
        "the thread's stack overflowed",
        "Recurse less deeply, or raise hipLimitStackSize with hipDeviceSetLimit.",
      ];
    case "assert":
      return ["hipErrorAssert", `assertion failed: ${cause.expression}`];
    case "abort":
      return ["hipErrorLaunchFailure", "the kernel aborted"];
    case "unreachable":
      return ["hipErrorLaunchFailure", "the kernel reached code whose behaviour is undefined"];
    case "badCall":
      return ["hipErrorIllegalAddress", "call through a pointer that names no function of that type"];
    case "other":
      return [cause.name ?? "hipErrorLaunchFailure", cause.message, cause.hint];
  }
}

function triple({ x, y, z }: Dimensions): string {
  return `(${x}, ${y}, ${z})`;
}
