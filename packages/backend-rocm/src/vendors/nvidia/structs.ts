/** The calls whose structs CUDA lays out in its own way. */
import { hipMemcpyKind } from "@hipts/core";
import type { Binding, DirectFunctions } from "../../native/binding.ts";
import { packWords, unpackWords, type Word } from "../../native/library.ts";

type Last<Name extends keyof DirectFunctions> = Parameters<DirectFunctions[Name]>[1];
type Copy = Last<"hipGraphMemcpyNodeSetParams">;
type Fill = Last<"hipGraphMemsetNodeSetParams">;
type Launch = Last<"hipGraphKernelNodeSetParams">;

const UNIFIED_MEMORY = 4;

/** A `CUDA_MEMCPY3D`. */
function packCopy({ srcPos, srcPtr, dstPos, dstPtr, extent }: Copy): Uint32Array {
  const side = ({ x, y, z }: Copy["srcPos"], { ptr, pitch, ysize }: Copy["srcPtr"]): number[] => [
    x,
    y,
    z,
    0,
    UNIFIED_MEMORY,
    0,
    ptr as number,
    0,
    0,
    pitch,
    ysize,
  ];
  return packWords(
    ...side(srcPos, srcPtr),
    ...side(dstPos, dstPtr),
    extent.width,
    extent.height,
    extent.depth,
  );
}

function unpackCopy(packed: Uint32Array): ReturnType<DirectFunctions["hipGraphMemcpyNodeGetParams"]> {
  const words = unpackWords(packed);
  const [width, height, depth] = words.slice(22);
  const [source, target] = [0, 11].map((start) => {
    const [x, y, z, , , host, device, , , pitch, ysize] = words.slice(start);
    return { position: { x, y, z }, pointer: { ptr: device || host, pitch, xsize: width, ysize } };
  });
  return {
    srcPos: source.position,
    srcPtr: source.pointer,
    dstPos: target.position,
    dstPtr: target.pointer,
    extent: { width, height, depth },
    kind: hipMemcpyKind.hipMemcpyDefault,
  };
}

/** A `CUDA_MEMSET_NODE_PARAMS`. */
function packFill({ dst, pitch, value, elementSize, width, height }: Fill): Uint32Array {
  return packWords(dst, pitch, [value, elementSize], width, height);
}

/** The first version of `CUDA_KERNEL_NODE_PARAMS`. */
function packLaunch({
  func,
  gridDim: grid,
  blockDim: block,
  sharedMemBytes,
  kernelParams,
}: Launch): Uint32Array {
  return packWords(
    func,
    [grid.x, grid.y],
    [grid.z, block.x],
    [block.y, block.z],
    sharedMemBytes,
    Number(kernelParams),
    0,
  );
}

export function structAdapters(binding: Binding, currentContext: () => number): Partial<DirectFunctions> {
  const { handles } = binding;
  const node = (handle: number): number => handles.native("hipGraphNode_t", handle);
  const add = (kind: string, graph: number, after: readonly number[], ...words: Word[]): number => {
    const list = after.length > 0 ? packWords(...after.map(node)) : 0;
    const added = binding.ask(
      `cuGraphAdd${kind}Node`,
      handles.native("hipGraph_t", graph),
      list,
      after.length,
      ...words,
    );
    return handles.adopt("hipGraphNode_t", added, graph);
  };
  const set = (kind: string, handle: number, packed: Word): void =>
    binding.callSymbol(`cuGraph${kind}NodeSetParams`, node(handle), packed);
  const update = (kind: string, executable: number, handle: number, ...words: Word[]): void =>
    binding.callSymbol(
      `cuGraphExec${kind}NodeSetParams`,
      handles.native("hipGraphExec_t", executable),
      node(handle),
      ...words,
    );
  const get = (kind: string, handle: number, words: number): Uint32Array => {
    const packed = new Uint32Array(2 * words);
    binding.callSymbol(`cuGraph${kind}NodeGetParams`, node(handle), packed);
    return packed;
  };
  return {
    hipMemcpy3DAsync: (copy, stream) =>
      binding.callSymbol("cuMemcpy3DAsync_v2", packCopy(copy), handles.native("hipStream_t", stream)),
    hipGraphAddMemcpyNode: (graph, after, _count, copy) =>
      add("Memcpy", graph, after, packCopy(copy), currentContext()),
    hipGraphMemcpyNodeSetParams: (handle, copy) => set("Memcpy", handle, packCopy(copy)),
    hipGraphExecMemcpyNodeSetParams: (executable, handle, copy) =>
      update("Memcpy", executable, handle, packCopy(copy), currentContext()),
    hipGraphMemcpyNodeGetParams: (handle) => unpackCopy(get("Memcpy", handle, 25)),
    hipGraphAddMemsetNode: (graph, after, _count, fill) =>
      add("Memset", graph, after, packFill(fill), currentContext()),
    hipGraphMemsetNodeSetParams: (handle, fill) => set("Memset", handle, packFill(fill)),
    hipGraphExecMemsetNodeSetParams: (executable, handle, fill) =>
      update("Memset", executable, handle, packFill(fill), currentContext()),
    hipGraphMemsetNodeGetParams(handle) {
      const packed = get("Memset", handle, 5);
      const [dst, pitch, , width, height] = unpackWords(packed);
      return { dst, pitch, value: packed[4], elementSize: packed[5], width, height };
    },
    hipGraphAddKernelNode: (graph, after, _count, launch) => add("Kernel", graph, after, packLaunch(launch)),
    hipGraphKernelNodeSetParams: (handle, launch) => set("Kernel", handle, packLaunch(launch)),
    hipGraphExecKernelNodeSetParams: (executable, handle, launch) =>
      update("Kernel", executable, handle, packLaunch(launch)),
    hipGraphKernelNodeGetParams(handle) {
      const packed = get("Kernel", handle, 7);
      const [func, , , , , kernelParams] = unpackWords(packed);
      const [gridDim, blockDim] = [2, 5].map((at) => ({
        x: packed[at],
        y: packed[at + 1],
        z: packed[at + 2],
      }));
      return { func, gridDim, blockDim, sharedMemBytes: packed[8], kernelParams: kernelParams as never };
    },
    hipGraphKernelNodeCopyAttributes: (source, target) =>
      binding.callSymbol("cuGraphKernelNodeCopyAttributes", node(target), node(source)),
    hipGraphInstantiateWithParams(graph, instantiateParams) {
      const { flags, uploadStream } = instantiateParams;
      const packed = packWords(flags, handles.native("hipStream_t", uploadStream), 0, 0);
      const executable = binding.ask(
        "cuGraphInstantiateWithParams",
        handles.native("hipGraph_t", graph),
        packed,
      );
      return {
        pGraphExec: handles.adopt("hipGraphExec_t", executable),
        instantiateParams: { ...instantiateParams, errNode_out: 0, result_out: packed[6] },
      };
    },
  };
}
