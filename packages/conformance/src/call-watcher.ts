import { API_FUNCTION_NAMES, type ApiFunctionName, type HipApi } from "@hipts/core";

type AnyFunction = (...values: unknown[]) => unknown;

/** For each function that was called, how its calls ended: `hipSuccess`, or an error's name. */
export type Calls = Partial<Record<ApiFunctionName, string[]>>;

/** What makes something that a case may leave behind, under the function that destroys it. */
const MAKERS: Partial<Record<ApiFunctionName, RegExp>> = {
  hipGraphExecDestroy: /^hipGraphInstantiate/,
  hipGraphDestroy: /^hip(GraphCreate|GraphClone|StreamEndCapture)$/,
  hipStreamDestroy: /^hip(Ext)?StreamCreate/,
  hipEventDestroy: /^hipEventCreate/,
  hipFree: /^hip(Malloc(Managed|Pitch|3D|Async|FromPoolAsync)?|MemAllocPitch|ExtMallocWithFlags)$/,
  hipHostFree: /^hip(HostMalloc|HostAlloc|MallocHost|MemAllocHost)$/,
  hipMemPoolDestroy: /^hipMemPoolCreate$/,
  hiprtcDestroyProgram: /^hiprtcCreateProgram$/,
};
const DESTROYERS = Object.keys(MAKERS) as ApiFunctionName[];
const DESTROYS = /^hip(Free|HostFree)|Destroy/;

function handleIn(result: unknown): unknown {
  if (typeof result !== "object" || result === null) return result;
  const outputs = result as Record<string, unknown>;
  return outputs.ptr ?? outputs.dptr ?? outputs.pGraphExec;
}

/** Wraps `hip` in place, to learn how each call ends and what it leaves to be destroyed. */
export class CallWatcher {
  /** The functions as they were, for calls that are not the case's own. */
  readonly unwatched: HipApi;
  #calls: Calls = {};
  readonly #made = new Map<unknown, ApiFunctionName>();

  constructor(hip: HipApi) {
    this.unwatched = { ...hip };
    for (const name of API_FUNCTION_NAMES) Object.assign(hip, { [name]: this.#watched(name) });
  }

  /** The calls since this was last asked. */
  takeCalls(): Calls {
    const calls = this.#calls;
    this.#calls = {};
    return calls;
  }

  async destroyLeftovers(): Promise<void> {
    const leftovers = [...this.#made].reverse();
    this.#made.clear();
    for (const [handle, destroyer] of leftovers) {
      try {
        await (this.unwatched[destroyer] as AnyFunction)(handle);
      } catch {
        // It has gone some other way: by `dispose`, a graph's free node or a reset.
      }
    }
  }

  #note(name: ApiFunctionName, status: string): void {
    this.#calls[name] ??= [];
    if (!this.#calls[name].includes(status)) this.#calls[name].push(status);
  }

  #watched(name: ApiFunctionName): AnyFunction {
    const call = this.unwatched[name] as AnyFunction;
    const destroyer = DESTROYERS.find((each) => MAKERS[each]?.test(name));
    const destroys = DESTROYS.test(name);
    const failed = (error: unknown): never => {
      this.#note(name, (error as Error).name);
      throw error;
    };
    return (...values) => {
      const succeeded = (result: unknown): unknown => {
        this.#note(name, "hipSuccess");
        if (destroys) this.#made.delete(values[0]);
        if (destroyer && handleIn(result)) this.#made.set(handleIn(result), destroyer);
        return result;
      };
      try {
        const result = call(...values);
        return result instanceof Promise ? result.then(succeeded, failed) : succeeded(result);
      } catch (error) {
        return failed(error);
      }
    };
  }
}
