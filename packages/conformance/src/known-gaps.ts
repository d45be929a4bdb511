/** Cases that a backend is known to fail. If one passes, or fails in another way, the run fails. */
export interface KnownGap {
  readonly backend: string;
  /** Narrows the gap to devices with this in their name. */
  readonly device?: string;
  /** An id, or a start of one, as for `--filter`. */
  readonly cases: string;
  /** Text in the failure's message, such as `hipErrorNotSupported`. */
  readonly fails: string;
  readonly why: string;
}

export const KNOWN_GAPS: readonly KnownGap[] = [];
