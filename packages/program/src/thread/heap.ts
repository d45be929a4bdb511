const LEAST_LOAN_BYTES = 16 * 2 ** 20;
const FAILURE = -1;

/** `sbrk`, over memory that the runtime lends, since only the runtime may grow it. */
export function createSbrk(lend: (bytes: number) => number): (increment: number) => number {
  let next = 0;
  let end = 0;
  let hasRefused = false;
  return (increment) => {
    if (increment < 0) return FAILURE;
    // Loans are not adjacent. After one refusal, dlmalloc stops assuming that they are, and asks again.
    if (increment > 0 && !hasRefused) {
      hasRefused = true;
      return FAILURE;
    }
    if (next + increment > end) {
      const bytes = Math.max(increment, LEAST_LOAN_BYTES);
      const loan = lend(bytes) >>> 0;
      if (loan === 0) return FAILURE;
      [next, end] = [loan, loan + bytes];
    }
    next += increment;
    return next - increment;
  };
}
