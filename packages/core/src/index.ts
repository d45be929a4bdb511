export * from "./compiler.ts";
export * from "./signature.ts";
