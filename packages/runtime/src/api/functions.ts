import type { HipImplementation } from "@hipts/core";

/** A topic's share of the API. */
export type Functions = Partial<HipImplementation>;
