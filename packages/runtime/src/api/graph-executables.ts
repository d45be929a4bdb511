import {
  HipError,
  hipGraphExecUpdateResult,
  hipGraphInstantiateFlags,
  hipGraphInstantiateResult,
} from "@hipts/core";
import { checkFlags, invalidValue } from "../errors.ts";
import { Executable } from "../graph/executable.ts";
import type { GraphNode } from "../graph/graph.ts";
import type { Graphs } from "../graph/graphs.ts";
import type { Functions } from "./functions.ts";

const UPLOAD = hipGraphInstantiateFlags.hipGraphInstantiateFlagUpload;
const PLAIN_FLAGS =
  hipGraphInstantiateFlags.hipGraphInstantiateFlagAutoFreeOnLaunch |
  hipGraphInstantiateFlags.hipGraphInstantiateFlagUseNodePriority;

export function executableFunctions({ context, graphs, nodes, executables }: Graphs): Functions {
  function instantiate(graph: number, flags: number, allowed = PLAIN_FLAGS): number {
    checkFlags(flags, allowed);
    const executable = new Executable(context, graphs.get(graph), flags);
    if (flags & UPLOAD) executable.prepare();
    return executables.add(executable);
  }

  function switchable(handle: number): GraphNode {
    const node = nodes.get(handle);
    if (["kernel", "copy", "fill"].includes(node.content.kind)) return node;
    return invalidValue("only kernel, memcpy and memset nodes can be disabled");
  }

  return {
    hipGraphInstantiate: (graph) => ({ pGraphExec: instantiate(graph, 0), pErrorNode: 0, pLogBuffer: "" }),
    hipGraphInstantiateWithFlags: (graph, flags) => instantiate(graph, flags),
    hipGraphInstantiateWithParams(graph, parameters) {
      const { flags, uploadStream } = parameters;
      const outcome = (result_out: hipGraphInstantiateResult): typeof parameters => ({
        ...parameters,
        errNode_out: 0,
        result_out,
      });
      try {
        if (flags & UPLOAD) context.stream(uploadStream);
        const allowed = PLAIN_FLAGS | UPLOAD | hipGraphInstantiateFlags.hipGraphInstantiateFlagDeviceLaunch;
        const pGraphExec = instantiate(graph, flags, allowed);
        return {
          pGraphExec,
          instantiateParams: outcome(hipGraphInstantiateResult.hipGraphInstantiateSuccess),
        };
      } catch (error) {
        if (!(error instanceof HipError)) throw error;
        const outputs = { instantiateParams: outcome(hipGraphInstantiateResult.hipGraphInstantiateError) };
        throw new HipError(error.name, { detail: error.detail, hint: error.hint, outputs });
      }
    },
    hipGraphExecGetFlags: (executable) => executables.get(executable).flags,
    hipGraphExecDestroy(handle) {
      const executable = executables.get(handle);
      executables.delete(executable);
      executable.destroy();
    },
    hipGraphUpload(handle, stream) {
      const executable = executables.get(handle);
      context.stream(stream);
      executable.prepare();
    },
    hipGraphLaunch: (executable, stream) => executables.get(executable).launch(context.stream(stream)),
    hipGraphExecUpdate(executable, graph) {
      executables.get(executable).update(graphs.get(graph));
      return { hErrorNode_out: 0, updateResult_out: hipGraphExecUpdateResult.hipGraphExecUpdateSuccess };
    },
    hipGraphNodeSetEnabled: (executable, node, enabled) =>
      executables.get(executable).setEnabled(switchable(node), enabled !== 0),
    hipGraphNodeGetEnabled: (executable, node) =>
      Number(executables.get(executable).stepOf(switchable(node)).enabled),
  };
}
