export type HipImplementation = Record<string, (...values: never[]) => unknown>;
