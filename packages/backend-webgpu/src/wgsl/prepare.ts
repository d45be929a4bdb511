/** Runs the passes that come before any decision about memory, on a kernel and the functions that it calls. */
import {
  attachOrigins,
  findDefinitions,
  forEachStatement,
  type IrFunction,
  type KernelModule,
  type LaunchShape,
  type Loop,
  mainExitOf,
  specialise,
  stronglyConnected,
  unrollLoops,
} from "@hipts/kernel-ir";
import type { KernelFacts, KernelVariant, Root } from "../kernel-abi.ts";
import { fuseMultiplyAdds } from "./fused.ts";
import { fixedValue } from "./intrinsics.ts";
import { isAllocation, type MemoryObject, Provenance } from "./memory/provenance.ts";
import { expandPrintf } from "./printf.ts";
import { simplify } from "./simplify.ts";

/** A call counts as this much of the stack, plus its arrays. Drivers are slow to compile deep stacks. */
const BYTES_PER_CALL = 64;
const LEAST_DEPTH = 32;
const GREATEST_DEPTH = 4096;

const UNROLLED_ROUNDS = 4;
const UNROLLED_SIZE = 48;
const NEVER_UNROLLED: ReadonlySet<string> = new Set(
  "loop call printf barrier warpBarrier ballot shuffle".split(" "),
);

/** Functions that call each other. */
export interface Cycle {
  readonly name: string;
  readonly members: readonly number[];
  /** The most calls that can be under way. */
  readonly limit: number;
}

export interface Prepared {
  readonly functions: Map<number, IrFunction>;
  readonly cycles: readonly Cycle[];
}

type Variant = LaunchShape & Pick<KernelVariant, "adapter" | "known" | "stackBytes">;

function calleesOf({ body }: IrFunction): number[] {
  const callees: number[] = [];
  forEachStatement(body, (statement) => {
    if (statement.op === "call") callees.push(statement.callee);
  });
  return callees;
}

function prints({ body }: IrFunction): boolean {
  let found = false;
  forEachStatement(body, ({ op }) => {
    found ||= op === "printf";
  });
  return found;
}

/** Without a variant, the functions are left as general as they are. */
export function prepare(module: KernelModule, kernel: number, variant?: Variant): Prepared {
  const entry = module.kernels[kernel].function;
  const components = stronglyConnected([entry], (fn) => calleesOf(module.functions[fn]));
  const original = new Map(
    components.flatMap(({ members }) => members).map((fn) => [fn, module.functions[fn]]),
  );
  const provenance = new Provenance(module, original);
  const functions = new Map<number, IrFunction>();
  const cycles: Cycle[] = [];
  for (const { members, isCycle } of components) {
    const name = `cycle${members[0]}`;
    const limit = depthLimit(
      members.map((fn) => module.functions[fn]),
      variant?.stackBytes ?? 0,
    );
    if (isCycle) cycles.push({ name, members, limit });
    for (const fn of members) {
      const source = module.functions[fn];
      const simplified = simplify(prints(source) ? expandPrintf(module, original, fn, provenance) : source, {
        launch: variant?.known,
        recursion: isCycle ? { limit, depth: (builder) => fixedValue(builder, `${name}_depth`) } : undefined,
      });
      functions.set(fn, attachOrigins(variant ? tune(simplified, variant) : simplified));
    }
  }
  return { functions, cycles };
}

/** A GPU's driver unrolls a loop itself unless checks stay in it, as they do if its end is not a constant. */
function tune(source: IrFunction, variant: Variant): IrFunction {
  const specialised = specialise(variant.adapter.followsIeee ? fuseMultiplyAdds(source) : source, variant);
  if (variant.adapter.inSoftware) return specialised;
  const definitions = findDefinitions([specialised.body]);
  const isWanted = (loop: Loop, size: number): boolean => {
    const test = definitions[mainExitOf(loop)?.args[0] ?? -1];
    let [loads, isCheap] = [false, size <= UNROLLED_SIZE];
    forEachStatement(loop.body, ({ op, results }) => {
      loads ||= op === "load";
      isCheap &&= !NEVER_UNROLLED.has(op) && specialised.types[results[0]] !== "f64";
    });
    return loads && isCheap && !test?.args.some((arg) => definitions[arg]?.op === "const");
  };
  return unrollLoops(specialised, { rounds: UNROLLED_ROUNDS, isWanted });
}

function depthLimit(members: readonly IrFunction[], stackBytes: number): number {
  const arrayBytes = members.flatMap(({ locals }) => locals).reduce((total, { size }) => total + size, 0);
  return Math.min(
    Math.max(Math.floor(stackBytes / (BYTES_PER_CALL + arrayBytes)), LEAST_DEPTH),
    GREATEST_DEPTH,
  );
}

const knownFacts = new WeakMap<object, KernelFacts>();

/** Says which memory a kernel can reach, whatever the launch. */
export function describeKernel(module: KernelModule, kernel: number): KernelFacts {
  const facts = knownFacts.get(module.kernels[kernel]) ?? findFacts(module, prepare(module, kernel));
  knownFacts.set(module.kernels[kernel], facts);
  return facts;
}

function findFacts(module: KernelModule, { functions }: Prepared): KernelFacts {
  const provenance = new Provenance(module, functions);
  const written = new Map<MemoryObject, boolean>();
  let followsPointers = false;
  const steering = new Set<number>();
  for (const [fn, { body, types }] of functions) {
    forEachStatement(body, (statement) => {
      if (
        statement.op === "argument" &&
        statement.offset >= 0 &&
        statement.offset % 4 === 0 &&
        statement.bytes >= 4
      ) {
        const words = types[statement.results[0]][0] === "i" ? statement.bytes / 4 : 0;
        for (let word = 0; word < words; word++) steering.add(statement.offset + 4 * word);
      }
      if (!("access" in statement)) return;
      const { objects, unknown } = provenance.reachOf(fn, statement.args[statement.args.length - 1]);
      followsPointers ||= unknown;
      for (const object of objects) written.set(object, written.get(object) || statement.op !== "load");
    });
  }
  const roots = [...written].filter(([object]) => isAllocation(object));
  return {
    roots: roots.map(([object, writes]) => ({ ...object, writes }) as Root),
    followsPointers,
    steeringArguments: [...steering],
  };
}
