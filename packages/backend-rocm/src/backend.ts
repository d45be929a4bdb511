import { API_FUNCTION_NAMES, apiFunction, type Backend, type BackendOptions } from "@hipts/core";
import { hiprtcFunctions } from "@hipts/runtime";
import { contextFunctions, deviceFunctions } from "./calls/devices.ts";
import { graphNodeFunctions } from "./calls/graph-nodes.ts";
import { Launcher } from "./calls/launcher.ts";
import { launchFunctions } from "./calls/launches.ts";
import { managedFunctions, memoryFunctions, virtualMemoryFunctions } from "./calls/memory.ts";
import { moduleFunctions } from "./calls/modules.ts";
import { pointerFunctions } from "./calls/pointers.ts";
import { streamFunctions } from "./calls/streams.ts";
import { transferFunctions } from "./calls/transfers.ts";
import { userObjectFunctions } from "./calls/user-objects.ts";
import { compilerFor } from "./code/build.ts";
import type { Functions } from "./native/binding.ts";
import { Session } from "./session.ts";
import type { Vendor } from "./vendors/vendor.ts";

/** These take addresses, kernels or contexts that nothing here checks, so the vendor could crash on them. */
const UNCHECKED_TOPICS = ["array", "texture", "interop", "context", "launch", "module", "hiprtc", "error"];

function passedThrough({ vendor, direct }: Session): Functions {
  const names = API_FUNCTION_NAMES.filter((name) => name in vendor.adapters || vendor.binding.has(name));
  const safe = names.filter((name) => !UNCHECKED_TOPICS.includes(apiFunction(name).topic));
  return Object.fromEntries(safe.map((name) => [name, direct[name]]));
}

export function createBackend(vendor: Vendor, options: BackendOptions): Backend {
  const session = new Session(vendor, options.print);
  const launcher = new Launcher(session);
  const compiler = compilerFor(() => vendor.compiler(session.device), options.compiler);
  const passed = passedThrough(session);
  return {
    functions: {
      ...passed,
      ...deviceFunctions(session),
      ...contextFunctions(session),
      ...streamFunctions(session),
      ...memoryFunctions(session),
      ...managedFunctions(session),
      ...virtualMemoryFunctions(session),
      ...pointerFunctions(session),
      ...transferFunctions(session),
      ...moduleFunctions(session),
      ...launchFunctions(session, launcher),
      ...graphNodeFunctions(session, launcher, passed),
      ...userObjectFunctions(session),
      ...hiprtcFunctions(compiler),
    },
    compiler,
    moduleSignature: (module) => session.modules.get(module).signature,
    kernelSignature: (kernel) => session.modules.kernels.get(kernel)?.signature,
    launch: (kernel, shape, packed) => launcher.launch(kernel, shape, packed),
    hostView: (pointer, byteLength) => session.allocations.view(pointer, byteLength),
    close: () => session.close(),
  };
}
