/** Emits a module's kernels when they are first launched, and remembers how their latest launches were bound. */
import { type DeviceModule, isLargeGrid, type Launch, type ModuleImage, wordAt } from "@hipts/runtime";
import { isFolded } from "./dispatch.ts";
import type { KernelFacts, Root, RootPlacement } from "./kernel-abi.ts";
import type { Machine } from "./machine.ts";
import { makePlan, type Plan, type PlannedKernel, type Request, withShader } from "./plan.ts";
import { Shader } from "./shader.ts";
import { Specialiser } from "./specialiser.ts";
import { describeKernel } from "./wgsl/index.ts";

/** Enough for a loop that takes turns among some buffers. */
const KEPT_PLANS = 16;
/** Nearby sizes of dynamic shared memory share a shader. */
const SHARED_STEP_BYTES = 512;

export class WebGpuModule implements DeviceModule {
  readonly #kernels: Kernel[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly image: ModuleImage,
  ) {}

  planFor(launch: Launch, ordinal: number): Plan {
    this.#kernels[launch.kernel] ??= new Kernel(this.machine, this.image, launch.kernel);
    return this.#kernels[launch.kernel].planFor(launch, ordinal);
  }

  unload(): void {
    this.#kernels.length = 0;
  }
}

class Kernel implements PlannedKernel {
  readonly name: string;
  readonly facts: KernelFacts;
  readonly #shaders = new Map<string, Shader>();
  readonly #specialisers = new Map<Shader, Specialiser>();
  /** The newest comes first. */
  readonly #plans: Plan[] = [];
  readonly #rootAddresses: number[];

  constructor(
    private readonly machine: Machine,
    private readonly image: ModuleImage,
    private readonly index: number,
  ) {
    this.name = image.module.kernels[index].signature.name;
    this.facts = describeKernel(image.module, index);
    this.#rootAddresses = this.facts.roots.map(() => 0);
  }

  planFor(launch: Launch, ordinal: number): Plan {
    const plan = this.#generalPlan(launch, ordinal);
    const special = this.#specialisers.get(plan.shader)?.shaderFor(launch, plan.room);
    return special ? withShader(plan, special) : plan;
  }

  #generalPlan(launch: Launch, ordinal: number): Plan {
    const { roots } = this.facts;
    const addresses = this.#rootAddresses;
    for (let root = 0; root < roots.length; root++)
      addresses[root] = this.#addressOf(roots[root], launch.args, ordinal);
    const request: Request = {
      ordinal,
      block: [launch.block.x, launch.block.y, launch.block.z],
      dynamicSharedCapacity: Math.ceil(launch.dynamicSharedBytes / SHARED_STEP_BYTES) * SHARED_STEP_BYTES,
      stackBytes: this.machine.host.stackBytes(ordinal),
      foldedGrid: isFolded(launch.grid),
      largeGrid: isLargeGrid(launch),
    };
    for (const plan of this.#plans) if (this.#fits(plan, request)) return plan;
    const plan = makePlan(this.machine, this, request, [...addresses]);
    if (this.#plans.unshift(plan) > KEPT_PLANS) this.#plans.pop();
    return plan;
  }

  shaderFor(
    { ordinal: _, ...shape }: Request,
    roots: readonly RootPlacement[],
    tableBuffers: number,
  ): Shader {
    const key = JSON.stringify([Object.values(shape), roots, tableBuffers]);
    const known = this.#shaders.get(key);
    if (known) return known;
    const { timeline, adapter, warpSize } = this.machine;
    const { globalAddresses } = this.image;
    const variant = { ...shape, adapter: adapter.traits, warpSize, roots, tableBuffers, globalAddresses };
    const shader = new Shader(timeline, this.image, this.index, variant);
    this.#shaders.set(key, shader);
    this.#specialisers.set(shader, new Specialiser(shader, this.facts.steeringArguments));
    return shader;
  }

  #addressOf(root: Root, args: Uint8Array, ordinal: number): number {
    if (root.kind === "global") return this.image.globalAddresses[root.index];
    if (root.kind === "heap") return this.machine.host.heap(ordinal)?.address ?? 0;
    const high = this.image.module.pointerBytes === 8 ? wordAt(args, root.offset + 4) : 0;
    return high * 2 ** 32 + wordAt(args, root.offset);
  }

  #fits({ request: made, rootAddresses, memoryVersion, table }: Plan, wanted: Request): boolean {
    for (let root = 0; root < rootAddresses.length; root++) {
      if (rootAddresses[root] !== this.#rootAddresses[root]) return false;
    }
    return (
      memoryVersion === this.machine.memory.version &&
      made.ordinal === wanted.ordinal &&
      made.block[0] === wanted.block[0] &&
      made.block[1] === wanted.block[1] &&
      made.block[2] === wanted.block[2] &&
      made.dynamicSharedCapacity === wanted.dynamicSharedCapacity &&
      made.stackBytes === wanted.stackBytes &&
      made.foldedGrid === wanted.foldedGrid &&
      made.largeGrid === wanted.largeGrid &&
      (!table || this.machine.table.isCurrent(table, wanted.ordinal))
    );
  }
}
