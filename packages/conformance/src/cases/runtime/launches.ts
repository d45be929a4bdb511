import { hipStreamCaptureMode } from "@hipts/core";
import { defineCases } from "../../case.ts";
import { type Launch, ROUTES, SMALLEST } from "./launch-routes.ts";
import {
  BASIC_KERNELS,
  DESTROYED,
  destroyedStream,
  expectHeld,
  INVALID_VALUE,
  independentStream,
  keysOf,
  launchOne,
  newInt,
  readInt,
} from "./support.ts";

const BAD_CONFIGURATION = "hipErrorInvalidConfiguration";
const params = { route: keysOf(ROUTES) };

export const launchCases = defineCases("launch", { kernels: BASIC_KERNELS }, (test) => {
  test("shape-and-arguments", { params }, async (t, { route }) => {
    const report = t.upload(new Int32Array(7));
    const shape = { grid: [2, 3, 4], block: [5, 6, 7] } as const;
    ROUTES[route].launch(t.hip, { ...SMALLEST, ...shape, kernel: t.kernel("measure"), values: [report, -2] });
    t.equal(await t.read(Int32Array, report, 7), [-2 * 5040, 2, 3, 4, 5, 6, 7]);
  });

  test("shared-memory-and-stream", { params }, async (t, { route }) => {
    const values = t.upload(Int32Array.from({ length: 100 }, (_, index) => index));
    const stream = await independentStream(t);
    const release = t.hold(stream);
    const launch = { block: [100, 1, 1], sharedBytes: 400, stream, values: [values] } as const;
    ROUTES[route].launch(t.hip, { ...SMALLEST, ...launch, kernel: t.kernel("reverse") });
    t.equal(await readInt(t, values), 0, "while the stream is held");
    release();
    await t.hip.hipStreamSynchronize(stream);
    t.every(await t.read(Int32Array, values, 100), (index) => 99 - index);
  });

  test("refuses", { params }, async (t, { route }) => {
    const { launch, badShape, nullKernel } = ROUTES[route];
    const { maxThreadsPerBlock, sharedMemPerBlockOptin } = t.gpu.properties();
    const target = newInt(t);
    const kernel = t.kernel("store");
    const attempt = (change: Partial<Launch>): void =>
      launch(t.hip, { ...SMALLEST, kernel, values: [target, 1], ...change });
    t.throws(badShape, () => attempt({ block: [maxThreadsPerBlock, 2, 1] }));
    t.throws(badShape, () => attempt({ block: [1, 0, 1] }));
    t.throws(badShape, () => attempt({ grid: [0, 1, 1] }));
    t.throws(INVALID_VALUE, () => attempt({ sharedBytes: sharedMemPerBlockOptin + 4 }));
    t.throws(nullKernel, () => attempt({ kernel: { handle: 0, signature: kernel.signature } }));
    t.equal(await readInt(t, target), 0, "nothing ran");
  });

  test("largest-block", async (t) => {
    const { maxThreadsPerBlock, sharedMemPerBlock } = t.gpu.properties();
    const values = t.upload(Int32Array.from({ length: maxThreadsPerBlock }, (_, index) => index));
    t.kernel("reverse").launch({ grid: 1, block: maxThreadsPerBlock, sharedMem: sharedMemPerBlock }, values);
    t.every(await t.read(Int32Array, values, maxThreadsPerBlock), (index) => maxThreadsPerBlock - 1 - index);
  });

  test("static-shared-memory-counts", (t) => {
    const { handle } = t.kernel("rotate");
    const limit = t.gpu.properties().sharedMemPerBlockOptin;
    t.throws(INVALID_VALUE, () => t.hip.hipLaunchKernel(handle, 1, 1, [newInt(t)], limit - 512, 0));
  });

  test("too-many-threads-on-an-axis", (t) => {
    const { handle } = t.kernel("store");
    t.throws(BAD_CONFIGURATION, () => t.hip.hipLaunchKernel(handle, 2 ** 24, 256, [newInt(t), 1]));
  });

  test("bounds", async (t) => {
    const count = newInt(t);
    const { handle } = t.kernel("bounded");
    t.hip.hipLaunchKernel(handle, 1, 64, [count]);
    t.throws("hipErrorLaunchFailure", () => t.hip.hipLaunchKernel(handle, 1, [13, 5], [count]));
    t.equal(await readInt(t, count), 64);
  });

  test("missing-arguments", (t) => {
    const { handle } = t.kernel("store");
    const values = [newInt(t), 1];
    t.throws(INVALID_VALUE, () => t.hip.hipLaunchKernel(handle, 1, 1, null));
    t.throws(INVALID_VALUE, () =>
      t.hip.hipModuleLaunchKernel(handle, 1, 1, 1, 1, 1, 1, 0, 0, values, values),
    );
  });

  test("destroyed-stream", (t) => {
    const launch = {
      ...SMALLEST,
      kernel: t.kernel("store"),
      values: [newInt(t), 1],
      stream: destroyedStream(t),
    };
    t.throws(INVALID_VALUE, () => ROUTES.hipLaunchKernel.launch(t.hip, launch));
    t.throws(DESTROYED, () => ROUTES.hipModuleLaunchKernel.launch(t.hip, launch));
  });

  test("arguments-are-read-at-the-call", { params: { stream: ["held", "capturing"] } }, async (t, p) => {
    const { hip } = t;
    const [digits, stream] = [newInt(t), t.hip.hipStreamCreate()];
    const buffer = BigInt64Array.of(BigInt(digits), 0n);
    const release = t.hold(stream);
    if (p.stream === "capturing")
      hip.hipStreamBeginCapture(stream, hipStreamCaptureMode.hipStreamCaptureModeGlobal);
    for (buffer[1] = 1n; buffer[1] <= 3n; buffer[1]++) {
      hip.hipLaunchKernel(t.kernel("append").handle, 1, 1, buffer, 0, stream);
    }
    release();
    if (p.stream === "capturing")
      hip.hipGraphLaunch(hip.hipGraphInstantiate(hip.hipStreamEndCapture(stream)).pGraphExec, stream);
    t.equal(await readInt(t, digits), 123);
  });

  test("between-events", async (t) => {
    const { hip } = t;
    const { handle } = t.kernel("store");
    const [target, start, stop] = [newInt(t), hip.hipEventCreate(), hip.hipEventCreate()];
    const stream = await independentStream(t);
    const release = t.hold(stream);
    hip.hipExtLaunchKernel(handle, 1, 1, [target, 20], 0, stream, start, stop, 0);
    await expectHeld(t, hip.hipEventSynchronize(stop), release);
    t.equal(await readInt(t, target), 20);
    t.between(hip.hipEventElapsedTime(start, stop), 0, 30_000);
    hip.hipEventDestroy(start);
    t.throws(INVALID_VALUE, () => hip.hipExtLaunchKernel(handle, 1, 1, [target, 0], 0, stream, start, 0, 0));
  });

  test("configurations-stack-unchecked", (t) => {
    const { hip } = t;
    const stream = hip.hipStreamCreate();
    const outer = {
      gridDim: { x: 4, y: 6, z: 8 },
      blockDim: { x: 20, y: 30, z: 40 },
      sharedMem: 512,
      stream: 0,
    };
    hip.__hipPushCallConfiguration(outer.gridDim, outer.blockDim, 512, 0);
    hip.__hipPushCallConfiguration(2, 3, 0, stream);
    t.like(hip.__hipPopCallConfiguration(), { gridDim: { x: 2, y: 1 }, blockDim: { x: 3 }, stream });
    t.equal(hip.__hipPopCallConfiguration(), outer);
  });

  test("no-configuration", (t) => {
    const { hip } = t;
    t.throws("hipErrorMissingConfiguration", () => hip.__hipPopCallConfiguration());
    t.throws("hipErrorMissingConfiguration", () => hip.hipSetupArgument(Int32Array.of(1), 4, 0));
    t.throws("hipErrorMissingConfiguration", () => hip.hipLaunchByPtr(t.kernel("store").handle));
  });

  test("a-racing-wavefront-is-in-lockstep", async (t) => {
    // The ten threads differ only in z, so each updates every element: all load before any stores.
    const values = t.upload(new Int32Array(10).fill(10));
    t.hip.hipLaunchKernel(t.kernel("add").handle, 1, [1, 1, 10], [values, 10, 1]);
    t.every(await t.read(Int32Array, values, 10), 11);
  });

  test("a-refusal-spoils-nothing", async (t) => {
    const digits = newInt(t);
    launchOne(t, "append", 0, digits, 1);
    t.throws(BAD_CONFIGURATION, () => t.hip.hipLaunchKernel(t.kernel("append").handle, 0, 1, [digits, 9]));
    launchOne(t, "append", 0, digits, 2);
    t.equal(await readInt(t, digits), 12);
  });
});
