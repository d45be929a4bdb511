/** Every function, by topic. `../notation.ts` explains the notation. */
export * from "./copy.ts";
export * from "./device.ts";
export * from "./graph.ts";
export * from "./hiprtc.ts";
export * from "./interop.ts";
export * from "./memory.ts";
export * from "./module.ts";
export * from "./stream.ts";
export * from "./texture.ts";
