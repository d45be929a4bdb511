/**
 * A worker with nothing to do first spins, because waking it would cost more than a short launch. Then it dozes,
 * looking up now and then for a launch that was expected to be short and is not. In the end it sleeps until woken.
 */
import { CONTROL } from "../layout.ts";
import type { Memory } from "../memory.ts";
import { Patience } from "../patience.ts";
import type { Scheduler } from "./scheduler.ts";

const SPIN_MILLISECONDS = 0.2;
const DOZE_MILLISECONDS = 2;
const DOZES = 25;

const patience = new Patience(SPIN_MILLISECONDS);

export function serve(scheduler: Scheduler, memory: Memory, workerLimit: number): never {
  // The control words never move, so this view outlives growth.
  const { control } = memory;
  let quietDozes = 0;
  let hasWorked = false;
  Atomics.add(control, CONTROL.awake, 1);
  for (;;) {
    const signal = Atomics.load(control, CONTROL.signal);
    if (scheduler.runRound()) {
      hasWorked = true;
      quietDozes = 0;
      continue;
    }
    if (hasWorked && spin(control, signal, workerLimit)) continue;
    const isDormant = quietDozes >= DOZES && !scheduler.hasPendingQueue();
    Atomics.sub(control, CONTROL.awake, 1);
    if (isDormant) Atomics.add(control, CONTROL.dormant, 1);
    Atomics.wait(control, CONTROL.signal, signal, isDormant ? undefined : DOZE_MILLISECONDS);
    if (isDormant) Atomics.sub(control, CONTROL.dormant, 1);
    Atomics.add(control, CONTROL.awake, 1);
    hasWorked = false;
    quietDozes = Atomics.load(control, CONTROL.signal) === signal ? quietDozes + 1 : 0;
  }
}

/** Returns whether the signal changed. One core is left to the main thread. */
function spin(control: Int32Array, signal: number, workerLimit: number): boolean {
  if (Atomics.add(control, CONTROL.spinning, 1) < workerLimit - 1) {
    const until = performance.now() + patience.milliseconds;
    for (let round = 1; Atomics.load(control, CONTROL.signal) === signal; round++) {
      if (round % 64 === 0 && performance.now() > until) break;
    }
    patience.record(Atomics.load(control, CONTROL.signal) !== signal);
  }
  Atomics.sub(control, CONTROL.spinning, 1);
  return Atomics.load(control, CONTROL.signal) !== signal;
}
