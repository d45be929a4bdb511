/** One capture: the streams that take part in it, and the graph that their work goes to. */
import { hipMemAllocationType, hipMemLocationType, type hipStreamCaptureMode } from "@hipts/core";
import { fail } from "../errors.ts";
import { newHandle } from "../handles.ts";
import type { Pool } from "../memory/pool.ts";
import type { StreamCapture } from "../streams/capture-hooks.ts";
import type { Event, EventRecord } from "../streams/event.ts";
import type { Operation } from "../streams/operations.ts";
import type { Stream } from "../streams/stream.ts";
import { allocateContent, freeContent } from "./builders.ts";
import { type Content, capturedContent } from "./content.ts";
import type { Graph, GraphNode } from "./graph.ts";
import type { MemoryBlock } from "./graph-memory.ts";
import type { Graphs } from "./graphs.ts";

export interface CapturedRecord {
  readonly capture: Capture;
  readonly tails: readonly GraphNode[];
  /** The event's queued record at the time. A newer one means that the event has left the capture. */
  readonly queued: EventRecord | undefined;
}

export class Capture {
  readonly id = newHandle();
  readonly origin: CapturingStream;
  /** Captured nodes that must end up before the origin's last work. */
  readonly toJoin = new Set<GraphNode>();
  invalidated = false;
  readonly #members = new Set<CapturingStream>();

  constructor(
    readonly graphs: Graphs,
    readonly graph: Graph,
    stream: Stream,
    readonly mode: hipStreamCaptureMode,
    /** Called when the capture is over, with whether its graph is whole. */
    private readonly onEnd: (whole: boolean) => void,
  ) {
    graph.keepers++;
    this.origin = this.include(stream);
  }

  include(stream: Stream): CapturingStream {
    const member = new CapturingStream(this, stream);
    this.#members.add(member);
    stream.capture = member;
    return member;
  }

  /** The nodes that an event stands for, if this capture has its latest record. */
  tailsOf(event: Event): readonly GraphNode[] | undefined {
    const captured = this.graphs.capturedEvents.get(event);
    return captured?.capture === this && captured.queued === event.record ? captured.tails : undefined;
  }

  checkValid(): void {
    if (!this.invalidated) return;
    fail(
      "hipErrorStreamCaptureInvalidated",
      "an earlier call was refused, which ruined the capture",
      "End it and begin again.",
    );
  }

  /** The capture is over even if this throws. */
  end(): Graph {
    const { tails } = this.origin;
    const unjoined = [...this.toJoin].some(
      (node) => this.graph.has(node) && node.dependents.size === 0 && !tails.has(node),
    );
    this.close(!this.invalidated && !unjoined);
    this.checkValid();
    if (unjoined) {
      const hint = "Record an event on each forked stream, and have the first stream wait for it.";
      fail(
        "hipErrorStreamCaptureUnjoined",
        "a forked stream has work that the first stream does not wait for",
        hint,
      );
    }
    return this.graph;
  }

  close(whole: boolean): void {
    for (const { stream } of this.#members) stream.capture = undefined;
    this.graph.keepers--;
    this.onEnd(whole);
  }
}

export class CapturingStream implements StreamCapture {
  /** What the stream's next node will depend on. */
  tails = new Set<GraphNode>();
  /** Blocks that this stream has freed, by size. Its later allocations follow that, so they can have them. */
  readonly #spares = new Map<number, MemoryBlock[]>();

  constructor(
    readonly capture: Capture,
    readonly stream: Stream,
  ) {}

  /** The user may have destroyed some. */
  get liveTails(): GraphNode[] {
    return [...this.tails].filter((node) => this.capture.graph.has(node));
  }

  add(operation: Operation): void {
    const { capture } = this;
    capture.checkValid();
    if (operation.kind === "recordEvent" && !operation.external) {
      const { event } = operation;
      capture.graphs.capturedEvents.set(event, { capture, tails: this.liveTails, queued: event.record });
    } else this.#append(capturedContent(operation));
  }

  allocate(size: number, { ordinal }: Pool): number {
    this.capture.checkValid();
    const poolProps = {
      allocType: hipMemAllocationType.hipMemAllocationTypePinned,
      location: { type: hipMemLocationType.hipMemLocationTypeDevice, id: ordinal },
      handleTypes: 0,
      win32SecurityAttributes: 0,
      maxSize: 0,
    };
    const spares = this.#spares.get(size);
    const spare = spares?.at(-1)?.allocation.ordinal === ordinal ? spares?.pop() : undefined;
    const parameters = { poolProps, accessDescs: [], accessDescCount: 0, bytesize: size, dptr: 0 };
    const content = allocateContent(this.capture.graphs, parameters, spare);
    this.#append(content);
    return content.parameters.dptr;
  }

  free(address: number): void {
    this.capture.checkValid();
    const content = freeContent(this.capture.graphs, address);
    const { size } = content.block.allocation;
    this.#append(content);
    if (!this.#spares.get(size)?.push(content.block)) this.#spares.set(size, [content.block]);
  }

  addTails(nodes: Iterable<GraphNode>): void {
    for (const node of nodes) this.tails.add(node);
  }

  /** The user has cut the earlier tails off on purpose, so they need no joining. */
  dropTails(): void {
    for (const node of this.tails) this.capture.toJoin.delete(node);
    this.tails.clear();
    this.#spares.clear();
  }

  abandon(): void {
    if (this === this.capture.origin) this.capture.close(false);
  }

  #append(content: Content): void {
    const { graph, toJoin } = this.capture;
    const node = graph.add(content, this.liveTails);
    toJoin.add(node);
    this.tails = new Set([node]);
  }
}
