/** Reports go through shared memory, so that the main thread has them as soon as it sees a command finish. */
import { CONTROL, REPORT_BYTES, REPORTS } from "../layout.ts";
import type { Memory } from "../memory.ts";
import type { Report } from "../messages.ts";

const encoder = new TextEncoder();

export function ringDoorbell({ control }: Memory, port: MessagePort): void {
  if (Atomics.exchange(control, CONTROL.doorbell, 1) === 0) port.postMessage(0);
}

/** Waits while the ring is full, which keeps a kernel that prints for ever from using up memory. */
export function writeReport({ control, bytes }: Memory, report: Report, wakeMainThread: () => void): void {
  let rest = encoder.encode(`${JSON.stringify(report)}\n`);
  while (Atomics.exchange(control, CONTROL.reportLock, 1) !== 0) Atomics.wait(control, CONTROL.reportLock, 1);
  let written = Atomics.load(control, CONTROL.reportsWritten);
  while (rest.length > 0) {
    const read = Atomics.load(control, CONTROL.reportsRead);
    const offset = written & (REPORT_BYTES - 1);
    const size = Math.min(rest.length, REPORT_BYTES - offset, REPORT_BYTES - ((written - read) | 0));
    if (size === 0) {
      wakeMainThread();
      Atomics.wait(control, CONTROL.reportsRead, read);
      continue;
    }
    bytes.set(rest.subarray(0, size), REPORTS + offset);
    rest = rest.subarray(size);
    written = (written + size) | 0;
    Atomics.store(control, CONTROL.reportsWritten, written);
  }
  Atomics.store(control, CONTROL.reportLock, 0);
  Atomics.notify(control, CONTROL.reportLock, 1);
}
