/** The functions that need no device, and so are the same on every backend. */
import { hipEnablePerThreadDefaultStream } from "../api/constants.ts";
import { hipDriverEntryPointQueryResult, hipDriverProcAddressQueryResult } from "../api/enums/index.ts";
import { errorName, errorString, hipError_t, hiprtcResult } from "../api/errors.ts";
import { apiName } from "../api/names.ts";
import { API_FUNCTION_NAMES, apiFunction, isApiFunction } from "../api/table.ts";
import type { HipApi, HipImplementation } from "../api/types.generated.ts";
import type { ApiFunctionPointer } from "../api/values.ts";
import { HipError } from "../error.ts";
import type { ErrorState } from "./error-state.ts";

function knownError(code: number): number {
  if (code in hipError_t) return code;
  throw new HipError("hipErrorInvalidValue", { detail: `${code} is not a hipError_t` });
}

function findFunction(
  hip: HipApi,
  symbol: string,
  flags: number,
  missing: Record<string, number>,
): ApiFunctionPointer {
  if (symbol === "" || flags > hipEnablePerThreadDefaultStream) {
    throw new HipError("hipErrorInvalidValue", {
      detail: symbol ? `unknown flags ${flags}` : "the name is empty",
    });
  }
  const name = isApiFunction(symbol)
    ? symbol
    : API_FUNCTION_NAMES.find((each) => apiFunction(each).symbol === symbol);
  if (name && apiFunction(name).topic !== "hiprtc") return hip[name];
  throw new HipError("hipErrorInvalidValue", { detail: `HIP has no function "${symbol}"`, outputs: missing });
}

export function ownFunctions(hip: HipApi, errors: ErrorState): Partial<HipImplementation> {
  return {
    hipGetLastError: () => errors.takeLastError(),
    hipPeekAtLastError: () => errors.lastError,
    hipExtGetLastError: () => errors.takeLastStatus(),
    hipGetErrorName: errorName,
    hipGetErrorString: errorString,
    hipDrvGetErrorName: (code) => errorName(knownError(code)),
    hipDrvGetErrorString: (code) => errorString(knownError(code)),
    hiprtcGetErrorString: (code) => hiprtcResult[code] ?? "Invalid HIPRTC error code",
    hipApiName: apiName,
    hipCreateChannelDesc: (x, y, z, w, f) => ({ x, y, z, w, f }),
    hipGetProcAddress: (symbol, _version, flags) => ({
      pfn: findFunction(hip, symbol, Number(flags), {
        pfn: 0,
        symbolStatus: hipDriverProcAddressQueryResult.HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND,
      }),
      symbolStatus: hipDriverProcAddressQueryResult.HIP_GET_PROC_ADDRESS_SUCCESS,
    }),
    hipGetDriverEntryPoint: (symbol, flags) => ({
      funcPtr: findFunction(hip, symbol, flags, {
        funcPtr: 0,
        driverStatus: hipDriverEntryPointQueryResult.hipDriverEntryPointSymbolNotFound,
      }),
      driverStatus: hipDriverEntryPointQueryResult.hipDriverEntryPointSuccess,
    }),
  };
}
