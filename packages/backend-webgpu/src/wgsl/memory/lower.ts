/** Replaces loads, stores and atomics with checks and accesses to arrays. Addresses that nothing else needs go. */
import {
  type Body,
  Builder,
  Copier,
  type Instruction,
  type IrFunction,
  type Label,
  type Loop,
  mainExitOf,
  type ValueId,
} from "@hipts/kernel-ir";
import type { FaultSite } from "../../kernel-abi.ts";
import { appendIntrinsic, type Writer } from "../intrinsics.ts";
import type { Shader } from "../shader.ts";
import { toWords, WGSL_TYPES } from "../values.ts";
import { atomicCall } from "./atomics.ts";
import type { Cells } from "./cells.ts";
import { IndexBuilder } from "./indices.ts";
import { Lookup } from "./lookup.ts";
import { trailingZeros, zerosOfTerms } from "./offsets.ts";
import { type DirectRoute, extentOf, type Group, type MemoryInstruction, type MemoryPlan } from "./plan.ts";
import { isPrintingLoad } from "./provenance.ts";
import { type Transfer, writeLoads, writeStores } from "./transfers.ts";

/** Where a group of accesses goes, once it has been checked. */
interface Target {
  readonly cells: Cells;
  readonly width: number;
  readonly position: ValueId;
  /** The place in the word, in bits, if only the run tells. */
  readonly shift?: ValueId;
  readonly isValid: ValueId;
}

export interface LoweringContext {
  readonly shader: Shader;
  readonly plan: MemoryPlan;
  /** Absent if a thread that has faulted may simply return. */
  readonly steadyLoops: ReadonlySet<Label> | undefined;
}

export function lowerMemory(source: IrFunction, context: LoweringContext): IrFunction {
  return new MemoryLowering(source, context).copyFunction();
}

class MemoryLowering extends Copier {
  private readonly indices = new IndexBuilder(this.builder, (value) => this.copies[value]);
  /** The conditions that have been checked on the way to the statement at hand. */
  private readonly checked: ValueId[] = [];
  private readonly abandonable = new Map<Body, Loop>();
  private faultSources = 0;

  constructor(
    source: IrFunction,
    private readonly context: LoweringContext,
  ) {
    super(source, new Builder());
  }

  protected override copyLoop(loop: Loop, args: readonly ValueId[]): void {
    if (!this.context.steadyLoops?.has(loop.label)) this.abandonable.set(loop.body, loop);
    super.copyLoop(loop, args);
  }

  protected override copyStatements(body: Body, start?: number, end?: number): boolean {
    const checked = this.checked.length;
    const loop = this.abandonable.get(body);
    const goesOn = loop ? this.copyAbandonable(loop) : super.copyStatements(body, start, end);
    this.checked.length = checked;
    return goesOn;
  }

  /** A thread that has faulted takes the loop's own way out, so what is known of later values still holds. */
  private copyAbandonable(loop: Loop): boolean {
    const { builder, faultSources } = this;
    const { body } = loop;
    let mayFault = false;
    const exit = mainExitOf(loop);
    const place = exit ? body.indexOf(exit) : 0;
    if (!super.copyStatements(body, 0, place)) return false;
    if (exit) {
      const [condition] = this.copiesOf(exit.args);
      const write: Writer = ([ends], [result]) => `let ${result} = ${ends}${mayFault ? " | !clean" : ""};`;
      this.bind(exit.args, appendIntrinsic(builder, write, [condition], ["i1"]));
      super.copyStatements(body, place, place + 1);
      this.bind(exit.args, [condition]);
    } else if (!this.context.steadyLoops)
      appendIntrinsic(builder, () => (mayFault ? "if (!clean) { return; }" : ""));
    super.copyStatements(body, exit ? place + 1 : 0);
    mayFault = this.faultSources > faultSources;
    return false;
  }

  protected override copyInstruction(instruction: Instruction): boolean {
    const { routes, groups, decided } = this.context.plan;
    const truth = decided.get(instruction);
    if (truth !== undefined) {
      this.bind(instruction.results, [this.builder.constant("i1", truth)]);
      return true;
    }
    const route = routes.get(instruction);
    if (instruction.op === "call") this.faultSources++;
    if (route === undefined) return super.copyInstruction(instruction);
    const access = instruction as MemoryInstruction;
    const group = groups.get(instruction) ?? { members: [{ instruction: access, at: 0 }], unit: 1 };
    if (group.members.at(instruction.op === "load" ? 0 : -1)?.instruction !== instruction) return true;
    const target = route instanceof Lookup ? this.lookUp(access, route) : this.index(access, route, group);
    const order = access.access.atomic?.order ?? "relaxed";
    if (order !== "relaxed" && order !== "acquire") appendIntrinsic(this.builder, () => "await_writes();");
    if (instruction.op === "atomic") this.update(instruction, target);
    else if (instruction.op === "load") this.load(group, target);
    else this.store(group, target);
    return true;
  }

  private check(
    instruction: MemoryInstruction,
    holds: ValueId,
    index: ValueId,
    site: Partial<FaultSite>,
  ): void {
    if (isPrintingLoad(instruction) || this.checked.includes(holds) || this.builder.bitsOf(holds) === 1n)
      return;
    this.checked.push(holds);
    this.faultSources++;
    const { op, at, access } = instruction;
    const wide = this.builder.types[index] !== "i32";
    const kind = op === "load" ? "read" : "write";
    const id = this.context.shader.site({ kind, at, bytes: access.bytes, ...site, ...(wide && { wide }) });
    appendIntrinsic(
      this.builder,
      ([passes, count]) => `check${wide ? "_wide" : ""}(${passes}, ${id}, ${count});`,
      [holds, index],
    );
  }

  private isAligned({ access }: MemoryInstruction, place: ValueId): ValueId {
    const { indices } = this;
    return indices.apply(
      "eq",
      indices.apply("and", place, { constant: Math.min(access.bytes, 4) - 1 }),
      { constant: 0 },
      "i1",
    );
  }

  private shiftOf({ access }: MemoryInstruction, place: ValueId): ValueId | undefined {
    const { indices } = this;
    return access.bytes >= 4
      ? undefined
      : indices.apply("shl", indices.apply("and", place, { constant: 4 - access.bytes }), { constant: 3 });
  }

  private index(instruction: MemoryInstruction, route: DirectRoute, group: Group): Target {
    const { builder, indices } = this;
    const { array, from, zeros } = route.home;
    const origin = this.copies[instruction.args[instruction.args.length - 1]];
    const bytes = extentOf(group);
    const { position, index, conditions } = indices.index(route, origin, group.unit, bytes);
    for (const condition of conditions)
      this.check(instruction, condition.holds, condition.index, {
        bytes,
        from: { ...from, unit: condition.unit },
      });
    const isValid = conditions.at(-1)?.holds ?? builder.constant("i1", 1);
    const isGuarded = instruction.op !== "load" && array.outlivesLaunch;
    const safe = isGuarded
      ? position
      : builder.arithmetic("select", [isValid, position, builder.constant("i32", 0)], "i32");
    // WGSL rejects a constant index that is out of bounds, even where it cannot run.
    const settled = builder.bitsOf(isValid) === 0n ? builder.constant("i32", 0) : safe;
    const target = { cells: array, width: array.width, position: settled, isValid };
    if (group.unit > 1) return target;

    const knownZeros = Math.min(zeros, zerosOfTerms(route.offset), trailingZeros(route.offset.constant));
    if (2 ** knownZeros < Math.min(bytes, 4))
      this.check(instruction, this.isAligned(instruction, position), index, {
        misaligned: true,
        from: { ...from, unit: 1 },
      });
    return {
      ...target,
      position: indices.apply("lshr", settled, { constant: 2 }),
      shift: this.shiftOf(instruction, position),
    };
  }

  private lookUp(instruction: MemoryInstruction, lookup: Lookup): Target {
    const { args, access } = instruction;
    const [address, origin] = this.copiesOf([args[0], args[args.length - 1]]);
    const [position, place, isValid] = appendIntrinsic(
      this.builder,
      ([from, to], [word, bytes, found]) => `let ${word}_bytes = ${lookup.locate(from, to, access.bytes)};
        let ${bytes} = ${word}_bytes.y;
        let ${word} = vec2u(${word}_bytes.x, ${bytes} >> 2u);
        let ${found} = ${word}.x < ${lookup.cells.arrays.length}u;
        fault_origin = select(fault_origin, ${from}, clean);`,
      [origin, address],
      ["i64", "i32", "i1"],
    );
    this.check(instruction, isValid, address, {});
    this.check(instruction, this.isAligned(instruction, place), address, { misaligned: true });
    return { cells: lookup.cells, width: 1, position, shift: this.shiftOf(instruction, place), isValid };
  }

  private transfer(group: Group, target: Target, [position, shift]: readonly string[]): Transfer {
    const pieces = group.members.map(({ instruction: { op, args, results, access }, at }) => ({
      type: this.source.types[op === "load" ? results[0] : args[1]],
      bytes: access.bytes,
      at,
    }));
    const pools =
      this.context.shader.poolsAtomics && target.cells.positionType === "u32" && target.cells.outlivesLaunch;
    return { ...target, pieces, position, pools, shift: target.shift === undefined ? undefined : shift };
  }

  private load(group: Group, target: Target): void {
    const { builder } = this;
    const originals = group.members.map(({ instruction }) => instruction.results[0]);
    const loaded = appendIntrinsic(
      builder,
      (args, results) => writeLoads(this.transfer(group, target, args), results),
      [target.position, target.shift ?? target.position],
      originals.map((original) => this.source.types[original]),
    );
    const orZero = (value: ValueId): ValueId =>
      builder.arithmetic(
        "select",
        [target.isValid, value, builder.constant(builder.types[value], 0)],
        builder.types[value],
      );
    this.bind(originals, isPrintingLoad(group.members[0].instruction) ? loaded.map(orZero) : loaded);
  }

  private store(group: Group, target: Target): void {
    const values = group.members.map(({ instruction }) => this.copies[instruction.args[1]]);
    appendIntrinsic(
      this.builder,
      (args) => {
        const stores = writeStores(this.transfer(group, target, args), args.slice(2));
        if (target.cells.outlivesLaunch) return `if (clean) {\n${stores}\n}`;
        return stores.startsWith("let") ? `{\n${stores}\n}` : stores;
      },
      [target.position, target.shift ?? target.position, ...values],
    );
  }

  private update(
    { operation, args, results }: Instruction & { op: "atomic" },
    { cells, position }: Target,
  ): void {
    const { shader, plan } = this.context;
    const type = this.source.types[results[0]];
    const atomic = { cells, operation, type, onlyAdds: plan.onlyAdds(type) };
    const updated = appendIntrinsic(
      this.builder,
      ([at, ...operands], [old]) => `var ${old}: ${WGSL_TYPES[type]};
        if (clean) { ${old} = ${atomicCall(shader, atomic, at, operands)}; }
        ${plan.isOrdered ? `written ^= ${toWords(type, old)[0]};` : ""}`,
      [position, ...this.copiesOf(args.slice(1, -1))],
      [type],
    );
    this.bind(results, updated);
  }
}
