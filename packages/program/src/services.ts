/** The calls that are not HIP's API: registration, memory for the heap, and the runner's own. */
import { HipError } from "@hipts/core";
import type { Bridge } from "./bridge/calls.ts";
import { describeParameters } from "./bridge/posted-launches.ts";
import { type Service, STATE, WORD } from "./protocol.ts";
import type { Handler } from "./server.ts";

export type Output = (descriptor: 1 | 2, bytes: Uint8Array) => void;

/** Where the address of the binary is in the wrapper that Clang registers. */
const BINARY_FIELD = 8;

export function serviceHandlers(
  bridge: Bridge,
  codeObjects: readonly (Uint8Array | null)[],
  output: Output | undefined,
): Record<Service, Handler> {
  const { host, server, tasks, pointers, failures, accessMap } = bridge;
  const { memory } = pointers;

  const immediate =
    (serve: (...values: number[]) => unknown): Handler =>
    () => {
      const values = new Uint32Array(server.words.buffer, 4 * WORD.arguments, serve.length);
      server.reply(STATE.returned, Number(serve(...values) ?? 0));
    };

  const afterTasks = (pending: Promise<unknown>): void => {
    const answer = tasks.serveUntilAnswered(true);
    pending.then(() => answer({ state: STATE.returned, value: 0 }), bridge.fail);
  };

  const finish = async (): Promise<void> => {
    const fault = await host.unreportedFault();
    if (!fault) return;
    failures.add(fault);
    failures.ignoreLatest();
  };

  return {
    resume: () => tasks.resume(),
    serveTasks: () => afterTasks(Promise.resolve()),
    finish: () => afterTasks(finish()),
    ignoredFailure: immediate(() => failures.ignoreLatest()),
    lendMemory: immediate((bytes) => {
      const address = host.lendMemory(bytes);
      if (address !== 0) accessMap.allow(address, bytes);
      return address;
    }),
    write: immediate(
      (descriptor, address, length) =>
        void output?.(descriptor as 1 | 2, memory.bytes.slice(address, address + length)),
    ),
    parameterLayout: immediate((kernel) => describeParameters(bridge, kernel)),
    catchUp: immediate(() => {}),
    functionTable: immediate((first) => {
      pointers.firstFunction = first;
    }),
    __hipRegisterFatBinary: immediate((wrapper) => {
      const code = codeObjects[Number.parseInt(memory.string(memory.word(wrapper + BINARY_FIELD)), 10)];
      if (!code) throw new HipError("hipErrorInvalidImage", { detail: "the program lacks its kernels" });
      return host.registerModule(code);
    }),
    __hipRegisterFunction: immediate((module, kernel, symbol) =>
      host.registerFunction(module, kernel, memory.string(symbol)),
    ),
    __hipRegisterVar: immediate((module, variable, symbol) =>
      host.registerVariable(module, variable, memory.string(symbol)),
    ),
    // Host code reaches a managed variable through a pointer, and names it to HIP by the pointer's value.
    __hipRegisterManagedVar: immediate((module, pointer, _initialValue, symbol) => {
      const address = host.registerVariable(module, pointer, memory.string(symbol));
      accessMap.update(address);
      memory.setWord(pointer, address);
    }),
  };
}
