/** A worker's entry. It is bundled alone, and runs under Node and in browsers. */
import { parentPort } from "@hipts/threads";
import { createWasmMemory, Memory } from "../memory.ts";
import type { Reply, Step, WorkerSetup } from "../messages.ts";
import { serve } from "./idle.ts";
import { ringDoorbell, writeReport } from "./reports.ts";
import { Scheduler } from "./scheduler.ts";
import { StepRunner } from "./steps.ts";

const port = parentPort();

port.onmessage = ({ data }: MessageEvent<WorkerSetup>): void => {
  const { index, workerLimit } = data;
  const memory = new Memory(data.memory ?? createWasmMemory(false));
  const offset = performance.timeOrigin - data.timeOrigin;
  const clock = performance;
  const basics = { memory, index, workerLimit, now: (): number => clock.now() + offset };

  if (data.memory) {
    const wakeMainThread = (): void => ringDoorbell(memory, port);
    const scheduler = new Scheduler({
      ...basics,
      wakeMainThread,
      report: (report) => writeReport(memory, report, wakeMainThread),
    });
    serve(scheduler, memory, workerLimit);
  } else {
    const reply = (message: Reply): void => port.postMessage(message);
    const scheduler = new Scheduler({
      ...basics,
      // Every command gets a reply anyway.
      wakeMainThread: () => {},
      report: (report) => reply({ op: "report", report }),
    });
    const runner = new StepRunner(memory, scheduler, reply);
    port.onmessage = ({ data: steps }: MessageEvent<readonly Step[]>): void => {
      for (const step of steps) runner.run(step);
    };
  }
};
