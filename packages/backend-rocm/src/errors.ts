import { HipError, type HipErrorName } from "@hipts/core";

export function fail(name: HipErrorName, detail: string, hint?: string): never {
  throw new HipError(name, { detail, hint });
}

export function expectValue(holds: unknown, detail: string): asserts holds {
  if (!holds) fail("hipErrorInvalidValue", detail);
}

export function expectFlags(flags: number, known: number): void {
  expectValue((flags & ~known) === 0, `0x${flags.toString(16)} has flags that are not known`);
}

/** CUDA's driver numbers its errors as HIP does. */
export function check(status: number, outputs?: Record<string, unknown>): void {
  if (status !== 0) throw HipError.fromCode(status, { outputs });
}

/** Whether `action` gets by without a HIP error. */
export function succeeds(action: () => unknown): boolean {
  try {
    action();
    return true;
  } catch (error) {
    if (error instanceof HipError) return false;
    throw error;
  }
}
