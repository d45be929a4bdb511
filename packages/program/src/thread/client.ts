/** The program's end of the mailbox. */
import type { ProgramMemory } from "../memory.ts";
import {
  type BridgedFunction,
  SERVICES,
  type Service,
  SLOT_COUNT,
  SPIN_MILLISECONDS,
  STATE,
  slotOf,
  WORD,
} from "../protocol.ts";

export interface ClientHost {
  wakeServer(): void;
  runCallback(index: number, first: number, second: number, third: number): void;
  print(address: number, length: number): void;
  /** Whether the caller of the import that is running drops its result. */
  dropsResult(): boolean;
}

/** Reading a flag once is not waiting for it. A callback may itself be waiting for the program to move on. */
const POLLS_BEFORE_TASKS = 256;

export class Client {
  readonly #floats: Float32Array;
  readonly bytes: Uint8Array;
  #polls = 0;
  #posted = 0;
  /** Launches posted since the last call, whose slots may still be in use. */
  #unanswered = 0;

  constructor(
    readonly words: Int32Array,
    private readonly memory: ProgramMemory,
    private readonly spins: boolean,
    private readonly host: ClientHost,
  ) {
    this.bytes = new Uint8Array(words.buffer);
    this.#floats = new Float32Array(words.buffer);
  }

  service(name: Service, ...values: number[]): number {
    this.words.set(values, WORD.arguments);
    return this.#call(SERVICES.indexOf(name));
  }

  /** For a service that leaves a list in the mailbox and returns its length, or -1 for none. */
  serviceForList(name: Service, value: number): Int32Array | null {
    const length = this.service(name, value);
    return length < 0 ? null : this.words.slice(WORD.arguments, WORD.arguments + length);
  }

  /** Where to write the next launch, before `post`. */
  nextSlot(): number {
    if (this.#unanswered === SLOT_COUNT) this.service("catchUp");
    return slotOf(this.#posted);
  }

  post(): void {
    this.#unanswered++;
    this.#posted = (this.#posted + 1) | 0;
    this.#announce(WORD.posted, this.#posted);
  }

  /** The import for one of the API table's functions. */
  bridge({ index, parameters }: BridgedFunction): (...values: (number | bigint)[]) => number {
    const { words } = this;
    return (...values) => {
      let word: number = WORD.arguments;
      for (let position = 0; position < values.length; position++) {
        const value = values[position];
        if (typeof value === "bigint") {
          words[word++] = Number(BigInt.asIntN(32, value));
          words[word++] = Number(value >> 32n);
        } else if (parameters[position] === "f32") this.#floats[word++] = value;
        else words[word++] = value;
      }
      const result = this.#call(index);
      if (words[WORD.state] === STATE.failed && this.host.dropsResult()) this.service("ignoredFailure");
      return result;
    };
  }

  /** The program is looking at something that a callback could change. */
  poll(): void {
    if (Atomics.load(this.words, WORD.tasks) === 0 || ++this.#polls % POLLS_BEFORE_TASKS !== 0) return;
    this.service("serveTasks");
  }

  sleep(milliseconds: number): void {
    const end = performance.now() + milliseconds;
    for (let left = milliseconds; left > 0; left = end - performance.now()) {
      if (Atomics.wait(this.words, WORD.tasks, 0, left) !== "timed-out") this.service("serveTasks");
    }
  }

  #call(index: number): number {
    const { words, host } = this;
    for (let state = this.#exchange(index); ; state = this.#exchange(SERVICES.indexOf("resume"))) {
      const value = words[WORD.value];
      if (state < STATE.callback) return value;
      const [first, second, third] = words.subarray(WORD.arguments);
      if (state === STATE.print) host.print(first, value);
      else host.runCallback(value, first, second, third);
    }
  }

  #exchange(index: number): number {
    const { words, memory } = this;
    words[WORD.value] = index;
    this.#unanswered = 0;
    this.#announce(WORD.state, STATE.called);
    if (!this.spins || !this.#spin()) {
      Atomics.store(words, WORD.programAsleep, 1);
      while (Atomics.wait(words, WORD.state, STATE.called) !== "not-equal");
      Atomics.store(words, WORD.programAsleep, 0);
    }
    if (words[WORD.pages] > memory.pages) {
      // A busy thread hears of growth late, unless it asks.
      memory.wasm.grow(0);
      memory.refresh();
    }
    return words[WORD.state];
  }

  #announce(word: number, value: number): void {
    const { words } = this;
    Atomics.store(words, word, value);
    if (Atomics.load(words, WORD.serverAsleep) && Atomics.exchange(words, WORD.serverAsleep, 0)) {
      this.host.wakeServer();
    }
  }

  #spin(): boolean {
    let end = 0;
    for (let round = 1; Atomics.load(this.words, WORD.state) === STATE.called; round++) {
      if (round % 512 !== 0) continue;
      end ||= performance.now() + SPIN_MILLISECONDS;
      if (performance.now() > end) return false;
    }
    return true;
  }
}
