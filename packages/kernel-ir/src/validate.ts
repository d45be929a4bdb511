/** Checks the rules that `module.ts` and `instructions.ts` state, so that back ends can assume them. */

import type { Instruction, ValueId, ValueType } from "./instructions.ts";
import type { Body, Global, IrFunction, KernelModule, Label, Statement } from "./module.ts";
import { allowedShapes, spellShape, VALUE_TYPES } from "./operand-types.ts";
import { widthOf } from "./passes/evaluate.ts";
import { printStatement } from "./print.ts";
import { forEachStatement } from "./statements.ts";

declare const validated: unique symbol;

/** A module that has passed `validateModule`. */
export type Validated<Module extends KernelModule = KernelModule> = Module & { readonly [validated]: true };

/** The IR breaks its own rules. The fault lies with whatever made it, never with a kernel's source. */
export class InvalidModuleError extends Error {
  override readonly name = "InvalidModuleError";
}

export function validateModule(module: KernelModule): Validated {
  check(module.pointerBytes === 4 || module.pointerBytes === 8, "pointers take 4 or 8 bytes");
  check(module.locations[0]?.line === 0, "the first location must be the unknown one");
  for (const { file, line } of module.locations) {
    check(line === 0 || isIndex(file, module.files.length), `there is no file ${file}`);
  }
  for (const global of module.globals) validateGlobal(global, module);

  const argumentBytes = new Map<number, number>();
  for (const { signature, function: index } of module.kernels) {
    check(isIndex(index, module.functions.length), `kernel ${signature.name} has no function`);
    const { params, returns } = module.functions[index];
    check(params.length + returns.length === 0, `kernel ${signature.name} has parameters or results`);
    argumentBytes.set(index, signature.argumentBytes);
  }
  for (const index of module.functions.keys()) new FunctionValidator(module, index, argumentBytes).validate();
  return module as Validated;
}

function check(holds: boolean, problem: string): void {
  if (!holds) throw new InvalidModuleError(problem);
}

function isIndex(index: number, length: number): boolean {
  return Number.isInteger(index) && index >= 0 && index < length;
}

function isAlignment(align: number): boolean {
  return align >= 1 && Number.isInteger(Math.log2(align));
}

function hasLayout({ size, align }: Pick<Global, "size" | "align">): boolean {
  return isIndex(size, Number.MAX_SAFE_INTEGER) && isAlignment(align);
}

function validateGlobal(global: Global, module: KernelModule): void {
  check(hasLayout(global), `global ${global.name} has a bad size or alignment`);
  check((global.initial?.length ?? 0) <= global.size, `global ${global.name} is smaller than its contents`);
  for (const { offset, global: target } of global.relocations ?? []) {
    const fits = isIndex(offset, global.size - module.pointerBytes + 1);
    check(fits && isIndex(target, module.globals.length), `global ${global.name} has a bad relocation`);
  }
}

const TERMINATORS: ReadonlySet<string> = new Set(["loop", "branch", "return", "trap"]);
const TRAP_SHAPES = { abort: ">", unreachable: ">", badCall: ">", assert: "ptr,ptr,i32,ptr>" };

interface Scope {
  readonly body: Body;
  readonly owner?: Statement;
  readonly values: ValueId[];
}

class FunctionValidator {
  readonly #fn: IrFunction;
  readonly #scopes: Scope[] = [];
  readonly #defined = new Set<ValueId>();
  readonly #visible = new Set<ValueId>();
  readonly #usedLabels = new Set<Label>();
  /** What a branch to each enclosing label passes. */
  readonly #openLabels = new Map<Label, readonly ValueId[]>();
  #statement?: Statement;

  constructor(
    readonly module: KernelModule,
    readonly index: number,
    /** For each function that is a kernel. */
    readonly argumentBytes: ReadonlyMap<number, number>,
  ) {
    this.#fn = module.functions[index];
  }

  validate(): void {
    const { body, params, locals } = this.#fn;
    this.#check(locals.every(hasLayout), "a local has a bad size or alignment");
    this.#open(body);
    this.#define(params);
    forEachStatement(
      body,
      (statement) => this.#visit(statement),
      () => this.#close(),
    );
  }

  #check(holds: boolean, problem: string): void {
    if (holds) return;
    const place = this.#statement ? ` at "${printStatement(this.#statement, this.#fn.types)}"` : "";
    throw new InvalidModuleError(`${problem}, in ${this.#fn.name}${place}`);
  }

  get #scope(): Scope {
    return this.#scopes[this.#scopes.length - 1];
  }

  #typesOf(values: readonly ValueId[]): ValueType[] {
    return values.map((value) => this.#fn.types[value]);
  }

  #define(values: readonly ValueId[]): void {
    for (const value of values) {
      this.#check(VALUE_TYPES.includes(this.#fn.types[value]), "a value has no type");
      this.#check(!this.#defined.has(value), "a value is defined twice");
      this.#defined.add(value);
      this.#visible.add(value);
      this.#scope.values.push(value);
    }
  }

  #open(body: Body, owner?: Statement): void {
    this.#check(body.length > 0, "a body is empty");
    this.#scopes.push({ body, owner, values: [] });
    if (!owner || !("label" in owner)) return;
    this.#check(!this.#usedLabels.has(owner.label), "a label is used twice");
    this.#usedLabels.add(owner.label);
    this.#openLabels.set(owner.label, owner.results);
  }

  #close(): void {
    const { owner, values } = this.#scope;
    this.#scopes.pop();
    this.#statement = owner;
    for (const value of values) this.#visible.delete(value);
    if (owner && "label" in owner) this.#openLabels.delete(owner.label);
    if (owner?.op === "block") this.#define(owner.results);
  }

  #visit(statement: Statement): void {
    this.#statement = statement;
    const isLast = this.#scope.body.at(-1) === statement;
    this.#check(TERMINATORS.has(statement.op) === isLast, "a body must end at its only terminator");
    this.#check(isIndex(statement.at, this.module.locations.length), "there is no such location");
    for (const value of statement.args) {
      if (!this.#visible.has(value)) this.#check(false, `%${value} is not in scope`);
    }
    const allowed = this.#allowedShapes(statement);
    const shape = spellShape(this.#typesOf(statement.args), this.#typesOf(statement.results));
    if (!allowed.includes(shape)) this.#check(false, `types ${shape} are not among [${allowed.join(" ")}]`);

    if ("body" in statement) this.#open(statement.body, statement);
    if (statement.op !== "block") this.#define(statement.results);
  }

  #allowedShapes(statement: Statement): readonly string[] {
    const results = this.#typesOf(statement.results);
    switch (statement.op) {
      case "block":
        return [spellShape([], results)];
      case "loop":
        return [spellShape(results, results)];
      case "if":
        return ["i1>"];
      case "branch": {
        const passed = this.#openLabels.get(statement.label);
        this.#check(passed !== undefined, "the label does not enclose the branch");
        return [spellShape(this.#typesOf(passed ?? []), [])];
      }
      case "return":
        return [spellShape(this.#fn.returns, [])];
      case "trap":
        return [TRAP_SHAPES[statement.reason]];
      case "call": {
        this.#check(isIndex(statement.callee, this.module.functions.length), "there is no such function");
        this.#check(!this.argumentBytes.has(statement.callee), "a kernel cannot be called");
        const { params, types, returns } = this.module.functions[statement.callee];
        const paramTypes = params.map((param) => types[param]);
        return [spellShape(paramTypes, returns)];
      }
      default:
        this.#checkAttributes(statement);
        return allowedShapes(statement, this.module.pointerBytes);
    }
  }

  #checkAttributes(instruction: Instruction): void {
    const argumentBytes = this.argumentBytes.get(this.index);
    if ("access" in instruction) this.#check(isAlignment(instruction.access.align), "the alignment is bad");
    if ("axis" in instruction) this.#check(isIndex(instruction.axis, 3), "there is no such axis");
    switch (instruction.op) {
      case "const": {
        const width = widthOf(this.#fn.types[instruction.results[0]]);
        this.#check(
          BigInt.asUintN(width, instruction.bits) === instruction.bits,
          "the constant does not fit",
        );
        break;
      }
      case "global":
        this.#check(isIndex(instruction.index, this.module.globals.length), "there is no such global");
        break;
      case "local":
        this.#check(isIndex(instruction.index, this.#fn.locals.length), "there is no such local");
        break;
      case "argument": {
        const fits = isIndex(instruction.offset, (argumentBytes ?? 0) - instruction.bytes + 1);
        this.#check(fits, "the argument buffer has no such place");
        break;
      }
      case "arguments":
      case "barrier":
        this.#check(argumentBytes !== undefined, "only a kernel may hold this");
        break;
    }
  }
}
