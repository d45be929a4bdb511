/** One variant of a kernel, compiled for the adapter. */
import { alignUp, type ModuleImage } from "@hipts/runtime";
import type { Storage } from "./arena.ts";
import { DEBUG_HINT } from "./errors.ts";
import { COMPUTE_STAGE } from "./flags.ts";
import type { Binding, KernelVariant, KnownLaunch, WgslKernel } from "./kernel-abi.ts";
import { isDebugging } from "./platform.ts";
import type { Timeline } from "./timeline.ts";
import { emitKernel } from "./wgsl/index.ts";

/** Dawn prints the warnings of a shader. This takes no line, so that line numbers stay. */
const QUIET = "diagnostic(off, chromium.unreachable_code);";

function layoutOf(binding: Binding): GPUBufferBindingLayout {
  if (binding.kind === "parameters") return { type: "uniform", hasDynamicOffset: true };
  const writable = binding.kind === "report" || (binding.kind === "data" && binding.writable);
  return { type: writable ? "storage" : "read-only-storage" };
}

export class Shader {
  readonly name: string;
  readonly emitted: WgslKernel;
  /** Whether the parameters are a uniform buffer, and not immediates. */
  readonly hasUniform: boolean;
  /** Room for one launch's parameters, as words and as bytes. */
  readonly words: Uint32Array<ArrayBuffer>;
  readonly bytes: Uint8Array;
  readonly #layout: GPUBindGroupLayout;
  #pipeline: GPUComputePipeline | undefined;

  /** Throws `UnsupportedError` if WGSL cannot express the kernel. */
  constructor(
    private readonly timeline: Timeline,
    readonly image: ModuleImage,
    private readonly kernel: number,
    readonly variant: KernelVariant,
  ) {
    this.name = image.module.kernels[kernel].signature.name;
    this.emitted = emitKernel(image.module, kernel, variant);
    const { bindings, parameters } = this.emitted;
    this.hasUniform = bindings.some(({ kind }) => kind === "parameters");
    this.words = new Uint32Array(this.hasUniform ? alignUp(parameters.length || 1, 4) : parameters.length);
    this.bytes = new Uint8Array(this.words.buffer);
    this.#layout = timeline.device.createBindGroupLayout({
      entries: bindings.map((binding) => ({
        binding: binding.binding,
        visibility: COMPUTE_STAGE,
        buffer: layoutOf(binding),
      })),
    });
  }

  /** Compiles the shader if that is not done yet. */
  get pipeline(): GPUComputePipeline {
    this.#pipeline ??= this.#compile();
    return this.#pipeline;
  }

  get isReady(): boolean {
    return this.#pipeline !== undefined;
  }

  /** A shader for just such launches. It gets ready in the background, or never if that fails. */
  specialise(known: KnownLaunch): Shader {
    const { device } = this.timeline;
    const shader = new Shader(this.timeline, this.image, this.kernel, { ...this.variant, known });
    device.pushErrorScope("validation");
    const compiled = device.createComputePipelineAsync(shader.#describe());
    Promise.all([compiled, device.popErrorScope()]).then(
      ([pipeline]) => {
        shader.#pipeline = pipeline;
      },
      (error) => isDebugging && console.error(`${error}\n${shader.emitted.code}`),
    );
    return shader;
  }

  /** Whether it may write to one of the data buffers. */
  writesTo(buffer: number): boolean {
    return this.emitted.bindings.some(
      (binding) => binding.kind === "data" && binding.buffer === buffer && binding.writable,
    );
  }

  bind(storages: readonly Storage[], table: GPUBuffer | undefined): GPUBindGroup {
    const { device, inbox, reports } = this.timeline;
    const resourceOf = (binding: Binding): GPUBufferBinding => {
      if (binding.kind === "parameters") return { buffer: inbox, size: this.bytes.length };
      if (binding.kind === "data") return { buffer: storages[binding.buffer].buffer };
      // Without a table, the shader is told of no ranges, and any buffer will do.
      return { buffer: binding.kind === "report" ? reports.buffer : (table ?? inbox) };
    };
    const entries = this.emitted.bindings.map((binding) => ({
      binding: binding.binding,
      resource: resourceOf(binding),
    }));
    return device.createBindGroup({ layout: this.#layout, entries });
  }

  #compile(): GPUComputePipeline {
    const { device, errors } = this.timeline;
    return errors.guard(
      ["internal", "validation"],
      () => device.createComputePipeline(this.#describe()),
      () => {
        if (isDebugging) console.error(this.emitted.code);
        const message = "the WebGPU adapter could not compile it";
        return { name: "hipErrorNoBinaryForGpu", message, hint: DEBUG_HINT, kernel: this.name };
      },
    );
  }

  #describe(): GPUComputePipelineDescriptor {
    const { device } = this.timeline;
    const immediates = this.hasUniform || this.bytes.length === 0 ? {} : { immediateSize: this.bytes.length };
    return {
      layout: device.createPipelineLayout({ bindGroupLayouts: [this.#layout], ...immediates }),
      compute: { module: device.createShaderModule({ code: QUIET + this.emitted.code }), entryPoint: "main" },
    };
  }
}
