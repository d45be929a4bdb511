import { API_FUNCTION_NAMES, apiFunction } from "@hipts/core";
import { type FileSystem, memoryFiles, overlayFiles } from "../clang/files.ts";
import { builtinMacros } from "./builtins.ts";
import { driverFunctions, driverNames } from "./cuda-driver.ts";
import { nvrtcNames, runtimeNames } from "./cuda-names.ts";
import { declareFunction, defineOverload } from "./functions.ts";
import { declareConstants, declareNamedTypes, defineStructs } from "./types.ts";

function header(lines: readonly string[]): string {
  return `#pragma once\n${lines.join("\n")}\n`;
}

function declareFunctions(wanted: (name: string) => boolean): string[] {
  const functions = API_FUNCTION_NAMES.filter(wanted).map(apiFunction);
  return ['extern "C" {', ...functions.map(declareFunction), "}", ...functions.flatMap(defineOverload)];
}

/** Adds the headers that follow from the API table to the handwritten ones, which include them. */
export function withHostApi(handwritten: FileSystem): FileSystem {
  const isHiprtc = (name: string): boolean => name.startsWith("hiprtc");
  const isRuntime = (name: string): boolean => !isHiprtc(name);
  const generated = {
    "hipts/generated/runtime.h": header([
      ...declareConstants(),
      ...declareNamedTypes(isRuntime),
      ...defineStructs(),
      ...declareFunctions(isRuntime),
    ]),
    "hipts/generated/hiprtc.h": header([...declareNamedTypes(isHiprtc), ...declareFunctions(isHiprtc)]),
    "hipts/generated/cuda_runtime_names.h": header(runtimeNames()),
    "hipts/generated/cuda_driver_names.h": header([...driverNames(), ...driverFunctions()]),
    "hipts/generated/nvrtc_names.h": header(nvrtcNames()),
    "hipts/generated/math_builtins.h": header(builtinMacros()),
  };
  return overlayFiles(memoryFiles(generated), handwritten);
}
