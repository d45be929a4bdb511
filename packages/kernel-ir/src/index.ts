export * from "./code-object.ts";
export * from "./flow/graph.ts";
export * from "./flow/index.ts";
export * from "./instructions.ts";
export * from "./module.ts";
export * from "./print.ts";
export * from "./statements.ts";
export * from "./validate.ts";
