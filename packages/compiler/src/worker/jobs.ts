import { linkProgram } from "../program/link.ts";
import { compileDevice, compileHost } from "../program/units.ts";
import { compileKernels } from "./kernels.ts";

/** What the worker can do. A job's result is cached, so it may depend only on its request and its context. */
export const jobs = {
  kernels: compileKernels,
  programHost: compileHost,
  programDevice: compileDevice,
  programLink: linkProgram,
};
