export { type RunOptions, runProgram } from "./run.ts";
