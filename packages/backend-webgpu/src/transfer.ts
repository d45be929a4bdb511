/** Copies, fills, uploads and reads between buffers, at any alignment. */
import { alignUp, type Extent, line, type Pitched, spanBytes } from "@hipts/runtime";
import { COMPUTE_STAGE, STORAGE_USAGE } from "./flags.ts";
import { MAX_WORKGROUPS } from "./kernel-abi.ts";
import type { Place } from "./memory.ts";
import { isUnshared, type Unshared } from "./platform.ts";
import { PIECE_BYTES } from "./readback.ts";
import type { Timeline } from "./timeline.ts";
import { JOB_FIELDS, MERGE_SHADER, ROWS_SHADER, WORKGROUP_SIZE } from "./transfer-shaders.ts";
import { UPLOAD_BYTES, uploadPiece } from "./upload.ts";

export type PitchedPlace = Place & Omit<Pitched, "address">;

/** Up to here an upload joins the batch. A larger one is worth a submit. */
const SMALL_UPLOAD_BYTES = 65536;
const JOB_BYTES = 4 * JOB_FIELDS.length;
/** No adapter needs more for a uniform buffer. */
export const UNIFORM_ALIGNMENT = 256;
/** The most of the inbox that one transfer takes. */
export const TRANSFER_INBOX_BYTES = SMALL_UPLOAD_BYTES + 4 * UNIFORM_ALIGNMENT;

export class Transfers {
  #rows: { pipeline: GPUComputePipeline; layout: GPUBindGroupLayout } | undefined;
  #merge: GPUComputePipeline | undefined;
  /** For the open batch. */
  #scratch: GPUBuffer | undefined;

  constructor(private readonly timeline: Timeline) {}

  copy(to: PitchedPlace, from: PitchedPlace, extent: Extent): void {
    const size = extent.width * extent.height * extent.depth;
    const span = spanBytes(extent, from);
    // One command cannot both read and write a buffer.
    const source = from.buffer === to.buffer ? { ...from, ...this.#setAside(from, span) } : from;
    const isOneRun = span === size && spanBytes(extent, to) === size;
    if (!isOneRun) this.#runRows(to, extent, source, 0);
    else this.#copyRun(to, source, size);
  }

  /** `pattern` is four bytes that repeat from the start of each row. */
  fill(to: PitchedPlace, extent: Extent, pattern: number): void {
    const size = extent.width * extent.height * extent.depth;
    const isOneRun = spanBytes(extent, to) === size;
    if (isOneRun && pattern === 0 && (to.start | size) % 4 === 0)
      this.timeline.batch.encoder.clearBuffer(to.buffer, to.start, size);
    else this.#runRows(to, isOneRun ? line(size) : extent, undefined, pattern);
  }

  write(to: Place, bytes: Uint8Array): void {
    const { timeline } = this;
    const isWholeWords = (to.start | bytes.length) % 4 === 0;
    if (bytes.length <= SMALL_UPLOAD_BYTES && (timeline.isRecording || !isWholeWords)) {
      if (bytes.length === 0) return;
      timeline.reserveInbox(TRANSFER_INBOX_BYTES);
      this.#copyRun(to, { buffer: timeline.inbox, start: timeline.post(bytes, 4) }, bytes.length);
      return;
    }
    const head = -to.start & 3;
    const tail = bytes.length - ((to.start + bytes.length) % 4);
    timeline.submit();
    this.#writeWords(moved(to, head), bytes.subarray(head, tail));
    if (head > 0) this.write(to, bytes.subarray(0, head));
    if (tail < bytes.length) this.write(moved(to, tail), bytes.subarray(tail));
  }

  read(from: Place, into: Uint8Array): Promise<void> {
    for (let done = 0; ; done += PIECE_BYTES) {
      const piece = into.subarray(done, done + PIECE_BYTES);
      const { batch } = this.timeline;
      batch.read(from.buffer, from.start + done, piece.length, (bytes, offset) => piece.set(bytes, offset));
      if (done + piece.length === into.length) return batch.retired;
      this.timeline.submit();
    }
  }

  /** Writes the bytes in which `after` differs from `before`, ahead of the open batch. All are whole words. */
  merge(to: Place, before: Unshared, after: Unshared): void {
    const { timeline } = this;
    const { device } = timeline;
    this.#merge ??= this.#createPipeline(MERGE_SHADER, "auto");
    const pipeline = this.#merge;
    const versions = timeline.createBuffer(4 + 2 * after.length, STORAGE_USAGE);
    device.queue.writeBuffer(versions, 0, Uint32Array.of(to.start / 4));
    device.queue.writeBuffer(versions, 4, before);
    device.queue.writeBuffer(versions, 4 + before.length, after);
    const entries = [to.buffer, versions].map((buffer, binding) => ({ binding, resource: { buffer } }));
    timeline.runAhead((encoder) => {
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
      dispatchWords(pass, after.length / 4);
      pass.end();
    });
    versions.destroy();
  }

  #writeWords({ buffer, start }: Place, bytes: Uint8Array): void {
    const pieces = bytes.length - (bytes.length % UPLOAD_BYTES);
    for (let done = 0; done < pieces; done += UPLOAD_BYTES) {
      uploadPiece(this.timeline, { buffer, start: start + done }, bytes.subarray(done, done + UPLOAD_BYTES));
    }
    const rest = bytes.subarray(pieces);
    // Dawn crashes on shared memory.
    if (rest.length > 0)
      this.timeline.device.queue.writeBuffer(
        buffer,
        start + pieces,
        isUnshared(rest) ? rest : new Uint8Array(rest),
      );
  }

  #copyRun(to: Place, from: Place, size: number): void {
    const words = (to.start | from.start) % 4 === 0 ? size - (size % 4) : 0;
    if (words > 0)
      this.timeline.batch.encoder.copyBufferToBuffer(from.buffer, from.start, to.buffer, to.start, words);
    if (words < size) this.#runRows(moved(to, words), line(size - words), moved(from, words), 0);
  }

  #setAside({ buffer, start }: Place, size: number): Place {
    const { timeline } = this;
    const lead = start % 4;
    const copied = alignUp(lead + size, 4);
    if (!this.#scratch || this.#scratch.size < copied) {
      const scratch = timeline.createBuffer(Math.max(copied, SMALL_UPLOAD_BYTES), STORAGE_USAGE);
      this.#scratch = scratch;
      timeline.batch.afterSubmit.push(() => {
        scratch.destroy();
        this.#scratch = undefined;
      });
    }
    timeline.batch.encoder.copyBufferToBuffer(buffer, start - lead, this.#scratch, 0, copied);
    return { buffer: this.#scratch, start: lead };
  }

  #runRows(to: PitchedPlace, extent: Extent, from: PitchedPlace | undefined, pattern: number): void {
    const { timeline } = this;
    const { width, height, depth } = extent;
    const wordsPerRow = Math.ceil((width + 3) / 4);
    const job = {
      words: wordsPerRow * height * depth,
      wordsPerRow,
      width,
      height,
      toStart: to.start,
      toRowPitch: to.rowPitch,
      toSlicePitch: to.slicePitch,
      fromStart: from?.start,
      fromRowPitch: from?.rowPitch,
      fromSlicePitch: from?.slicePitch,
      isFill: Number(!from),
      pattern,
    };
    const words = Uint32Array.from(JOB_FIELDS, (field) => job[field] ?? 0);
    const offset = timeline.post(new Uint8Array(words.buffer), UNIFORM_ALIGNMENT);
    this.#rows ??= this.#createRows();
    const resources = [
      { buffer: timeline.inbox, size: JOB_BYTES },
      { buffer: to.buffer },
      { buffer: from?.buffer ?? timeline.inbox },
    ];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    const group = timeline.device.createBindGroup({ layout: this.#rows.layout, entries });
    dispatchWords(timeline.batch.passFor(this.#rows.pipeline, group, offset), job.words);
  }

  #createRows(): { pipeline: GPUComputePipeline; layout: GPUBindGroupLayout } {
    const { device } = this.timeline;
    const buffers: GPUBufferBindingLayout[] = [
      { type: "uniform", hasDynamicOffset: true },
      { type: "storage" },
      { type: "read-only-storage" },
    ];
    const entries = buffers.map((buffer, binding) => ({ binding, visibility: COMPUTE_STAGE, buffer }));
    const layout = device.createBindGroupLayout({ entries });
    const pipelineLayout = device.createPipelineLayout({ bindGroupLayouts: [layout] });
    return { layout, pipeline: this.#createPipeline(ROWS_SHADER, pipelineLayout) };
  }

  #createPipeline(code: string, layout: GPUPipelineLayout | "auto"): GPUComputePipeline {
    const { device } = this.timeline;
    return device.createComputePipeline({ layout, compute: { module: device.createShaderModule({ code }) } });
  }
}

function moved({ buffer, start }: Place, bytes: number): PitchedPlace {
  return { buffer, start: start + bytes, rowPitch: 0, slicePitch: 0 };
}

function dispatchWords(pass: GPUComputePassEncoder, words: number): void {
  const groups = Math.ceil(words / WORKGROUP_SIZE);
  const rows = Math.ceil(groups / MAX_WORKGROUPS);
  pass.dispatchWorkgroups(Math.ceil(groups / rows), rows);
}
