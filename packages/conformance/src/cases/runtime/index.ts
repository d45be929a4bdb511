import type { Case } from "../../case.ts";
import { fillCases } from "./fills.ts";

export const runtimeCases: readonly Case[] = [...fillCases];
