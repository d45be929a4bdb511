export type * from "./device.ts";
export * from "./printf.ts";
