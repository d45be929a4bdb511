/** The runtime's end of the mailbox. */
import type { ProgramMemory } from "./memory.ts";
import { POSTED_LAUNCH, SLOT_COUNT, SPIN_MILLISECONDS, STATE, slotOf, WORD } from "./protocol.ts";

/** Serves the call whose arguments are in the mailbox. It answers with `Server.reply`, now or later. */
export type Handler = () => void;

/** The runtime's own timers and messages get a turn this often, however busy the program keeps it. */
const TURN_MILLISECONDS = 2;
/** Taken now, so that a test's fake timers do not stall a program. */
const { setImmediate, setTimeout } = globalThis;

export class Server {
  readonly words = new Int32Array(new SharedArrayBuffer(4 * (WORD.slots + SLOT_COUNT * POSTED_LAUNCH.words)));
  /** A call has been taken, and not answered. */
  #isBusy = false;
  #isServing = false;
  #isStopped = false;
  #turnEnd = 0;
  #launchesServed = 0;

  constructor(
    private readonly memory: ProgramMemory,
    private readonly spins: boolean,
    private readonly handlerAt: (index: number) => Handler,
    private readonly serveLaunch: (slot: number) => void,
    private readonly fail: (error: unknown) => void,
  ) {
    this.words[WORD.serverAsleep] = 1;
  }

  /** The event loop has had its turn. */
  readonly wake = (): void => {
    this.#turnEnd = performance.now() + TURN_MILLISECONDS;
    this.#serve();
  };

  reply(state: number, value: number): void {
    const { words, memory } = this;
    memory.refresh();
    words[WORD.value] = value;
    words[WORD.pages] = memory.pages;
    Atomics.store(words, WORD.state, state);
    if (Atomics.load(words, WORD.programAsleep)) Atomics.notify(words, WORD.state);
    this.#isBusy = false;
    if (!this.#isServing) queueMicrotask(this.#serve);
  }

  stop(): void {
    this.#isStopped = true;
  }

  readonly #serve = (): void => {
    this.#isServing = true;
    try {
      for (let calls = 0; !this.#isBusy && !this.#isStopped; calls++) {
        if (calls % 64 === 0 && performance.now() > this.#turnEnd)
          return void (setImmediate ?? setTimeout)(this.wake);
        if (!this.#awaitCall()) return;
        if (this.#hasLaunch()) {
          this.serveLaunch(slotOf(this.#launchesServed));
          this.#launchesServed = (this.#launchesServed + 1) | 0;
          continue;
        }
        this.#isBusy = true;
        this.handlerAt(this.words[WORD.value])();
      }
    } catch (error) {
      this.fail(error);
    } finally {
      this.#isServing = false;
    }
  };

  #hasLaunch(): boolean {
    return Atomics.load(this.words, WORD.posted) !== this.#launchesServed;
  }

  #hasWork(): boolean {
    return Atomics.load(this.words, WORD.state) === STATE.called || this.#hasLaunch();
  }

  /** Returns false if none came. The next one will then send a message. */
  #awaitCall(): boolean {
    const { words } = this;
    let end = 0;
    for (let round = 1; this.spins; round++) {
      if (this.#hasWork()) return true;
      if (round % 512 !== 0) continue;
      end ||= performance.now() + SPIN_MILLISECONDS;
      if (performance.now() > end) break;
    }
    Atomics.store(words, WORD.serverAsleep, 1);
    return this.#hasWork() && Atomics.exchange(words, WORD.serverAsleep, 0) === 1;
  }
}
