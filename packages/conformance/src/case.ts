import type { CompileOptions } from "@hipts/core";
import type { Capability } from "./capabilities.ts";
import type { Fixture } from "./fixture.ts";

/** Device code that cases share. It is compiled once, and loaded once for each device. */
export interface Kernels extends CompileOptions {
  readonly source: string;
}

type Choices = Readonly<Record<string, readonly (string | number | boolean)[]>>;
type Chosen<Parameters extends Choices> = { readonly [Name in keyof Parameters]: Parameters[Name][number] };

export interface CaseSettings {
  /** Loaded before the case starts, for `t.kernel` and `t.module`. */
  readonly kernels?: Kernels;
  /** The case is skipped on a device that reports the lack of any of these. */
  readonly needs?: readonly Capability[];
  /** The case leaves the gpu unfit for others (a fault, a reset, a changed limit), so it gets its own. */
  readonly isolated?: boolean;
  /** Replaces the usual time limit. */
  readonly seconds?: number;
}

export interface Case extends CaseSettings {
  /** Such as `memset/fills-range?bytes=3&offset=1`. */
  readonly id: string;
  run(t: Fixture): void | Promise<void>;
}

export interface DefineCase {
  (name: string, body: Case["run"]): void;
  /** Makes one case for each combination of `params`. */
  <const Parameters extends Choices>(
    name: string,
    settings: CaseSettings & { readonly params?: Parameters },
    body: (t: Fixture, params: Chosen<Parameters>) => void | Promise<void>,
  ): void;
}

function combinations(choices: Choices): Chosen<Choices>[] {
  return Object.entries(choices).reduce<Chosen<Choices>[]>(
    (partial, [name, values]) =>
      partial.flatMap((chosen) => values.map((value) => ({ ...chosen, [name]: value }))),
    [{}],
  );
}

/** The cases of one topic. `shared` applies to each, and a case's `needs` add to the shared ones. */
export function defineCases(topic: string, shared: CaseSettings, define: (test: DefineCase) => void): Case[] {
  const cases: Case[] = [];
  type Settings = CaseSettings & { readonly params?: Choices };
  type Body = (t: Fixture, params: Chosen<Choices>) => void | Promise<void>;
  define(((name: string, ...rest: [Body] | [Settings, Body]): void => {
    const [{ params = {}, ...own }, body] = rest.length === 1 ? [{} as Settings, rest[0]] : rest;
    for (const chosen of combinations(params)) {
      const query = Object.entries(chosen).map(([key, value]) => `${key}=${value}`);
      cases.push({
        ...shared,
        ...own,
        needs: [...(shared.needs ?? []), ...(own.needs ?? [])],
        id: `${topic}/${name}${query.length > 0 ? `?${query.join("&")}` : ""}`,
        run: (t) => body(t, chosen),
      });
    }
  }) as DefineCase);
  return cases;
}

/** Whether `query` is the id, or a start of it that ends at a `/`, `?` or `&`. */
export function matches(id: string, query: string): boolean {
  return id.startsWith(query) && (/[/?&]$/.test(query) || /^([/?&]|$)/.test(id.slice(query.length)));
}
