import type { Connection, Release } from "../connection.ts";
import { describeValue } from "../describe-value.ts";
import { HipError } from "../error.ts";

/** A resource either owns something, or is a part of another and ends with it. */
export type Ownership =
  | { readonly release: Release; readonly survivesReset?: boolean }
  | { readonly partOf: Resource; readonly device?: number };

/** Something that belongs to one `Gpu`, and that can be disposed. */
export abstract class Resource {
  /** The device that was current when it was made. */
  readonly device: number;
  readonly #connection: Connection;
  readonly #owner: Resource;
  readonly #release: Release | undefined;
  readonly #resets: number;
  #disposed = false;

  constructor(connection: Connection, ownership: Ownership) {
    this.#connection = connection;
    if ("partOf" in ownership) {
      this.#owner = ownership.partOf.#owner;
      this.device = ownership.device ?? ownership.partOf.device;
      this.#resets = this.#owner.#resets;
    } else {
      this.#owner = this;
      this.#release = ownership.release;
      this.device = connection.currentDevice;
      this.#resets = ownership.survivesReset ? Infinity : (connection.resets[this.device] ?? 0);
    }
  }

  /** What messages call it. */
  abstract get [Symbol.toStringTag](): string;

  /** Why `resource` cannot be used on `connection`, if it cannot. */
  static problemWith(resource: Resource, connection: Connection): string | undefined {
    if (connection !== resource.#connection) return "belongs to another gpu";
    if (resource.#disposed) return "has been disposed";
    if (resource.#owner.#disposed)
      return `is part of ${describeValue(resource.#owner)} that has been disposed`;
    if (connection.closed) return "ended when its gpu was closed";
    if ((connection.resets[resource.device] ?? 0) > resource.#resets)
      return "ended when its device was reset";
    return undefined;
  }

  get disposed(): boolean {
    return Resource.problemWith(this, this.#connection) !== undefined;
  }

  /** Never waits. Work that is already queued still runs, and a second call does nothing. */
  dispose(): void {
    if (this.disposed) return;
    this.#disposed = true;
    if (this.#release) this.#connection.release(this.#release);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** Throws unless this resource can still be used. */
  protected use(call: string): Connection {
    const connection = this.#connection;
    const problem = Resource.problemWith(this, connection);
    if (!problem) return connection;
    throw new HipError(connection.closed ? "hipErrorDeinitialized" : "hipErrorInvalidHandle", {
      call,
      detail: `the ${this[Symbol.toStringTag]} ${problem}`,
      hint: "Make a new one, or keep this one until its last use.",
    });
  }
}

/** Checks an argument that must be a live resource of the given class, on the same gpu. */
export function checkResource<Kind extends Resource>(
  value: unknown,
  kind: abstract new (...values: never[]) => Kind,
  connection: Connection,
  names: { readonly call: string; readonly parameter: string; readonly expected: string },
): Kind {
  const { call, parameter, expected } = names;
  if (!(value instanceof kind)) {
    const detail = `${parameter} must be ${expected}, but got ${describeValue(value)}`;
    throw new HipError("hipErrorInvalidValue", { call, detail });
  }
  const problem = Resource.problemWith(value, connection);
  if (problem) throw new HipError("hipErrorInvalidHandle", { call, detail: `${parameter} ${problem}` });
  return value;
}
