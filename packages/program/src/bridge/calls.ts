/** Serves each function of the API table from its description alone. */
import { type ApiFunction, type Connection, HipError, hipError_t } from "@hipts/core";
import type { ProgramHost } from "@hipts/runtime";
import type { AccessMap } from "../access-map.ts";
import type { Failures } from "../failures.ts";
import { STATE, WORD } from "../protocol.ts";
import type { Handler, Server } from "../server.ts";
import type { Answer, Tasks } from "../tasks.ts";
import { returnsStruct, wordOffsets } from "./abi.ts";
import { Frame, inputReader, type Words } from "./inputs.ts";
import { outputCheck, outputWriter } from "./outputs.ts";
import type { Pointers } from "./pointers.ts";

export interface Bridge {
  readonly connection: Connection;
  readonly host: ProgramHost;
  readonly server: Server;
  readonly tasks: Tasks;
  readonly pointers: Pointers;
  readonly failures: Failures;
  readonly accessMap: AccessMap;
  /** For a failure of the runner itself. */
  fail(error: unknown): void;
}

const SUCCESS: Answer = { state: STATE.returned, value: hipError_t.hipSuccess };

/** Asking once is not waiting. A callback may itself be waiting for the program to move on. */
const QUERIES_BEFORE_CALLBACKS = 16;

/** The two ways in which a call ends. */
interface Conclusions {
  succeed(words: Words, result: unknown): Answer;
  fail(words: Words, error: unknown): Answer;
}

function allocatedAddress(result: unknown): number {
  if (typeof result === "number") return result;
  const { ptr, dptr } = (result ?? {}) as { ptr?: number; dptr?: number };
  return ptr ?? dptr ?? 0;
}

function conclusions(frame: Frame, { connection, pointers, failures, accessMap }: Bridge): Conclusions {
  const { described } = frame;
  const { name, outputs, returns } = described;
  const writers = outputs.map((output) => outputWriter(frame, output));
  const allocates =
    /alloc|AddressReserve|SymbolAddress|GetGlobal/i.test(name) && described.parameters[0].direction === "out";
  const readsLastError = name.endsWith("LastError");

  const writeOutputs = (words: Words, values: Readonly<Record<string, unknown>>): void => {
    for (const [index, { name }] of outputs.entries()) {
      if (values[name] !== undefined) writers[index](words, values[name]);
    }
  };

  const returned = (words: Words, result: unknown): number => {
    if (readsLastError) failures.learn(result as number);
    if (returns?.kind === "string") return pointers.encodePointer(returns, result, {});
    if (returns && returnsStruct(described)) pointers.write(returns, result, words[0] >>> 0);
    return result as number;
  };

  return {
    succeed(words, result) {
      pointers.memory.refresh();
      if (returns) return { state: STATE.returned, value: returned(words, result) };
      if (outputs.length === 1) writers[0](words, result);
      else if (outputs.length > 1) writeOutputs(words, result as Record<string, unknown>);
      if (allocates) accessMap.update(allocatedAddress(result));
      return SUCCESS;
    },
    fail(words, thrown) {
      const cause =
        thrown instanceof RangeError
          ? new HipError("hipErrorInvalidValue", { detail: "a pointer leads outside the program's memory" })
          : thrown;
      const error = connection.errors.record(name, cause);
      if (!(error instanceof HipError)) throw error;
      if (error.outputs) writeOutputs(words, error.outputs);
      if (returns) return { state: STATE.returned, value: returns.kind === "scalar" ? -1 : 0 };
      if (error.code === hipError_t.hipErrorNotReady) return { state: STATE.returned, value: error.code };
      failures.add(error);
      return { state: STATE.failed, value: error.code };
    },
  };
}

export function apiHandler(described: ApiFunction, bridge: Bridge): Handler {
  const { connection, host, server, tasks } = bridge;
  const { name, inputs, outputs, blocking } = described;
  const offsets = wordOffsets(described);
  const wordCount = (offsets.at(-1) ?? 0) + 2;
  const frame = new Frame(described, offsets, bridge.pointers);
  const readers = inputs.map((input) => inputReader(frame, input));
  const checks = outputs.map((output) => outputCheck(frame, output));
  const { succeed, fail } = conclusions(frame, bridge);
  const implementation = connection.hip[name as "hipInit"] as (...values: unknown[]) => unknown;
  const isQuery = name.endsWith("Query");
  let unreadyQueries = 0;

  const begin = (words: Words): unknown => {
    if (blocking && tasks.isRunning) {
      throw new HipError("hipErrorNotSupported", {
        detail: "a host callback may not make a call that waits",
      });
    }
    for (const check of checks) check(words);
    return implementation(...readers.map((read) => read(words)));
  };

  const answerLater = (words: Words, pending: Promise<unknown>): void => {
    const answer = tasks.serveUntilAnswered(true);
    pending
      .then((result) => succeed(words, result))
      .catch((error) => fail(words, error))
      .then(answer, bridge.fail);
  };

  /** A program that has seen its kernel finish expects the kernel's output before its own next line. */
  const answerQuery = (answer: Answer): void => {
    unreadyQueries = answer.value === hipError_t.hipErrorNotReady ? unreadyQueries + 1 : 0;
    const later = tasks.serveUntilAnswered(unreadyQueries > QUERIES_BEFORE_CALLBACKS);
    // The runtime moves its streams on in promise callbacks.
    queueMicrotask(() => later(answer));
  };

  return () => {
    const words: number[] = [];
    for (let index = 0; index < wordCount; index++) words.push(server.words[WORD.arguments + index]);
    let answer: Answer;
    try {
      const result = begin(words);
      // A copy to ordinary host memory has finished when it returns, even an asynchronous one.
      const copy = host.finishHostCopy();
      if (blocking) return answerLater(words, result as Promise<unknown>);
      if (copy)
        return answerLater(
          words,
          copy.then(() => result),
        );
      answer = succeed(words, result);
    } catch (error) {
      answer = fail(words, error);
    }
    if (isQuery) answerQuery(answer);
    else server.reply(answer.state, answer.value);
  };
}
