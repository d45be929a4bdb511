/** Builds `gpu.hip` around a backend. A function's checks are made when it is first called. */
import { hipError_t } from "../api/errors.ts";
import { API_FUNCTION_NAMES, type ApiFunctionName, apiFunction } from "../api/table.ts";
import type { HipApi, HipImplementation } from "../api/types.generated.ts";
import { HipError } from "../error.ts";
import { inputChecker, resultCompleter } from "./check-call.ts";
import type { Scope } from "./check-value.ts";
import type { ErrorState } from "./error-state.ts";
import { ownFunctions } from "./own-functions.ts";

export interface ApiHost {
  readonly backendName: string;
  readonly errors: ErrorState;
  readonly functions: Partial<HipImplementation>;
  readonly packArguments: Scope["packArguments"];
  assertOpen(): void;
}

type Implementation = (...values: unknown[]) => unknown;
type Call = (values: unknown[]) => unknown;

/** Asking about an error must not disturb it. */
const LEAVES_STATUS = /LastError$|Error(Name|String)$|^hiprtc/;

function checkedCall(name: ApiFunctionName, host: ApiHost, own: Partial<HipImplementation>): Call {
  const implementation = (own[name] ?? host.functions[name]) as Implementation | undefined;
  const checkInputs = inputChecker(apiFunction(name), host.packArguments);
  const needsBackend = !(name in own);
  const setsStatus = !LEAVES_STATUS.test(name);
  return (values) => {
    if (needsBackend) host.assertOpen();
    if (!implementation) {
      throw new HipError("hipErrorNotSupported", {
        detail: `the ${host.backendName} backend does not support it`,
      });
    }
    checkInputs(values);
    const result = implementation(...values);
    if (setsStatus) host.errors.lastStatus = hipError_t.hipSuccess;
    return result;
  };
}

function createCall(name: ApiFunctionName, host: ApiHost, own: Partial<HipImplementation>): Call {
  const described = apiFunction(name);
  const { errors } = host;
  const call = checkedCall(name, host, own);
  const complete = resultCompleter(described, host.packArguments);
  if (!described.blocking) {
    return (values) => {
      try {
        return complete(call(values));
      } catch (error) {
        throw errors.record(name, error);
      }
    };
  }
  // Loading and compiling block on the host, and have a result that a stale fault would lose.
  const waitsForDevice = described.outputs.length === 0 && described.topic !== "hiprtc";
  return async (values) => {
    let pending: unknown;
    try {
      pending = call(values);
      const result = await pending;
      const deferred = waitsForDevice && errors.takeDeferred();
      if (deferred) throw deferred;
      return complete(result);
    } catch (error) {
      // A wait that reports a fault speaks for the disposals that met the same one.
      if (pending && waitsForDevice) errors.takeDeferred();
      throw errors.record(name, error);
    }
  };
}

export function createApi(host: ApiHost): HipApi {
  const hip = {} as HipApi;
  const own = ownFunctions(hip, host.errors);
  for (const name of API_FUNCTION_NAMES) {
    let call: Call | undefined;
    // The computed key names the function, for stack traces and for `hipGetProcAddress`.
    Object.assign(hip, {
      [name]: (...values: unknown[]): unknown => {
        call ??= createCall(name, host, own);
        return call(values);
      },
    });
  }
  return hip;
}
