/** The worker's side of `copying-worker.ts`. */
import { announce, COMMAND, COMMAND_KIND, QUEUE, queueWord, TIMESTAMP_COMMAND } from "../layout.ts";
import type { Memory } from "../memory.ts";
import type { Patch, Reply, Step } from "../messages.ts";
import { Mirror } from "../mirror.ts";
import type { Scheduler } from "./scheduler.ts";

interface HostRegion {
  readonly address: number;
  readonly mirror: Mirror;
}

export class StepRunner {
  readonly #hostRegions = new Map<number, HostRegion>();

  constructor(
    private readonly memory: Memory,
    private readonly scheduler: Scheduler,
    private readonly reply: (reply: Reply) => void,
  ) {}

  run(step: Step): void {
    const { bytes } = this.memory;
    switch (step.op) {
      case "grow":
        this.memory.growTo(step.pages);
        break;
      case "write":
        bytes.set(step.patch.bytes, step.patch.address);
        break;
      case "read":
        this.reply({ op: "read", bytes: this.#patch(step.address, step.size).bytes });
        break;
      case "mirror":
        bytes.fill(0, step.address, step.address + step.size);
        this.#hostRegions.set(step.region, { address: step.address, mirror: new Mirror(step.size) });
        break;
      case "forget":
        this.#hostRegions.delete(step.region);
        break;
      case "hostWrite": {
        const { address, mirror } = this.#hostRegions.get(step.region) as HostRegion;
        mirror.apply(bytes.subarray(address), step.changes);
        break;
      }
      case "run":
        this.#runCommand(step.slot, step.count, step.command);
    }
  }

  #runCommand(slot: number, count: number, command: number): void {
    const { memory, scheduler } = this;
    announce(memory.control, slot, count);
    while (scheduler.hasPendingQueue()) scheduler.runRound();
    for (const [region, { address, mirror }] of this.#hostRegions) {
      const changes = mirror.takeChanges(memory.bytes.subarray(address));
      if (changes) this.reply({ op: "deviceWrite", region, changes });
    }
    const patches = [this.#patch(4 * (queueWord(slot) + QUEUE.completed), 4)];
    if (memory.words[(command >>> 2) + COMMAND.kind] === COMMAND_KIND.timestamp) {
      patches.push(this.#patch(command, 4 * TIMESTAMP_COMMAND.words));
    }
    this.reply({ op: "ran", patches });
  }

  #patch(address: number, size: number): Patch {
    return { address, bytes: this.memory.bytes.slice(address, address + size) };
  }
}
