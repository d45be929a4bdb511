export type { WebGpuOptions } from "@hipts/backend-webgpu";
export * from "@hipts/compiler";
export * from "@hipts/core";
export * from "@hipts/program";
export { type BackendName, backendNames, loadBackend } from "./backends.ts";
export { type OpenOptions, open } from "./open.ts";
