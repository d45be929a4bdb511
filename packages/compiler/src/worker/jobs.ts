import { compileKernels } from "./kernels.ts";

/** What the worker can do. A job's result is cached, so it may depend only on its request and its context. */
export const jobs = { kernels: compileKernels };
