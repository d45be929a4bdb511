/** Every struct and union, by topic. `../notation.ts` explains the notation. */
export * from "./device.ts";
export * from "./graph.ts";
export * from "./interop.ts";
export * from "./launch.ts";
export * from "./memory.ts";
export * from "./texture.ts";
