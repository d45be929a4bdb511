/**
 * What only the program's thread can do: print kernel output, and run host callbacks. The C library is not
 * thread-safe, so both wait until the program does.
 */
import type { ProgramMemory } from "./memory.ts";
import { STATE, WORD } from "./protocol.ts";
import type { Server } from "./server.ts";

interface Callback {
  readonly index: number;
  readonly values: readonly number[];
  readonly done: () => void;
}

export interface Answer {
  readonly state: number;
  readonly value: number;
}

/** A call that the program is waiting in. */
interface Wait {
  readonly runsCallbacks: boolean;
  answer?: Answer;
}

export const PRINT_BUFFER_BYTES = 65536;

export class Tasks {
  readonly #texts: Uint8Array[] = [];
  readonly #callbacks: Callback[] = [];
  #wait: Wait | undefined;
  /** What to do once the task under way has finished. */
  #running: (() => void) | undefined;

  constructor(
    private readonly server: Server,
    private readonly memory: ProgramMemory,
    private readonly printBuffer: number,
  ) {}

  /** Whether the program's calls come from inside a task. */
  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  print(text: string): void {
    const bytes = new TextEncoder().encode(text);
    for (let start = 0; start < bytes.length; start += PRINT_BUFFER_BYTES) {
      this.#texts.push(bytes.subarray(start, start + PRINT_BUFFER_BYTES));
    }
    this.#advance();
  }

  /** `index` is a C function pointer. */
  runCallback(index: number, values: readonly number[]): Promise<void> {
    return new Promise((done) => {
      this.#callbacks.push({ index, values, done });
      this.#advance();
    });
  }

  /** Hands out tasks until the function that it returns is called with the answer to the current call. */
  serveUntilAnswered(runsCallbacks: boolean): (answer: Answer) => void {
    if (this.isRunning) return ({ state, value }) => this.server.reply(state, value);
    const wait: Wait = { runsCallbacks };
    this.#wait = wait;
    this.#advance();
    return (answer) => {
      wait.answer = answer;
      this.#advance();
    };
  }

  resume(): void {
    this.#running?.();
    this.#running = undefined;
    this.#advance();
  }

  #advance(): void {
    const { words } = this.server;
    const next = this.#wait && !this.isRunning ? this.#takeNext(this.#wait) : undefined;
    const hasTasks = !this.isRunning && this.#texts.length + this.#callbacks.length > 0;
    if (Atomics.exchange(words, WORD.tasks, Number(hasTasks)) === 0 && hasTasks)
      Atomics.notify(words, WORD.tasks);
    if (next) this.server.reply(next.state, next.value);
  }

  #takeNext({ runsCallbacks, answer }: Wait): Answer | undefined {
    const { words } = this.server;
    const text = this.#texts.shift();
    if (text) {
      this.#running = () => {};
      this.memory.bytes.set(text, this.printBuffer);
      words[WORD.arguments] = this.printBuffer;
      return { state: STATE.print, value: text.length };
    }
    const callback = runsCallbacks && this.#callbacks.shift();
    if (callback) {
      this.#running = callback.done;
      words.set(callback.values, WORD.arguments);
      return { state: STATE.callback, value: callback.index };
    }
    if (answer) this.#wait = undefined;
    return answer;
  }
}
