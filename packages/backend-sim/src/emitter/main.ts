/** The entry of the worker that emits large kernels. It is bundled alone. */
import { decodeCodeObject, type KernelModule, UnsupportedError } from "@hipts/kernel-ir";
import { parentPort } from "@hipts/threads";
import { emitKernel } from "../wasm/index.ts";
import type { EmitReply, EmitRequest } from "./messages.ts";

const port = parentPort();
let module: KernelModule;

function emit({ code, kernel, variant }: EmitRequest): EmitReply {
  try {
    if (code) ({ module } = decodeCodeObject(code));
    return emitKernel(module, kernel, variant);
  } catch (error) {
    if (error instanceof UnsupportedError) return { message: error.message, where: error.where };
    return { message: String(error) };
  }
}

port.onmessage = ({ data }: MessageEvent<EmitRequest>): void => port.postMessage(emit(data));
