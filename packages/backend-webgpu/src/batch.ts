import type { Readback, Receiver } from "./readback.ts";

/** Commands that go to the GPU in one submit. Consecutive dispatches share a pass, and repeat no state. */
export class Batch {
  commands = 0;
  /** Whether it brings host memory up to date, which is too slow to do more often than it must. */
  isCostly = false;
  /** Run just before the submit. They may record more. */
  readonly beforeSubmit: (() => void)[] = [];
  readonly afterSubmit: (() => void)[] = [];
  /** Run once the GPU has finished and the reads are delivered, or once that can no longer happen. */
  readonly whenRetired: (() => void)[] = [];
  #retired: Promise<void> | undefined;
  #pass: GPUComputePassEncoder | undefined;
  #pipeline: GPUComputePipeline | undefined;
  #group: GPUBindGroup | undefined;
  readonly #offsets = [0];

  constructor(
    private readonly commandEncoder: GPUCommandEncoder,
    readonly readback: Readback,
  ) {}

  /** Only for a batch that has not retired yet. */
  get retired(): Promise<void> {
    this.#retired ??= new Promise((resolve) => this.whenRetired.push(resolve));
    return this.#retired;
  }

  /** For commands outside a pass. */
  get encoder(): GPUCommandEncoder {
    this.#pass?.end();
    this.#pass = this.#pipeline = this.#group = undefined;
    return this.commandEncoder;
  }

  isSetTo(pipeline: GPUComputePipeline): boolean {
    return pipeline === this.#pipeline;
  }

  /** A pass that is ready to dispatch. `uniformOffset` is for a group that has a uniform buffer. */
  passFor(pipeline: GPUComputePipeline, group: GPUBindGroup, uniformOffset?: number): GPUComputePassEncoder {
    this.#pass ??= this.commandEncoder.beginComputePass();
    const pass = this.#pass;
    if (pipeline !== this.#pipeline) pass.setPipeline(pipeline);
    if (uniformOffset !== undefined) {
      this.#offsets[0] = uniformOffset;
      pass.setBindGroup(0, group, this.#offsets);
    } else if (group !== this.#group) pass.setBindGroup(0, group);
    this.#pipeline = pipeline;
    this.#group = group;
    return pass;
  }

  read(source: GPUBuffer, start: number, size: number, receive: Receiver): void {
    this.readback.add(this.encoder, source, start, size, receive);
  }

  retire(): void {
    for (const action of this.whenRetired.splice(0)) action();
  }
}
