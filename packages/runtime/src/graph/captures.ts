import { type HipErrorName, hipEventWaitExternal, hipStreamCaptureMode } from "@hipts/core";
import { checkFlags, fail } from "../errors.ts";
import type { CaptureRules } from "../streams/capture-hooks.ts";
import type { Event } from "../streams/event.ts";
import type { Stream } from "../streams/stream.ts";
import { Capture, type CapturingStream } from "./capture.ts";
import type { Graph } from "./graph.ts";
import type { Graphs } from "./graphs.ts";

const { hipStreamCaptureModeGlobal, hipStreamCaptureModeRelaxed } = hipStreamCaptureMode;
const END_FIRST = "End the capture first.";

export function capturing(stream: Stream): CapturingStream | undefined {
  return stream.capture as CapturingStream | undefined;
}

/** Invalidates the captures and throws, if there are any. */
function refuse(captures: readonly Capture[], error: HipErrorName, detail: string, hint = END_FIRST): void {
  if (captures.length === 0) return;
  for (const capture of captures) capture.invalidated = true;
  fail(error, detail, hint);
}

/** The open captures, and what they forbid. A gpu has one host thread, so global and thread-local are alike. */
export class Captures implements CaptureRules {
  threadMode: hipStreamCaptureMode = hipStreamCaptureModeGlobal;
  #open: readonly Capture[] = [];

  constructor(private readonly graphs: Graphs) {}

  /** Whether the null stream would have to wait for a stream that is being captured. */
  get blockNullStream(): boolean {
    return this.#open.some(({ origin, invalidated }) => !invalidated && origin.stream.role === "blocking");
  }

  /** Without `given`, the capture makes a graph, and destroys it again if it fails. */
  begin(stream: Stream, mode: hipStreamCaptureMode, given: Graph | undefined): Capture {
    const graph = given ?? this.graphs.create(stream.ordinal);
    const capture: Capture = new Capture(this.graphs, graph, stream, mode, (whole) => {
      this.#setOpen(this.#open.filter((other) => other !== capture));
      if (!whole && !given) graph.destroy();
    });
    this.#setOpen([...this.#open, capture]);
    return capture;
  }

  beforeUnsafeCall(): void {
    if (this.threadMode === hipStreamCaptureModeRelaxed) return;
    refuse(
      this.#open.filter(({ mode }) => mode !== hipStreamCaptureModeRelaxed),
      "hipErrorStreamCaptureUnsupported",
      "this call is not safe while a stream is being captured",
      "End the capture first, or begin it with hipStreamCaptureModeRelaxed.",
    );
  }

  beforeImplicitWait(): void {
    const detail = "this call waits on the null stream, but a stream is being captured";
    refuse(this.#open, "hipErrorStreamCaptureImplicit", detail, "Use its Async form on the captured stream.");
  }

  beforeDeviceWait(): void {
    refuse(this.#open, "hipErrorStreamCaptureUnsupported", "the device has a stream that is being captured");
  }

  beforeStreamWait(stream: Stream): void {
    const member = capturing(stream);
    if (member) refuse([member.capture], "hipErrorStreamCaptureUnsupported", "the stream is being captured");
    if (stream.role !== "null") this.beforeUnsafeCall();
  }

  beforeEventWait(event: Event): void {
    const captures = this.#open.filter((capture) => capture.tailsOf(event));
    refuse(captures, "hipErrorCapturedEvent", "the event was last recorded in a capture");
  }

  waitEvent(stream: Stream, event: Event, flags: number): boolean {
    const member = capturing(stream);
    const source = this.#open.findLast((capture) => capture.tailsOf(event));
    if (!source && !member) return false;
    checkFlags(flags, hipEventWaitExternal);
    if (member && flags === hipEventWaitExternal) member.add({ kind: "waitEvent", event, external: true });
    else if (source) this.#join(stream, source, event);
    else if (event.record?.position.stream.capture) {
      fail("hipErrorStreamCaptureIsolation", "the event was recorded before its stream's capture began");
    } else if (event.record) stream.waitFor(event.record.marker);
    return true;
  }

  #join(stream: Stream, source: Capture, event: Event): void {
    if (stream.role === "null")
      fail("hipErrorInvalidHandle", "the null stream cannot wait for a captured event");
    source.checkValid();
    const member = capturing(stream) ?? source.include(stream);
    if (member.capture !== source) {
      refuse([member.capture, source], "hipErrorStreamCaptureMerge", "the event belongs to another capture");
    }
    member.addTails(source.tailsOf(event) ?? []);
  }

  #setOpen(open: readonly Capture[]): void {
    this.#open = open;
    this.graphs.context.scheduler.captures = open.length > 0 ? this : undefined;
  }
}
