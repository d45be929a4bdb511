/** The program's operating system: WASI, on the real files under Node and on none in a browser. */
import { File, OpenFile, PreopenDirectory, WASI, wasi } from "@bjorn3/browser_wasi_shim";
import { isNode } from "@hipts/threads";
import type { ProgramMemory } from "../memory.ts";
import { type Setup, WORD } from "../protocol.ts";
import type { Client } from "./client.ts";
import { EXIT_CODES, Stop } from "./stop.ts";

type SystemCalls = Record<string, (...values: (number | bigint)[]) => number>;

const SUBSCRIPTION = { type: 8, clock: 16, timeout: 24, flags: 40 };
const EVENT_BYTES = 32;
const RETRY_MILLISECONDS = 1;

function nodeCalls({ args, env, memory }: Setup): SystemCalls {
  // The program's standard error is no place for Node's notice that WASI is experimental.
  process.removeAllListeners("warning");
  const { WASI: NodeWasi } = process.getBuiltinModule("node:wasi");
  const system = new NodeWasi({ version: "preview1", args: [...args], env, preopens: { "/": "/" } });
  system.initialize({ exports: { memory } });
  return system.wasiImport;
}

function browserCalls({ args, env, memory }: Setup): SystemCalls {
  const streams = [0, 1, 2].map(() => new OpenFile(new File([])));
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const system = new WASI([...args], variables, [...streams, new PreopenDirectory("/", new Map())], {
    debug: false,
  });
  system.initialize({ exports: { memory } });
  return system.wasiImport as SystemCalls;
}

/** WebAssembly hands over addresses above 2 GiB as negative numbers. */
function withUnsignedArguments(calls: SystemCalls): SystemCalls {
  return Object.fromEntries(
    Object.entries(calls).map(([name, call]) => [
      name,
      (...values) => call(...values.map((value) => (typeof value === "number" ? value >>> 0 : value))),
    ]),
  );
}

export function systemCalls(setup: Setup, memory: ProgramMemory, client: Client): SystemCalls {
  const calls = isNode ? nodeCalls(setup) : browserCalls(setup);

  /** Node puts pipes and terminals into non-blocking mode, which C programs do not expect. */
  const blocking = (call: () => number): number => {
    for (;;) {
      const status = call();
      if (status === wasi.ERRNO_PIPE) throw new Stop({ exitCode: EXIT_CODES.brokenPipe });
      if (status !== wasi.ERRNO_AGAIN) return status;
      Atomics.wait(setup.mailbox, WORD.idle, 0, RETRY_MILLISECONDS);
    }
  };

  const capture = (descriptor: number, pieces: number, count: number, written: number): number => {
    let total = 0;
    for (let piece = pieces; piece < pieces + 8 * count; piece += 8) {
      client.service("write", descriptor, memory.word(piece), memory.word(piece + 4));
      total += memory.word(piece + 4);
    }
    memory.setWord(written, total);
    return wasi.ERRNO_SUCCESS;
  };

  /** Host callbacks run meanwhile. */
  const sleep = (subscription: number, event: number, eventCount: number): number => {
    const { view, bytes } = memory;
    let nanoseconds = view.getBigUint64(subscription + SUBSCRIPTION.timeout, true);
    if (bytes[subscription + SUBSCRIPTION.flags] & wasi.SUBCLOCKFLAGS_SUBSCRIPTION_CLOCK_ABSTIME) {
      calls.clock_time_get(memory.word(subscription + SUBSCRIPTION.clock), 0n, event);
      nanoseconds -= view.getBigUint64(event, true);
    }
    client.sleep(Number(nanoseconds) / 1e6);
    bytes.fill(0, event, event + EVENT_BYTES).copyWithin(event, subscription, subscription + 8);
    memory.setWord(eventCount, 1);
    return wasi.ERRNO_SUCCESS;
  };

  const overrides: Record<string, (...values: number[]) => number> = {
    fd_read: (...values) => blocking(() => calls.fd_read(...values)),
    fd_write: (descriptor, pieces, count, written) =>
      setup.capturesOutput && descriptor <= 2
        ? capture(descriptor, pieces, count, written)
        : blocking(() => calls.fd_write(descriptor, pieces, count, written)),
    poll_oneoff: (subscriptions, events, count, eventCount) =>
      count === 1 && memory.bytes[subscriptions + SUBSCRIPTION.type] === wasi.EVENTTYPE_CLOCK
        ? sleep(subscriptions, events, eventCount)
        : calls.poll_oneoff(subscriptions, events, count, eventCount),
    clock_time_get(...values) {
      client.poll();
      return calls.clock_time_get(...values);
    },
    proc_exit(status) {
      throw new Stop({ exitCode: status & 0xff });
    },
  };
  return withUnsignedArguments({ ...calls, ...(overrides as SystemCalls) });
}
