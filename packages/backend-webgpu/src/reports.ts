/** Reads what shaders leave in the report buffer: the first fault, and the output of `printf`. */
import type { DeviceHost } from "@hipts/runtime";
import type { Batch } from "./batch.ts";
import { STORAGE_USAGE } from "./flags.ts";
import { REPORT } from "./kernel-abi.ts";
import type { Plan } from "./plan.ts";
import type { Timeline } from "./timeline.ts";
import { decodeFault, decodePrints } from "./wgsl/index.ts";

const PRINT_BYTES = 8 * 2 ** 20;

export class Reports {
  readonly buffer: GPUBuffer;
  /** The launches that have not retired, oldest first. The first has the tag `#firstTag`. */
  readonly #launches: Plan[] = [];
  #firstTag = 0;
  #uncollected = 0;

  constructor(
    private readonly host: DeviceHost,
    private readonly timeline: Timeline,
  ) {
    this.buffer = timeline.keepBuffer(4 * REPORT.prints + PRINT_BYTES, STORAGE_USAGE);
  }

  /** Returns the tag by which the shader names this launch. A repeat needs its own only to keep prints in order. */
  add(launch: Plan): number {
    if (this.#uncollected === 0 || this.#launches.at(-1) !== launch || launch.shader.emitted.prints) {
      this.#uncollected++;
      this.#launches.push(launch);
    }
    return (this.#firstTag + this.#launches.length - 1) >>> 0;
  }

  /** Ends a batch with a read of the report. What it returns tells the host, once that read is delivered. */
  collect(batch: Batch): () => Promise<void> {
    const launches = this.#uncollected;
    this.#uncollected = 0;
    const header = new Uint32Array(REPORT.headerWords);
    batch.read(this.buffer, 0, header.byteLength, (bytes) => new Uint8Array(header.buffer).set(bytes));
    if (launches > 0) batch.encoder.clearBuffer(this.buffer, 4 * REPORT.site, 4);
    return async () => {
      try {
        if (header[REPORT.site] !== 0) this.#tellFault(header);
        if (header[REPORT.printedWords] !== 0) await this.#tellPrints();
      } finally {
        this.#launches.splice(0, launches);
        this.#firstTag = (this.#firstTag + launches) >>> 0;
      }
    };
  }

  #launchWith(tag: number): Plan {
    return this.#launches[(tag - this.#firstTag) >>> 0];
  }

  #tellFault(header: Uint32Array): void {
    const { shader, request, rootAddresses } = this.#launchWith(header[REPORT.tag]);
    const { image, name, emitted, variant } = shader;
    const launch = { ...image, kernel: emitted, block: variant.block, rootAddresses };
    this.host.fault({ ...decodeFault(header, launch), ordinal: request.ordinal, kernel: name });
  }

  /** Takes all that is printed by now. It is a trip of its own, so that kernels which seldom print do not pay. */
  async #tellPrints(): Promise<void> {
    let asked = 0;
    let kept = new Uint8Array();
    await this.timeline.readAhead((batch) => {
      batch.read(this.buffer, 4 * REPORT.printedWords, 4, (bytes) => {
        asked = 4 * new Uint32Array(bytes.slice().buffer)[0];
        kept = new Uint8Array(Math.min(asked, PRINT_BYTES));
      });
      batch.read(this.buffer, 4 * REPORT.prints, PRINT_BYTES, (bytes, offset) => {
        if (offset < kept.length) kept.set(bytes.subarray(0, kept.length - offset), offset);
      });
      batch.encoder.clearBuffer(this.buffer, 4 * REPORT.printedWords, 4);
    });
    if (asked === 0) return;
    this.host.print(decodePrints(new Uint32Array(kept.buffer), (tag) => this.#launchWith(tag).shader.image));
    if (asked <= PRINT_BYTES) return;
    const message = `printf needed ${asked} bytes between two waits and has ${PRINT_BYTES}, so output is missing`;
    this.timeline.errors.report({
      name: "hipErrorLaunchOutOfResources",
      message,
      hint: "Print less, or wait more often.",
    });
  }
}
