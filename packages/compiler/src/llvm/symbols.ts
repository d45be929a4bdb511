/** Numbers the functions and variables that are in use, in the order in which they are first named. */
import type { LocationId } from "@hipts/kernel-ir";
import type { MetadataNode } from "./debug/metadata.ts";
import { nameFromSymbol } from "./debug/names.ts";
import { MalformedIrError, Untranslatable } from "./errors.ts";
import type { ModuleContext } from "./module-context.ts";
import { type FunctionHeader, isKernel, readHeader } from "./text/function-syntax.ts";
import { NAME } from "./text/scanner.ts";

export interface UsedSymbol {
  readonly name: string;
  /** The user's line that needs it, for errors in what has no line of its own. */
  readonly firstUse: LocationId;
}

export interface FunctionSymbol extends UsedSymbol {
  readonly header: FunctionHeader;
  readonly body: string;
  readonly subprogram: MetadataNode | undefined;
  address?: number;
}

/** A number, or with `global` a place in that variable. */
export interface Address {
  readonly global?: number;
  readonly offset: bigint;
}

/** Clang keeps a `__managed__` variable under this suffix, and a pointer to it under its own name. */
export const MANAGED_SUFFIX = ".managed";

/** Pointers to member functions use the low bits. */
const FUNCTION_ALIGN = 4;
const ALIAS = new RegExp(`^[a-z_ ]*\\balias .* @(${NAME})$`);
const ABSENT_VIRTUAL = /^__cxa_(?:pure|deleted)_virtual$/;

export class Symbols {
  readonly functions: FunctionSymbol[] = [];
  readonly variables: UsedSymbol[] = [];
  private readonly indices = new Map<string, number>();
  private addressesTaken = 0;

  constructor(private readonly module: ModuleContext) {}

  resolveAlias(name: string): string {
    const target = ALIAS.exec(this.module.outline.variables.get(name) ?? "")?.[1];
    return target === undefined ? name : this.resolveAlias(target);
  }

  isFunction(name: string): boolean {
    const { functions, declaredFunctions } = this.module.outline;
    return functions.has(this.resolveAlias(name)) || declaredFunctions.has(name);
  }

  /** The variable that holds the data, if `name` is the pointer to a `__managed__` variable. */
  managedStorage(name: string): string | undefined {
    const storage = name.replace(/"?$/, `${MANAGED_SUFFIX}$&`);
    return this.module.outline.variables.has(storage) ? storage : undefined;
  }

  addKernel(name: string, firstUse: LocationId): FunctionSymbol {
    return this.functions[this.addFunction(name, firstUse)];
  }

  functionIndex(name: string, firstUse: LocationId): number {
    if (isKernel(this.module.outline.functions.get(name)?.header ?? "")) {
      throw new Untranslatable(`device code cannot call or launch the kernel ${nameFromSymbol(name)}`);
    }
    return this.indices.get(name) ?? this.addFunction(name, firstUse);
  }

  addressOf(symbol: string, firstUse: LocationId): Address {
    const name = this.resolveAlias(symbol);
    if (this.module.outline.variables.has(name)) {
      const global = this.indices.get(name) ?? this.variables.push({ name, firstUse }) - 1;
      this.indices.set(name, global);
      return { global, offset: 0n };
    }
    if (!this.isFunction(name)) throw new MalformedIrError(`@${name} is not declared`);
    if (ABSENT_VIRTUAL.test(name)) return { offset: 0n };
    const target = this.functions[this.functionIndex(name, firstUse)];
    target.address ??= FUNCTION_ALIGN * ++this.addressesTaken;
    return { offset: BigInt(target.address) };
  }

  private addFunction(name: string, firstUse: LocationId): number {
    const { outline, types, metadata } = this.module;
    const text = outline.functions.get(name);
    if (!text)
      throw new Untranslatable(`${nameFromSymbol(name)} is used in device code but has no definition there`);
    const header = readHeader(text.header, outline, types);
    const subprogram = metadata.attachedTo(text.header);
    this.indices.set(name, this.functions.length);
    return this.functions.push({ name, firstUse, header, body: text.body, subprogram }) - 1;
  }
}
