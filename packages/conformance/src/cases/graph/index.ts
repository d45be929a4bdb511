import type { Case } from "../../case.ts";
import { captureCases } from "./capture.ts";
import { executableCases } from "./executables.ts";
import { nodeCases } from "./nodes.ts";
import { memoryCases, userObjectCases } from "./resources.ts";
import { structureCases } from "./structure.ts";

export const graphCases: readonly Case[] = [
  ...structureCases,
  ...nodeCases,
  ...executableCases,
  ...memoryCases,
  ...userObjectCases,
  ...captureCases,
];
