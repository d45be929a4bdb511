import type { LocationId, Trap } from "@hipts/kernel-ir";
import { FAULTS, type FaultKind } from "../kernel-abi.ts";
import type { Operand } from "./assembler/function.ts";
import type { Value } from "./assembler/nodes.ts";
import type { Gang } from "./gang.ts";

export interface Fault {
  readonly kind: FaultKind;
  readonly at: LocationId | Value;
  /** The first active lane, if none is given. */
  readonly lane?: Value;
  readonly address?: Value;
  readonly bytes?: number;
  readonly origin?: Value;
}

export function emitFault(
  gang: Gang,
  { kind, at, lane = firstLane(gang), address, bytes, origin }: Fault,
): void {
  const { fn, context, program } = gang;
  const details: Operand[] = [address ?? 0, bytes ?? 0, origin ?? 0];
  fn.call(
    program.module.imports.fault,
    FAULTS.indexOf(kind),
    at,
    fn.op("i32.add", context.thread, lane),
    ...details,
  );
  fn.unreachable();
}

export function emitTrap(gang: Gang, { reason, args, at }: Trap): void {
  const { fn, context, program } = gang;
  fn.cold(() => {
    if (reason !== "assert") {
      emitFault(gang, { kind: reason, at });
      return;
    }
    const lane = firstLane(gang);
    const details = args.map((arg) => gang.laneReader(0, arg)(lane));
    const words = details.map((detail) => (detail.type === "i64" ? fn.op("i32.wrap_i64", detail) : detail));
    fn.call(program.module.imports.assertFail, at, fn.op("i32.add", context.thread, lane), ...words);
    fn.unreachable();
  });
}

export function firstLane({ fn, mask }: Gang): Value {
  return fn.op("i32.wrap_i64", fn.op("i64.ctz", mask.bits));
}
