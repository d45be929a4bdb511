// What `hipts` means to the type checker. Were tsconfig.json to name the source itself, a script run here
// with tsx would load that in place of the build, and fail on its inline imports.
export * from "../src/index.ts";
