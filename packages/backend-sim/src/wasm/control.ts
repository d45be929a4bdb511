/**
 * Structured control flow on a gang. Where all lanes go the same way, a branch is a Wasm branch. Where they
 * may not, the lanes that branch are set aside for their label, and the others run first.
 *
 * Bounds checks such as `if (i < n)` let nearly every gang through whole. The code behind one gets a second
 * copy for that case, which needs no masks.
 */
import {
  type Block,
  type Body,
  type Branch,
  countStatements,
  type If,
  type Label,
  type LabelFacts,
  type Loop,
  type Return,
  Spread,
  type Statement,
  type ValueId,
} from "@hipts/kernel-ir";
import type { Scope, Value, Variable } from "./assembler/nodes.ts";
import { prepareOrigins } from "./extents.ts";
import { emitTrap } from "./faults.ts";
import type { Gang } from "./gang.ts";
import { Accesses } from "./groups.ts";
import { emitInstruction } from "./instructions.ts";
import { predicateBits } from "./predicates.ts";
import { agreement, comparesIndices } from "./speculation.ts";

/** In statements. Longer code gains little from a copy, and takes longer to compile. */
const MAX_COPY = 120;
const COPY_BUDGET = 400;

interface Target {
  readonly facts: LabelFacts;
  readonly params: readonly ValueId[];
  readonly variables: readonly Variable[][];
  /** The lanes that have arrived, unless those are sure to be all that entered. */
  readonly arrived: Variable | undefined;
  /** For a block: the lanes that entered it. */
  entered?: Value;
  /** Where to jump, unless lanes are set aside. */
  scope?: Scope;
  /** Inside a loop's copy for full gangs: where to jump while the gang is still full. */
  fullScope?: Scope;
  /** Nothing can have been stored for other lanes yet. */
  untouched: boolean;
  readonly loopDepth: number;
}

/** Emits a body. `leave` records that the active lanes return, or branch to another region. */
export function emitBody(gang: Gang, body: Body, leave: (exit: Branch | Return) => void): void {
  gang.fn.block((end) => new ControlFlow(gang, leave, end).body(body));
}

class ControlFlow {
  private readonly targets = new Map<Label, Target>();
  private loopDepth = 0;
  private copyBudget = COPY_BUDGET;

  constructor(
    private readonly gang: Gang,
    private readonly leave: (exit: Branch | Return) => void,
    /** Where to go when no lane is left: the nearest place where others wait. */
    private waiting: Scope,
  ) {}

  body(body: Body): void {
    const accesses = new Accesses(this.gang, body);
    for (let index = 0; index < body.length; index++) {
      const statement = body[index];
      if (statement.op === "load" || statement.op === "store") accesses.emit(index);
      else if (statement.op === "block") this.block(statement);
      else if (statement.op === "if") this.if(statement, body, index + 1);
      else if (statement.op === "loop") this.loop(statement);
      else if (statement.op === "trap") emitTrap(this.gang, statement);
      else if (statement.op === "branch" || statement.op === "return") this.exit(statement);
      else emitInstruction(this.gang, statement);
      if (this.gang.mask.bits.constant === 0n) return;
      if (!("body" in statement)) prepareOrigins(this.gang, statement.results);
    }
  }

  private if({ args: [condition], body }: If, enclosing: Body, next: number): void {
    const { gang } = this;
    const { fn, mask } = gang;
    if (!gang.varies(condition)) {
      const truth = gang.scalar(condition);
      this.branchOn(truth, body, () => this.body(body));
      gang.mask = truth.constant ? gang.maskOf(fn.integer("i64", 0)) : mask;
      return;
    }
    const bits = predicateBits(gang, condition);
    if (mask.full && bits.constant === undefined && comparesIndices(gang, condition)) {
      for (const [wanted, arm] of [
        [false, enclosing.slice(next)],
        [true, body],
      ] as const) {
        if (
          !(arm.length > 1 || arm[0].args.length > 0 || this.repeatsInFull(arm[0])) ||
          !this.affordsCopy(arm)
        )
          continue;
        fn.block((failed) => {
          for (const test of agreement(gang, condition, wanted)) fn.jump(failed, fn.op("i32.eqz", test));
          this.body(arm);
        });
        gang.mask = mask;
      }
    }
    const taken = mask.full ? bits : fn.op("i64.and", bits, mask.bits);
    gang.mask = gang.maskOf(taken);
    this.branchOn(fn.op("i64.ne", taken, 0), body, (end) => this.waitingAt(end, body));
    this.goOnWith(fn.op("i64.xor", mask.bits, taken));
  }

  /** A call clobbers every register. One behind a condition is mostly a library's path for odd inputs. */
  private branchOn(condition: Value, body: Body, write: (end: Scope) => void): void {
    const { fn } = this.gang;
    const rare = body.some(({ op }) => op === "call" || op === "printf" || op === "trap");
    if (rare && body.every((statement) => !("body" in statement))) fn.rarely(condition, write);
    else fn.if(condition, write);
  }

  private repeatsInFull(statement: Statement): boolean {
    return statement.op === "branch" && this.targets.get(statement.label)?.fullScope !== undefined;
  }

  private affordsCopy(body: Body): boolean {
    const size = countStatements(body);
    if (size > Math.min(MAX_COPY, this.copyBudget)) return false;
    this.copyBudget -= size;
    return true;
  }

  private block(block: Block): void {
    const { gang } = this;
    const { fn, mask } = gang;
    const facts = gang.facts.labels.get(block.label) as LabelFacts;
    const zeros = block.results.map((result) =>
      gang.partTypes(gang.typeOf(result), gang.facts.shapes[result]).map((type) => fn.zero(type)),
    );
    const target = this.open(block, zeros, facts.leaks ? fn.integer("i64", 0) : undefined);
    target.entered = mask.bits;
    fn.block((end) => this.enter(target, end, block.body));
    if (target.arrived === undefined) gang.mask = mask;
    else this.goOnWith(fn.get(target.arrived));
    this.readParams(target);
  }

  private loop(loop: Loop): void {
    const { gang } = this;
    const { fn, mask } = gang;
    const facts = gang.facts.labels.get(loop.label) as LabelFacts;
    const diverges = facts.spread === Spread.Lane;
    const initial = loop.args.map((arg, index) => gang.parts(arg, gang.facts.shapes[loop.results[index]]));
    this.loopDepth++;
    const target = this.open(loop, initial, diverges || facts.leaks ? mask.bits : undefined);
    const { arrived } = target;
    const endsByIndex = (statement: Statement): boolean =>
      statement.op === "if" && gang.varies(statement.args[0]) && comparesIndices(gang, statement.args[0]);
    if (mask.full && arrived && !diverges && loop.body.some(endsByIndex) && this.affordsCopy(loop.body)) {
      fn.block((general) =>
        fn.loop((start) => {
          this.readParams(target);
          target.fullScope = start;
          this.enter(target, general, loop.body);
          target.fullScope = undefined;
        }),
      );
    }
    fn.loop((start) => {
      this.readParams(target);
      gang.mask = arrived === undefined ? mask : gang.maskOf(fn.get(arrived));
      if (arrived === undefined || !diverges) {
        this.enter(target, start, loop.body);
        return;
      }
      fn.set(arrived, fn.integer("i64", 0));
      fn.block((end) => this.enter(target, end, loop.body));
      fn.jump(start, fn.op("i64.ne", fn.get(arrived), 0));
    });
    this.loopDepth--;
    fn.jump(this.waiting);
  }

  private exit(exit: Branch | Return): void {
    const { gang } = this;
    const { fn, mask } = gang;
    const target = exit.op === "branch" ? this.targets.get(exit.label) : undefined;
    if (target === undefined) {
      this.leave(exit);
      fn.jump(this.waiting);
      return;
    }
    const blends = !target.scope && !mask.full && (!target.untouched || this.loopDepth > target.loopDepth);
    target.untouched = false;
    const given = target.params.map((param, index) => gang.parts(exit.args[index], gang.facts.shapes[param]));
    const assign = (blending: boolean): void =>
      target.params.forEach((param, index) => {
        const variables = target.variables[index];
        const previous = variables.map((variable) => fn.get(variable));
        const parts =
          blending && gang.varies(param)
            ? gang.blend(gang.typeOf(param), given[index], previous)
            : given[index];
        for (const [part, variable] of variables.entries()) fn.set(variable, parts[part]);
      });
    // Lanes often agree although they need not, and then there are no others' values to keep.
    if (blends && target.entered && target.params.some((param) => gang.varies(param))) {
      fn.if(
        fn.op("i64.eq", mask.bits, target.entered),
        () => assign(false),
        () => assign(true),
      );
    } else assign(blends);
    if (target.fullScope && mask.full) {
      fn.jump(target.fullScope);
      return;
    }
    if (target.arrived && target.scope) fn.set(target.arrived, mask.bits);
    else if (target.arrived) fn.update(target.arrived, "i64.or", mask.bits);
    fn.jump(target.scope ?? this.waiting);
  }

  private open(
    { label, results }: Block | Loop,
    initial: readonly (readonly Value[])[],
    lanes?: Value,
  ): Target {
    const { fn, facts } = this.gang;
    const target: Target = {
      facts: facts.labels.get(label) as LabelFacts,
      params: results,
      variables: initial.map((parts) => parts.map((part) => fn.variable(part))),
      arrived: lanes && fn.variable(lanes),
      untouched: true,
      loopDepth: this.loopDepth,
    };
    this.targets.set(label, target);
    return target;
  }

  private enter(target: Target, scope: Scope, body: Body): void {
    if (target.facts.spread === Spread.Lane) {
      this.waitingAt(scope, body);
    } else {
      target.scope = scope;
      this.body(body);
    }
  }

  private waitingAt(scope: Scope, body: Body): void {
    const { waiting } = this;
    this.waiting = scope;
    this.body(body);
    this.waiting = waiting;
  }

  private readParams({ params, variables }: Target): void {
    const { gang } = this;
    params.forEach((param, index) => {
      gang.define(
        param,
        variables[index].map((variable) => gang.fn.get(variable)),
      );
    });
    prepareOrigins(gang, params);
  }

  private goOnWith(bits: Value): void {
    const { gang } = this;
    gang.fn.jump(this.waiting, gang.fn.op("i64.eqz", bits));
    gang.mask = gang.maskOf(bits);
  }
}
