import type { Context } from "../context.ts";
import { checkFlags } from "../errors.ts";
import { batchOperations, waitOperation, writeOperation } from "../memory/values.ts";
import type { Functions } from "./functions.ts";

export function streamValueFunctions(context: Context): Functions {
  return {
    hipStreamWaitValue32: (stream, pointer, value, flags, mask) =>
      context.stream(stream).submit(waitOperation(context, 4, pointer, BigInt(value), flags, BigInt(mask))),
    hipStreamWaitValue64: (stream, pointer, value, flags, mask) =>
      context.stream(stream).submit(waitOperation(context, 8, pointer, value, flags, mask)),
    hipStreamWriteValue32: (stream, pointer, value) =>
      context.stream(stream).submit(writeOperation(context, 4, pointer, BigInt(value))),
    hipStreamWriteValue64: (stream, pointer, value) =>
      context.stream(stream).submit(writeOperation(context, 8, pointer, value)),
    hipStreamBatchMemOp(handle, _count, entries, flags) {
      checkFlags(flags, 0);
      const stream = context.stream(handle);
      for (const operation of batchOperations(context, entries)) stream.submit(operation);
    },
  };
}
