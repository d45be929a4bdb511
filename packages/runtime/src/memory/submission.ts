/** Queues a copy or fill, with the waits that HIP implies for the memory that it touches. */
import type { Context } from "../context.ts";
import { allDone } from "../streams/marker.ts";
import { isHostPlace, type Place } from "../streams/operations.ts";
import type { Transfer } from "../streams/pieces.ts";
import type { Stream } from "../streams/stream.ts";
import type { Allocation } from "./allocation.ts";

export function submitTransfer(context: Context, stream: Stream, transfer: Transfer | undefined): void {
  if (!transfer) return;
  const owners = owningDevices(transfer);
  submitAmong(context, stream, transfer, owners.includes(stream.ordinal) ? [] : owners);
  if (!stream.capture && endsBeforeReturn(transfer)) context.lastHostCopy = stream.mark();
}

export function submitAndWait(
  context: Context,
  stream: Stream,
  transfer: Transfer | undefined,
): Promise<void> | undefined {
  if (!transfer) return undefined;
  submitAmong(context, stream, transfer, owningDevices(transfer));
  return stream.capture ? undefined : context.wait([stream.mark()]);
}

/**
 * For the calls that take no stream. One that stays within the device does not make the host wait for earlier
 * work, which may itself be waiting for the host.
 */
export function submitBlocking(context: Context, transfer: Transfer | undefined): Promise<void> | undefined {
  const stream = context.current.nullStream;
  if (transfer && staysWithin(stream.ordinal, transfer) && !allDone(stream.outstanding())) {
    return void stream.submit(transfer);
  }
  return submitAndWait(context, stream, transfer);
}

/** The transfer also takes its turn in the null streams of these devices. */
function submitAmong(context: Context, stream: Stream, transfer: Transfer, ordinals: number[]): void {
  const others = stream.capture ? [] : ordinals.filter((ordinal) => ordinal !== stream.ordinal);
  const nullStreams = others.map((ordinal) => context.devices[ordinal].nullStream);
  for (const other of nullStreams) stream.waitFor(other.markAsWork());
  stream.submit(transfer);
  for (const other of nullStreams) other.waitFor(stream.mark());
}

function deviceMemoryAt(place: Place): Allocation | undefined {
  return !isHostPlace(place) && place.memory.kind === "device" ? place.memory : undefined;
}

/** A fill runs where its stream is, whoever owns the memory. */
function owningDevices(transfer: Transfer): number[] {
  if (transfer.kind === "fill") return [];
  return [transfer.to, transfer.from].flatMap((place) => deviceMemoryAt(place)?.ordinal ?? []);
}

/** Whether the host cannot see the memory, and has not asked to wait for it with `SYNC_MEMOPS`. */
function staysWithin(ordinal: number, transfer: Transfer): boolean {
  // AMD's runtime waits for a fill that starts inside an allocation.
  if (transfer.kind === "fill" && transfer.to.address !== transfer.to.memory.address) return false;
  const places = transfer.kind === "fill" ? [transfer.to] : [transfer.to, transfer.from];
  return places.map(deviceMemoryAt).every((memory) => memory?.ordinal === ordinal && !memory.syncMemops);
}

function isPageable(place: Place): boolean {
  return isHostPlace(place) && !place.registered;
}

/** In C, even an asynchronous copy has ended on return if it is to pageable memory, or from it to pinned. */
function endsBeforeReturn(transfer: Transfer): boolean {
  if (transfer.kind === "fill") return false;
  const { to, from } = transfer;
  const toPinned = isHostPlace(to) || to.memory.kind === "pinned" || to.memory.kind === "registered";
  return isPageable(to) || (isPageable(from) && toPinned);
}
