export * from "./api/codec.ts";
export * from "./api/constants.ts";
export * from "./api/enums/index.ts";
export { errorName, errorString } from "./api/errors.ts";
export * from "./api/layout.ts";
export { API_CALLBACKS, API_CONSTANTS, API_ENUMS, API_HANDLES, API_TYPE_ALIASES } from "./api/named-types.ts";
export * from "./api/schema.ts";
export * from "./api/table.ts";
export type * from "./api/types.generated.ts";
export * from "./api/values.ts";
export * from "./backend.ts";
export * from "./compiler.ts";
export { Connection } from "./connection.ts";
export * from "./error.ts";
export * from "./open.ts";
export { checkOptionNames } from "./option-names.ts";
export * from "./signature.ts";
export { DeviceArray, HostVisibleArray } from "./typed/device-array.ts";
export type { ElementType, TypedArray } from "./typed/element-types.ts";
export * from "./typed/gpu.ts";
export * from "./typed/kernel.ts";
export * from "./typed/module.ts";
export {
  type CreateEventOptions,
  type CreateStreamOptions,
  GpuEvent,
  Graph,
  Stream,
  type StreamLike,
  type StreamOptions,
} from "./typed/stream.ts";
