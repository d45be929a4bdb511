/** The entry of the program's thread. The build inlines its bundle as a string. */
import { parentPort } from "@hipts/threads";
import type { Message, Setup } from "../protocol.ts";
import { Process } from "./process.ts";

// Deep enough to get past the library's frames to the user's.
Error.stackTraceLimit = 32;

const port = parentPort();
const post = (message: Message): void => port.postMessage(message);

port.onmessage = ({ data }: MessageEvent<Setup>): void => post(new Process(data, () => post(null)).run());
