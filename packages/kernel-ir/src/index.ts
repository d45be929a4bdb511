export * from "./flow/graph.ts";
export * from "./instructions.ts";
export * from "./module.ts";
