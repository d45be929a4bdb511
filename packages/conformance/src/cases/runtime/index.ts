import type { Case } from "../../case.ts";
import { allocationCases } from "./allocation.ts";
import { badInputCases } from "./bad-input.ts";
import { contextCases } from "./contexts.ts";
import { cooperationCases } from "./cooperation.ts";
import { copyCases } from "./copies.ts";
import { deviceManagementCases } from "./devices.ts";
import { entryPointCases } from "./entry-points.ts";
import { errorCases } from "./errors.ts";
import { eventCases } from "./events.ts";
import { fillCases } from "./fills.ts";
import { functionCases } from "./functions.ts";
import { hiprtcCases } from "./hiprtc.ts";
import { hostMemoryCases } from "./host-memory.ts";
import { impliedWaitCases } from "./implied-waits.ts";
import { launchCases } from "./launches.ts";
import { managedCases } from "./managed.ts";
import { moduleCases } from "./modules.ts";
import { orderingCases } from "./ordering.ts";
import { peerCases } from "./peers.ts";
import { pitchedCopyCases } from "./pitched-copies.ts";
import { pointerCases } from "./pointers.ts";
import { poolCases } from "./pools.ts";
import { streamValueCases } from "./stream-values.ts";
import { streamCases } from "./streams.ts";
import { unsupportedCases } from "./unsupported.ts";
import { virtualMemoryCases } from "./virtual-memory.ts";

export const runtimeCases: readonly Case[] = [
  deviceManagementCases,
  contextCases,
  peerCases,
  errorCases,
  entryPointCases,
  allocationCases,
  hostMemoryCases,
  pointerCases,
  managedCases,
  virtualMemoryCases,
  poolCases,
  fillCases,
  copyCases,
  pitchedCopyCases,
  streamCases,
  orderingCases,
  impliedWaitCases,
  eventCases,
  streamValueCases,
  launchCases,
  cooperationCases,
  functionCases,
  moduleCases,
  hiprtcCases,
  badInputCases,
  unsupportedCases,
].flat();
