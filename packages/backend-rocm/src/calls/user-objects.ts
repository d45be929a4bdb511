/** The vendor frees a user object with its last reference, so the user's own are counted first. */
import { hipUserObjectRetainFlags } from "@hipts/core";
import { expectFlags, expectValue } from "../errors.ts";
import { addon } from "../native/addon.ts";
import type { Functions } from "../native/binding.ts";
import type { Session } from "../session.ts";

const { hipGraphUserObjectMove } = hipUserObjectRetainFlags;

export function userObjectFunctions({ direct, handles, hostFunctions }: Session): Functions {
  /** By object, and then by graph, where 0 is the user. */
  const references = new Map<number, Map<number, number>>();
  const held = (object: number, holder: number): number => references.get(object)?.get(holder) ?? 0;
  const change = (object: number, holder: number, count: number): void =>
    void references.get(object)?.set(holder, held(object, holder) + count);
  const expectHeld = (object: number, holder: number, count: number): void =>
    expectValue(
      count > 0 && held(object, holder) >= count,
      `${held(object, holder)} references are held, and the count is ${count}`,
    );
  return {
    hipUserObjectCreate(pointer, destroy, count, flags) {
      expectValue(destroy && count > 0, "the destructor is null, or the count is 0");
      const id = hostFunctions.register(() => destroy(pointer), "destructor");
      const object = direct.hipUserObjectCreate(id, addon().runLater as never, count, flags);
      // The vendor may give the address to the next object before the destructor has run.
      const native = handles.native("hipUserObject_t", object);
      handles.delete(object);
      references.delete(object);
      const fresh = handles.adopt("hipUserObject_t", native);
      references.set(fresh, new Map([[0, count]]));
      return fresh;
    },
    hipUserObjectRetain(object, count) {
      expectHeld(object, 0, Math.min(count, 1));
      direct.hipUserObjectRetain(object, count);
      change(object, 0, count);
    },
    hipUserObjectRelease(object, count) {
      expectHeld(object, 0, count);
      direct.hipUserObjectRelease(object, count);
      change(object, 0, -count);
    },
    hipGraphRetainUserObject(graph, object, count, flags) {
      expectFlags(flags, hipGraphUserObjectMove);
      expectHeld(object, 0, flags ? count : Math.min(count, 1));
      direct.hipGraphRetainUserObject(graph, object, count, flags);
      change(object, graph, count);
      if (flags) change(object, 0, -count);
    },
    hipGraphReleaseUserObject(graph, object, count) {
      expectHeld(object, graph, count);
      direct.hipGraphReleaseUserObject(graph, object, count);
      change(object, graph, -count);
    },
  };
}
