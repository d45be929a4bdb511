/** The runtime's side of the `<<<>>>` launches that the program posts without waiting. */
import { HipError } from "@hipts/core";
import { POSTED_LAUNCH, WORD } from "../protocol.ts";
import type { Bridge } from "./calls.ts";

const ARGUMENT_BYTES = 4 * (POSTED_LAUNCH.words - POSTED_LAUNCH.arguments);
const MAX_PARAMETERS = WORD.serverAsleep - WORD.arguments;

/** Puts the place of each parameter into the mailbox. Returns their number, or -1 if the launch must be a call. */
export function describeParameters({ connection, server }: Bridge, kernel: number): number {
  const signature = connection.backend.kernelSignature(kernel);
  if (!signature || signature.argumentBytes > ARGUMENT_BYTES) return -1;
  const { parameters } = signature;
  if (parameters.length > MAX_PARAMETERS) return -1;
  server.words.set(
    parameters.map(({ offset, type }) => (offset << 16) | type.size),
    WORD.arguments,
  );
  return parameters.length;
}

export function serveLaunch({ connection, server, failures }: Bridge, slot: number): void {
  const word = (field: number): number => server.words[slot + field] >>> 0;
  const dimensions = (field: number): { x: number; y: number; z: number } => ({
    x: word(field),
    y: word(field + 1),
    z: word(field + 2),
  });
  const kernel = word(POSTED_LAUNCH.kernel);
  const args = new Uint8Array(connection.backend.kernelSignature(kernel)?.argumentBytes ?? 0);
  for (let index = 0; index < args.length; index++) {
    args[index] = word(POSTED_LAUNCH.arguments + (index >> 2)) >>> (8 * (index & 3));
  }
  try {
    const [grid, block] = [dimensions(POSTED_LAUNCH.grid), dimensions(POSTED_LAUNCH.block)];
    connection.hip.hipLaunchKernel(
      kernel,
      grid,
      block,
      args,
      word(POSTED_LAUNCH.sharedBytes),
      word(POSTED_LAUNCH.stream),
    );
  } catch (error) {
    if (!(error instanceof HipError)) throw error;
    failures.add(error);
    failures.ignoreLatest();
  }
}
