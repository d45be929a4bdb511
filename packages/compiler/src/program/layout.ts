/**
 * Where a whole program lies in its memory, which it may share with a device. The device keeps what is below
 * `accessMap`, and the program's data starts at `stackTop`.
 */
export const PROGRAM_LAYOUT = {
  /** One byte for each granule of the address space, which is not 0 where host code must not read or write. */
  accessMap: 8 * 2 ** 20,
  granuleShift: 8,
  /** Frames of library code are not checked, so the 8 MiB below this stay unused. */
  stackLimit: 32 * 2 ** 20,
  stackTop: 64 * 2 ** 20,
  maxBytes: 65535 * 65536,
} as const;

/** What a program imports from its runner, besides WASI and the API table's functions. */
export const RUNNER_IMPORTS = [
  "__hipRegisterFatBinary",
  "__hipUnregisterFatBinary",
  "__hipRegisterFunction",
  "__hipRegisterVar",
  "__hipRegisterManagedVar",
  "__hipts_assert_fail",
  "__hipts_bad_access",
  "__hipts_crash",
  "__hipts_launch",
  "__hipts_poll",
  "__cxa_allocate_exception",
  "__cxa_throw",
  "__cxa_rethrow",
  "__wrap_pthread_create",
  "__wrap_sbrk",
] as const;

export type RunnerImport = (typeof RUNNER_IMPORTS)[number];
