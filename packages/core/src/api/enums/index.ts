export { hipError_t, hiprtcResult } from "../errors.ts";
export * from "./device.ts";
export * from "./device-attribute.ts";
export * from "./graph.ts";
export * from "./interop.ts";
export * from "./launch.ts";
export * from "./linker.ts";
export * from "./memory.ts";
export * from "./texture.ts";
