/**
 * Stream work as plain records. Each is checked where it is built (`memory/transfers.ts`, `modules/launch.ts`)
 * and then handed to `Stream.submit`, which queues it or gives it to the stream's capture.
 */
import type { hipMemcpyKind } from "@hipts/core";
import type { Extent, Launch, Pitched } from "../device.ts";
import type { Allocation } from "../memory/allocation.ts";
import type { Reservation } from "../memory/reservation.ts";
import type { Kernel } from "../modules/module.ts";
import type { Event } from "./event.ts";

/** Memory that the device reaches. */
export interface DevicePlace extends Pitched {
  readonly memory: Allocation | Reservation;
}

/** Memory that only the host reaches: a typed array, or a whole program's own memory. */
export interface HostPlace {
  readonly bytes: Uint8Array;
  /** Where a whole program sees the bytes. */
  readonly programAddress?: number;
  readonly rowPitch: number;
  readonly slicePitch: number;
  /** Whether it is read when the copy runs, as pinned memory is, and not when the copy is submitted. */
  readonly registered: boolean;
}

export type Place = DevicePlace | HostPlace;

export interface LaunchOperation extends Launch {
  readonly kind: "launch";
  readonly function: Kernel;
  /** The handle or host address by which the caller named the kernel. */
  readonly named: number;
}

export interface CopyOperation {
  readonly kind: "copy";
  readonly to: Place;
  readonly from: Place;
  /** What the caller declared. The places decide what happens. */
  readonly direction: hipMemcpyKind;
  readonly extent: Extent;
}

export interface FillOperation {
  readonly kind: "fill";
  readonly to: DevicePlace;
  readonly extent: Extent;
  readonly value: number;
  readonly elementBytes: 1 | 2 | 4;
}

/** Runs after earlier work, and holds back later work until it returns or its promise settles. */
export interface HostOperation {
  readonly kind: "host";
  readonly callback: (userData: number) => unknown;
  readonly userData: number;
}

export interface EventOperation {
  readonly kind: "recordEvent" | "waitEvent";
  readonly event: Event;
  /** In a capture, whether this becomes a node of its own instead of only joining streams. */
  readonly external?: boolean;
}

/** Holds back later work until the little-endian number at `at` passes the test. */
export interface WaitValueOperation {
  readonly kind: "waitValue";
  readonly at: DevicePlace;
  readonly bytes: 4 | 8;
  readonly test: (value: bigint) => boolean;
}

export type Operation =
  LaunchOperation | CopyOperation | FillOperation | HostOperation | EventOperation | WaitValueOperation;

export function isHostPlace(place: Place): place is HostPlace {
  return "bytes" in place;
}
