import type { Case } from "../../case.ts";
import { intrinsicCases } from "./intrinsics.ts";
import { languageCases } from "./language.ts";
import { launchCases } from "./launches.ts";
import { mathCases } from "./math.ts";
import { synchronizationCases } from "./synchronization.ts";

export const deviceCases: readonly Case[] = [
  ...languageCases,
  ...launchCases,
  ...synchronizationCases,
  ...intrinsicCases,
  ...mathCases,
];
