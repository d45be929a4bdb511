/** Translates global variables: device, constant, managed and shared ones, strings and vtables. */
import type { Global, LocationId } from "@hipts/kernel-ir";
import { isLibrary } from "./debug/locations.ts";
import type { MetadataNode } from "./debug/metadata.ts";
import { nameFromSymbol, qualifiedName } from "./debug/names.ts";
import { Untranslatable } from "./errors.ts";
import { SMALLEST_VARIABLE_ALIGN } from "./function-context.ts";
import { initialContents } from "./initializers.ts";
import type { ModuleContext } from "./module-context.ts";
import { MANAGED_SUFFIX, type UsedSymbol } from "./symbols.ts";
import { type Modifiers, Scanner, unquote } from "./text/scanner.ts";
import { alignOf, sizeOf, TYPE_WORD } from "./text/types.ts";

const DEVICE_SPACE = "1";
const SHARED_SPACE = "3";
const CONSTANT_SPACE = "4";
const LARGEST_VARIABLE = 2 ** 32 - 1;

function declarationOf(module: ModuleContext, definition: string): MetadataNode | undefined {
  return module.metadata.attachedTo(definition)?.child("var");
}

function isUserVariable(modifiers: Modifiers, declaration: MetadataNode | undefined): boolean {
  const space = modifiers.get("addrspace");
  return (space === DEVICE_SPACE || space === CONSTANT_SPACE) && !!declaration && !isLibrary(declaration);
}

/** The variables that host code can look up, which are kept even if no kernel uses them. */
export function userVariables(module: ModuleContext): string[] {
  return [...module.outline.variables]
    .filter(([, definition]) =>
      isUserVariable(new Scanner(definition).modifiers(TYPE_WORD), declarationOf(module, definition)),
    )
    .map(([name]) => name);
}

function isExternal(modifiers: Modifiers): boolean {
  return modifiers.has("external") || modifiers.has("extern_weak");
}

function spaceOf(symbol: string, modifiers: Modifiers): Global["space"] {
  const space = modifiers.get("addrspace");
  if (space === SHARED_SPACE) return isExternal(modifiers) ? "dynamicShared" : "shared";
  if (isExternal(modifiers)) {
    throw new Untranslatable(`${nameFromSymbol(symbol)} is used in device code but has no definition there`);
  }
  if (symbol.endsWith(MANAGED_SUFFIX)) return "managed";
  return space === CONSTANT_SPACE || modifiers.has("constant") ? "constant" : "device";
}

function translate(module: ModuleContext, name: string, definition: string, at: LocationId): Global {
  const storage = module.symbols.managedStorage(name);
  const scanner = new Scanner(definition);
  const modifiers = scanner.modifiers(TYPE_WORD);
  const type = module.types.read(scanner);
  const linkerName = unquote(name);
  const space = spaceOf(linkerName, modifiers);
  const isShared = space === "shared" || space === "dynamicShared";
  const size = space === "dynamicShared" ? 0 : sizeOf(type);
  if (size > LARGEST_VARIABLE)
    throw new Untranslatable(`this variable has ${size} bytes; the limit is 4 GiB`);
  const written = isExternal(modifiers) ? undefined : module.operands.read(scanner, type);
  const constant = storage ? ({ type, kind: "global", name: storage } as const) : written;
  const declaration = declarationOf(module, definition);
  const symbol = storage ? `${linkerName}.pointer` : linkerName.replace(/\.managed$/, "");
  const sourceName = isShared ? declaration?.text("name") : qualifiedName(declaration);
  const align = Number(/, align (\d+)/.exec(scanner.rest())?.[1] ?? alignOf(type));
  return {
    name: storage ? symbol : sourceName || nameFromSymbol(symbol),
    symbol,
    space,
    size,
    align: Math.max(align, SMALLEST_VARIABLE_ALIGN),
    ...(isUserVariable(modifiers, declaration) && {
      type: module.sourceTypes.of(declaration?.child("type")),
    }),
    ...(constant && !isShared && initialContents(module, constant, at)),
  };
}

export function readVariable(module: ModuleContext, { name, firstUse }: UsedSymbol): Global {
  const definition = module.outline.variables.get(name) ?? "";
  const at = module.locations.of(declarationOf(module, definition)) || firstUse;
  return module.locations.blaming(
    () => at,
    () => translate(module, name, definition, at),
  );
}
