/** Cases that a backend is known to fail. If one passes, or fails in another way, the run fails. */
export interface KnownGap {
  readonly backend: string;
  /** Narrows the gap to devices with this in their name. */
  readonly device?: string;
  /** An id, or a start of one, as for `--filter`. */
  readonly cases: string;
  /** Text in the failure's message, such as `hipErrorNotSupported`. */
  readonly fails: string;
  readonly why: string;
}

const LOOSER_MATH = `atanh cosh exp exp10 exp2 sinh tan`
  .split(" ")
  .map((name) => `math/${name}?type=float`)
  .concat(["j0", "j1", "y0", "y1", "rhypot"].map((name) => `math/${name}?type=double`));

const ON_NVIDIA: readonly (readonly [cases: string, fails: string, why: string])[] = [
  ...LOOSER_MATH.map((cases) => [cases, "close to", "CUDA's math library is less exact"] as const),
  ["intrinsics/half-precision", "own * own + one", "CUDA fuses a half-precision multiply and add"],
  ["managed/coarse-grain", "hipErrorInvalidValue", "CUDA has no coherency modes"],
  ["stream/compute-unit-mask", "hipErrorNotSupported", "CUDA has no compute unit masks"],
  ["stream-value/wait-with-a-mask", "hipErrorNotSupported", "CUDA cannot mask the value"],
  [
    "virtual-memory/a-remap-falls-between-earlier-and-later-work",
    "hipMemMap",
    "an unmap must be awaited before the range is mapped again",
  ],
  [
    "graph/capture/launch-of-a-graph",
    "hipErrorStreamCaptureUnsupported",
    "CUDA cannot capture a graph's launch",
  ],
  ["graph/executable/refused-update-changes-nothing", "updateResult_out", "CUDA gives another reason"],
  ["graph/executable/child-graph-is-replaced", "hipErrorGraphExecUpdateFailure", "CUDA gives another error"],
  [
    "graph/executable/freed-memory-stops-a-launch",
    "got success",
    "CUDA does not check a graph's memory at launch",
  ],
  ["graph/memory/attributes", "33554432", "CUDA counts graph memory in blocks of 32 MiB"],
  ["graph/nodes/executable-keeps-a-copy-kind", "got success", "CUDA lets the direction change"],
  [
    "graph/nodes/add-and-change?form=memcpy-3d",
    "hipErrorInvalidValue",
    "CUDA updates only one-dimensional copies",
  ],
  ["graph/nodes/add-and-change?form=batch", "hipErrorNotSupported", "batch nodes are not mapped onto CUDA"],
  ["graph/nodes/wrong-handles?form=batch", "hipErrorNotSupported", "batch nodes are not mapped onto CUDA"],
];

export const KNOWN_GAPS: readonly KnownGap[] = [
  ...ON_NVIDIA.map(([cases, fails, why]) => ({ backend: "rocm", device: "NVIDIA", cases, fails, why })),
  {
    backend: "webgpu",
    cases: "intrinsics/clock-advances",
    fails: "hipErrorNotSupported",
    why: "WGSL has no clock",
  },
  {
    backend: "webgpu",
    cases: "math/subnormal-floats",
    fails: "does not hold",
    why: "WGSL lets an adapter flush subnormal floats to zero",
  },
  ...["tan", "sinh"].map((name) => ({
    backend: "webgpu",
    cases: `math/${name}?type=float`,
    fails: "e-38",
    why: "near 1e-38, a step of the calculation is subnormal, and the adapter flushes it",
  })),
  {
    backend: "webgpu",
    device: "nvidia",
    cases: "math/sin?type=float",
    fails: "sin(0,0)",
    why: "WGSL lets an adapter drop the sign of a zero",
  },
  ...["llvmpipe", "swiftshader"].map((device) => ({
    backend: "webgpu",
    device,
    cases: "launch/a-racing-wavefront-is-in-lockstep",
    fails: "expected 11",
    why: "a software adapter keeps only 4 or 8 threads in lockstep",
  })),
];
