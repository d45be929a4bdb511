/** Gets a `GPUDevice`, and says what it can do. */
import type { WebGpuObject } from "@hipts/core";
import { isNode } from "@hipts/threads";
import type { AdapterTraits } from "./kernel-abi.ts";
import { environment, loadPlatform } from "./platform.ts";

export interface WebGpuOptions {
  /** A device to run on, such as the one that a page renders with. Closing the gpu leaves it open. */
  readonly device?: WebGpuObject<"GPUDevice">;
  /** With `false`, only what every WebGPU adapter has is used: no optional feature, and the default limits. */
  readonly optionalFeatures?: boolean;
  /** How much may be allocated in all. WebGPU does not tell how much memory a card has. */
  readonly memoryBytes?: number;
}

export interface Adapter {
  readonly device: GPUDevice;
  readonly ownsDevice: boolean;
  readonly name: string;
  readonly traits: AdapterTraits;
  readonly hasTimestamps: boolean;
}

const FEATURES: readonly GPUFeatureName[] = ["subgroups", "timestamp-query"];
const LIMITS = [
  "maxBufferSize",
  "maxStorageBufferBindingSize",
  "maxStorageBuffersPerShaderStage",
  "maxComputeWorkgroupStorageSize",
  "maxComputeInvocationsPerWorkgroup",
  "maxComputeWorkgroupSizeX",
  "maxComputeWorkgroupSizeY",
  "maxComputeWorkgroupSizeZ",
  "maxImmediateSize",
] as const;

export function nameOf({ device, vendor, architecture }: GPUAdapterInfo): string {
  return device.replace(/-+$/, "") || `${vendor} ${architecture}`.trim() || "adapter";
}

/** Rejects with a phrase that says what is missing. */
export async function findAdapter(): Promise<GPUAdapter> {
  const { gpu, quietly } = await loadPlatform();
  const adapter = await quietly(() => gpu.requestAdapter({ powerPreference: "high-performance" }));
  if (adapter) return adapter;
  const needs = isNode && process.platform === "linux" ? ": it needs libvulkan.so.1 and a Vulkan driver" : "";
  throw new Error(`WebGPU finds no adapter${needs}`);
}

async function requestDevice(withOptional: boolean): Promise<GPUDevice> {
  const [adapter, { quietly }] = await Promise.all([findAdapter(), loadPlatform()]);
  const descriptor: GPUDeviceDescriptor = {
    requiredFeatures: FEATURES.filter((feature) => adapter.features.has(feature)),
    requiredLimits: Object.fromEntries(
      LIMITS.filter((limit) => limit in adapter.limits).map((limit) => [limit, adapter.limits[limit]]),
    ),
  };
  return quietly(() => adapter.requestDevice(withOptional ? descriptor : {}));
}

export async function openAdapter(options: WebGpuOptions): Promise<Adapter> {
  const withOptional = options.optionalFeatures ?? environment("HIPTS_WEBGPU_FEATURES") !== "none";
  const device = options.device ?? (await requestDevice(withOptional));
  const { limits, adapterInfo: info } = device;
  const has = (feature: GPUFeatureName): boolean => withOptional && device.features.has(feature);
  const hasOneSubgroupSize = has("subgroups") && info.subgroupMinSize === info.subgroupMaxSize;
  const { gpu } = await loadPlatform();
  const hasImmediates = withOptional && gpu.wgslLanguageFeatures.has("immediate_address_space");
  return {
    device,
    ownsDevice: !options.device,
    name: nameOf(info),
    hasTimestamps: has("timestamp-query"),
    traits: {
      maxInvocations: Math.min(limits.maxComputeInvocationsPerWorkgroup, limits.maxComputeWorkgroupSizeX),
      maxWorkgroupBytes: limits.maxComputeWorkgroupStorageSize,
      subgroupSize: hasOneSubgroupSize ? (info.subgroupMinSize ?? 0) : 0,
      immediateBytes: hasImmediates ? (limits.maxImmediateSize ?? 0) : 0,
      inSoftware: info.isFallbackAdapter,
      followsIeee: info.vendor === "nvidia",
    },
  };
}
