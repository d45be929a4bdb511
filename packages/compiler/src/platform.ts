/** Node's modules are reached through `process.getBuiltinModule`, so that one bundle serves browsers too. */
export const isNode = globalThis.process?.versions?.node !== undefined;
