/** Decides what to inline, working from the callees up so that each is simplified once and copied small. */
import type { LocationId } from "../instructions.ts";
import { UnsupportedError } from "../module.ts";
import { stronglyConnected } from "./components.ts";
import { Draft } from "./draft.ts";
import type { FlowInstruction, FlowModule } from "./graph.ts";
import { findCallTargets, lowerIndirectCalls } from "./indirect-calls.ts";
import { type Call, inlineCalls } from "./inline.ts";
import { simplifyAndPromote } from "./simplify.ts";
import { lowerSwitches } from "./switches.ts";

/** Sizes count instructions. A function past this one is worth sharing between its call sites. */
const LARGE_FUNCTION = 150;
/** A function up to this size costs about as much as a call to it. */
const TINY_FUNCTION = 16;
/** Once a caller has grown by this, it copies a function that has other call sites only where it must. */
const GROWTH_BUDGET = 30_000;
const GROWTH_LIMIT = 500_000;

interface Callee {
  readonly draft: Draft;
  readonly size: number;
  readonly isRecursive: boolean;
  /** It waits for or signals other threads, which the back ends must see in the kernel's own body. */
  readonly synchronizes: boolean;
}

/** Drafts of the functions that kernels reach, by their index in `flow`, with their calls inlined. */
export function inlineModule(flow: FlowModule): Map<number, Draft> {
  const targets = findCallTargets(flow);
  const argumentBytes = new Map(
    flow.kernels.map((kernel) => [kernel.function, kernel.signature.argumentBytes]),
  );
  const drafts = new Map<number, Draft>();
  const callSites = new Uint32Array(flow.functions.length);
  const components = stronglyConnected(argumentBytes.keys(), (index) => {
    const draft = new Draft(flow.functions[index], flow.pointerBytes, argumentBytes.get(index) ?? 0);
    lowerIndirectCalls(draft, targets);
    lowerSwitches(draft);
    simplifyAndPromote(draft);
    drafts.set(index, draft);
    const called = [...draft.instructions()].flatMap((each) => (each.op === "call" ? [each.callee] : []));
    for (const callee of called) callSites[callee]++;
    return called;
  });

  const callees = new Map<number, Callee>();
  for (const { members, isCycle } of components) {
    for (const index of members) {
      const draft = drafts.get(index) as Draft;
      let growth = 0;
      inlineCalls(draft, (call: Call) => {
        const callee = callees.get(call.callee);
        if (!callee || !shouldInline(callee, callSites[call.callee], growth)) return undefined;
        growth += callee.size;
        if (growth <= GROWTH_LIMIT) return callee.draft;
        const problem = `${draft.source.name} has over ${GROWTH_LIMIT} instructions once its calls are inlined`;
        throw unsupported(flow, problem, call.at);
      });
      if (growth > 0) simplifyAndPromote(draft);

      const instructions = [...draft.instructions()];
      const barrier = isCycle && instructions.find(({ op }) => op === "barrier");
      if (barrier) {
        throw unsupported(
          flow,
          `a barrier in the recursive function ${draft.source.name} is not supported`,
          barrier.at,
        );
      }
      callees.set(index, {
        draft,
        size: instructions.length + draft.blocks.length,
        isRecursive: isCycle,
        synchronizes: instructions.some((each) =>
          each.op === "call" ? callees.get(each.callee)?.synchronizes : synchronizes(each),
        ),
      });
    }
  }
  return drafts;
}

function shouldInline(callee: Callee, callSites: number, growth: number): boolean {
  if (callee.isRecursive) return false;
  if (callee.synchronizes) return true;
  const isShared = callSites > 1;
  if (isShared && growth > GROWTH_BUDGET && callee.size > TINY_FUNCTION) return false;
  // A call hides which allocation a pointer came from, and keeps the caller's locals in memory.
  const { params, returns, types, noInline } = callee.draft.source;
  if (returns.includes("ptr") || params.some((param) => types[param] === "ptr")) return true;
  return !noInline && !(isShared && callee.size > LARGE_FUNCTION);
}

function synchronizes(instruction: FlowInstruction): boolean {
  if (instruction.op === "load" || instruction.op === "store") {
    return instruction.access.volatile === true || instruction.access.atomic !== undefined;
  }
  return ["barrier", "warpBarrier", "ballot", "shuffle", "atomic"].includes(instruction.op);
}

function unsupported(flow: FlowModule, problem: string, at: LocationId): UnsupportedError {
  const { file, line, column } = flow.locations[at];
  return new UnsupportedError(problem, { file: flow.files[file] ?? "", line, column });
}
