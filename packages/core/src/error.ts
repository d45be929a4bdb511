import { errorString, hipError_t, hiprtcResult } from "./api/errors.ts";

export type HipErrorName = Exclude<
  keyof typeof hipError_t | keyof typeof hiprtcResult,
  "hipSuccess" | "HIPRTC_SUCCESS"
>;

export interface HipErrorDetails {
  /** The function that failed. A backend may leave it out: `gpu.hip` fills it in. */
  readonly call?: string;
  /** What was wrong, with the numbers: a phrase with no full stop. */
  readonly detail?: string;
  /** What to do about it: a sentence. */
  readonly hint?: string;
  /** Outputs that C writes in spite of the failure, by parameter name. */
  readonly outputs?: Readonly<Record<string, unknown>>;
  readonly cause?: unknown;
}

/** A failed HIP or hiprtc call. */
export class HipError extends Error {
  override readonly name: HipErrorName;
  /** The `hipError_t`, or the `hiprtcResult` if the name starts with `HIPRTC`. */
  readonly code: number;
  readonly call: string | undefined;
  readonly #details: HipErrorDetails;

  constructor(name: HipErrorName, details: HipErrorDetails = {}) {
    super(describe(name, details), "cause" in details ? { cause: details.cause } : undefined);
    this.name = name;
    this.code = codeOf(name);
    this.call = details.call;
    this.#details = details;
  }

  /** The error for a status that a vendor's library returned. */
  static fromCode(code: number, details?: HipErrorDetails): HipError {
    return new HipError((hipError_t[code] ?? "hipErrorUnknown") as HipErrorName, details);
  }

  get detail(): string | undefined {
    return this.#details.detail;
  }

  get hint(): string | undefined {
    return this.#details.hint;
  }

  get outputs(): Readonly<Record<string, unknown>> | undefined {
    return this.#details.outputs;
  }

  /** This error as a failure of `call`. It makes a copy, since one kernel fault can fail many calls. */
  during(call: string): HipError {
    if (this.call === call) return this;
    const copy = new HipError(this.name, { ...this.#details, call });
    // A subclass, such as a sanitizer's report, keeps its class and its fields.
    return Object.assign(Object.setPrototypeOf(copy, Object.getPrototypeOf(this)), this, { call });
  }
}

function codeOf(name: HipErrorName): number {
  return name in hipError_t
    ? hipError_t[name as keyof typeof hipError_t]
    : hiprtcResult[name as keyof typeof hiprtcResult];
}

function describe(name: HipErrorName, { call, detail, hint }: HipErrorDetails): string {
  const problem = detail ?? (name in hipError_t ? errorString(codeOf(name)) : "the call failed");
  return `${call ? `${call}: ` : ""}${problem} (${name}).${hint ? ` ${hint}` : ""}`;
}
