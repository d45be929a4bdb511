export * from "./api/errors.ts";
export * from "./api/schema.ts";
export type * from "./api/types.generated.ts";
export * from "./backend.ts";
export * from "./compiler.ts";
export * from "./error.ts";
export * from "./signature.ts";
