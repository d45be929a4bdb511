import { countStatements, forEachStatement, type KernelModule } from "@hipts/kernel-ir";

/** Emitting takes up to a few milliseconds a statement, and handing it to a new worker about a hundred in all. */
const LARGE_KERNEL_STATEMENTS = 150;

/** Whether emitting the kernel would hold up the event loop. A callee counts at each call, as it may be inlined. */
export function isLargeKernel({ kernels, functions }: KernelModule, kernel: number): boolean {
  let statements = 0;
  const add = (index: number, callers: readonly number[]): void => {
    if (statements >= LARGE_KERNEL_STATEMENTS || callers.includes(index)) return;
    const { body } = functions[index];
    statements += 1 + countStatements(body);
    forEachStatement(body, (statement) => {
      if (statement.op === "call") add(statement.callee, [...callers, index]);
    });
  };
  add(kernels[kernel].function, []);
  return statements >= LARGE_KERNEL_STATEMENTS;
}
