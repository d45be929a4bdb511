export { hiprtcFunctions } from "./api/hiprtc.ts";
export type * from "./device.ts";
export * from "./device-helpers.ts";
export { volume } from "./modules/launch.ts";
export * from "./printf.ts";
export type { ProgramHost } from "./program-host.ts";
export { createRuntime, type Runtime } from "./runtime.ts";
