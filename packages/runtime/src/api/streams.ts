import {
  hipError_t,
  type hipHostFn_t,
  hipLaunchAttributeID,
  hipStreamLegacy,
  hipStreamNonBlocking,
  hipStreamPerThread,
  hipSynchronizationPolicy,
} from "@hipts/core";
import type { Context } from "../context.ts";
import { checkEnum, checkFlags, fail, invalidValue, paddedList } from "../errors.ts";
import { allDone } from "../streams/marker.ts";
import { Stream } from "../streams/stream.ts";
import type { Functions } from "./functions.ts";

const LEAST_PRIORITY = 1;
const GREATEST_PRIORITY = -1;

export function destroyStream(context: Context, stream: Stream): void {
  context.streams.delete(stream);
  stream.destroy();
}

export function streamFunctions(context: Context): Functions {
  const { multiprocessors } = context.info;
  const fullMask = Array.from({ length: Math.ceil(multiprocessors / 32) }, (_, word) => {
    return 2 ** Math.min(32, multiprocessors - word * 32) - 1;
  });
  const computeUnitMasks = new WeakMap<Stream, number[]>();
  const syncPolicies = new WeakMap<Stream, hipSynchronizationPolicy>();

  function create(flags: number, priority = 0): Stream {
    checkFlags(flags, hipStreamNonBlocking);
    const stream = new Stream(context.scheduler, context.current.ordinal, flags ? "nonBlocking" : "blocking");
    stream.priority = Math.max(GREATEST_PRIORITY, Math.min(LEAST_PRIORITY, priority));
    context.streams.add(stream);
    return stream;
  }

  function waitedStream(handle: number): Stream {
    const stream = context.stream(handle);
    context.captures?.beforeStreamWait(stream);
    return stream;
  }

  function launchHostFunction(handle: number, callback: hipHostFn_t | null, userData: number): void {
    if (!callback) invalidValue("the function is null");
    context.stream(handle).submit({ kind: "host", callback, userData });
  }

  return {
    hipStreamCreate: () => create(0).handle,
    hipStreamCreateWithFlags: (flags) => create(flags).handle,
    hipStreamCreateWithPriority: (flags, priority) => create(flags, priority).handle,
    hipDeviceGetStreamPriorityRange: () => ({
      leastPriority: LEAST_PRIORITY,
      greatestPriority: GREATEST_PRIORITY,
    }),
    hipExtStreamCreateWithCUMask(words, mask) {
      if (words === 0) invalidValue("the mask is empty");
      const stream = create(0);
      const usable = fullMask.map((all, word) => (all & (mask[word] ?? 0)) >>> 0);
      if (usable.some(Boolean)) computeUnitMasks.set(stream, usable);
      return stream.handle;
    },
    hipExtStreamGetCUMask(handle, words) {
      if (words < fullMask.length) invalidValue(`the mask needs ${fullMask.length} words, not ${words}`);
      const mask = computeUnitMasks.get(context.stream(handle)) ?? fullMask;
      return paddedList(mask, words, 0);
    },
    hipStreamDestroy(handle) {
      if (handle === 0 || handle === hipStreamLegacy || handle === hipStreamPerThread) {
        fail("hipErrorInvalidHandle", "a default stream cannot be destroyed");
      }
      destroyStream(context, context.streams.get(handle));
    },
    hipStreamQuery(handle) {
      if (!allDone(waitedStream(handle).outstanding())) fail("hipErrorNotReady", "the stream still has work");
      context.finishWait();
    },
    hipStreamSynchronize: (handle) => context.wait(waitedStream(handle).outstanding()),
    hipStreamGetFlags(handle) {
      if (handle === 0) invalidValue("the null stream has no flags");
      return context.stream(handle).role === "nonBlocking" ? hipStreamNonBlocking : 0;
    },
    hipStreamGetId: (handle) => context.stream(handle, "hipErrorInvalidHandle").handle,
    hipStreamGetPriority: (handle) => context.stream(handle).priority,
    hipStreamGetDevice: (handle) => context.stream(handle).ordinal,
    hipGetStreamDeviceId: (handle) =>
      handle <= hipStreamPerThread ? context.current.ordinal : (context.streams.find(handle)?.ordinal ?? -1),
    hipStreamSetAttribute(handle, attribute, { syncPolicy = 0 as hipSynchronizationPolicy }) {
      const stream = context.stream(handle, "hipErrorInvalidHandle");
      if (attribute !== hipLaunchAttributeID.hipLaunchAttributeSynchronizationPolicy) {
        invalidValue("only a stream's synchronization policy can be set");
      }
      checkEnum(hipSynchronizationPolicy, syncPolicy, "hipSynchronizationPolicy");
      syncPolicies.set(stream, syncPolicy);
    },
    hipStreamGetAttribute(handle, attribute) {
      const stream = context.stream(handle, "hipErrorInvalidHandle");
      if (attribute === hipLaunchAttributeID.hipLaunchAttributePriority) return { priority: stream.priority };
      if (attribute !== hipLaunchAttributeID.hipLaunchAttributeSynchronizationPolicy) {
        invalidValue("a stream has only a priority and a synchronization policy");
      }
      return { syncPolicy: syncPolicies.get(stream) ?? hipSynchronizationPolicy.hipSyncPolicyAuto };
    },
    hipLaunchHostFunc: launchHostFunction,
    hipStreamAddCallback(handle, callback, userData, flags) {
      checkFlags(flags, 0);
      const stream = context.stream(handle);
      if (stream.capture) context.captures?.beforeStreamWait(stream);
      const status = (): hipError_t => context.faults.pending?.code ?? hipError_t.hipSuccess;
      launchHostFunction(handle, callback && ((data) => callback(handle, status(), data)), userData);
    },
  };
}
