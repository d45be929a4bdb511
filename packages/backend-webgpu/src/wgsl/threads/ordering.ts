/** What barriers and fences must do for memory. */
import { type Body, forEachStatement, type IrFunction, rewriteBody, type Statement } from "@hipts/kernel-ir";
import { intrinsic } from "../intrinsics.ts";
import type { MemoryPlan } from "../memory/plan.ts";

/** Whether the function lets other threads see its writes by some other way than a barrier. */
export function ordersMemory({ body }: IrFunction): boolean {
  let found = false;
  forEachStatement(body, (statement) => {
    found ||=
      statement.op === "fence" ||
      ("access" in statement && (statement.access.atomic?.order ?? "relaxed") !== "relaxed");
  });
  return found;
}

/** A barrier covers buffers only if a writable one can be touched before it. */
export function barrierFor(kernel: IrFunction, memory: MemoryPlan): string {
  let touched = false;
  let coversBuffers = false;
  const visit = (statement: Statement): void => {
    touched ||=
      statement.op === "call" ||
      memory.arraysOf(statement).some((array) => array.outlivesLaunch && array.writable);
    coversBuffers ||= touched && statement.op === "barrier";
  };
  forEachStatement(kernel.body, (statement) => {
    visit(statement);
    // The end of one round comes before the start of the next.
    if (statement.op === "loop" && holdsBarrier(statement.body)) forEachStatement(statement.body, visit);
  });
  return coversBuffers ? "storageBarrier();\nworkgroupBarrier();" : "workgroupBarrier();";
}

function holdsBarrier(body: Body): boolean {
  let found = false;
  forEachStatement(body, ({ op }) => {
    found ||= op === "barrier";
  });
  return found;
}

/** Replaces fences, and barriers too unless they are to become stops. */
export function lowerOrdering(source: IrFunction, barrier: string | undefined): IrFunction {
  const body = rewriteBody(source.body, (statement) => {
    if (statement.op === "fence") return intrinsic(() => "await_writes();", [], [], statement.at);
    return statement.op === "barrier" && barrier ? intrinsic(() => barrier, [], [], statement.at) : statement;
  });
  return { ...source, body };
}
