/**
 * Pointer provenance. A pointer's origin is the pointer that it was derived from by `ptradd` alone: an
 * argument, a variable, or one that was loaded or made from an integer. Accesses are checked against it.
 */
import type { ValueId, ValueType } from "../instructions.ts";
import type { Body, IrFunction, Statement } from "../module.ts";
import { forEachStatement } from "../statements.ts";
import { removeDeadCode } from "./dead-code.ts";
import { findDefinitions, findInflows, findLabelParams, rewriteBody } from "./rewrite.ts";

export interface FunctionWithOrigins extends IrFunction {
  /** The locals whose address reaches code that cannot tell that it is theirs. */
  readonly escapingLocals: ReadonlySet<number>;
}

/**
 * Gives each load, store and atomic its pointer's origin as a last operand. Where origins meet, the origin
 * is chosen beside the pointer; a function takes its pointer parameters' origins after its own parameters.
 */
export function attachOrigins(source: IrFunction): FunctionWithOrigins {
  const types: ValueType[] = [...source.types];
  const definitions = findDefinitions([source.body]);
  const labelParams = findLabelParams([source]);
  const { roots, mixed } = findRoots(source);
  const isPointer = (value: ValueId): boolean => types[value] === "ptr";
  const pointerParams = source.params.filter(isPointer);
  const companions = new Map([...pointerParams, ...mixed].map((value) => [value, types.push("ptr") - 1]));
  const originOf = (pointer: ValueId): ValueId => {
    const root = roots[pointer] ?? pointer;
    return companions.get(root) ?? root;
  };

  const escapingLocals = new Set<number>();
  const release = (pointer: ValueId): ValueId => {
    const origin = originOf(pointer);
    const definition = definitions[origin];
    if (definition?.op === "local") escapingLocals.add(definition.index);
    return origin;
  };

  const attach = (statement: Statement): Statement | Body => {
    const { args, results } = statement;
    switch (statement.op) {
      case "load":
      case "store":
      case "atomic":
        if (statement.op !== "load") release(args[statement.op === "store" ? 1 : 0]);
        return { ...statement, args: [...args, originOf(args[0])] };
      case "call":
        return { ...statement, args: [...args, ...args.filter(isPointer).map(release)] };
      case "select":
        if (!mixed.has(results[0])) return statement;
        return [
          statement,
          {
            ...statement,
            args: [args[0], release(args[1]), release(args[2])],
            results: [originOf(results[0])],
          },
        ];
      case "block":
      case "loop":
      case "branch": {
        const params = labelParams.get(statement.label) ?? [];
        const isMixed = (_: ValueId, index: number): boolean => mixed.has(params[index]);
        return {
          ...statement,
          args: [...args, ...args.filter(isMixed).map(release)],
          results: [...results, ...results.filter(isMixed).map(originOf)],
        };
      }
      case "eq":
      case "ne":
      case "ult":
      case "ule":
      case "slt":
      case "sle":
        if (originOf(args[0]) !== originOf(args[1])) args.forEach(release);
        return statement;
      case "ptrtoint":
      case "printf":
      case "return":
      case "trap":
        args.forEach(release);
        return statement;
      default:
        return statement;
    }
  };

  const params = [...source.params, ...pointerParams.map(originOf)];
  const { bodies } = removeDeadCode([{ params, body: rewriteBody(source.body, attach) }]);
  return { ...source, types, params, body: bodies[0], escapingLocals };
}

/** A pointer's root is its one origin if it has one that is in scope, and else the place where several meet. */
function findRoots(source: IrFunction): { roots: (ValueId | undefined)[]; mixed: Set<ValueId> } {
  const inflows = findInflows([source]);
  const position: number[] = [];
  const pointers: { value: ValueId; inputs?: readonly ValueId[]; meets: boolean }[] = [];
  let count = 0;
  const define = (value: ValueId, statement?: Statement): void => {
    position[value] = count;
    if (source.types[value] !== "ptr") return;
    if (statement?.op === "ptradd") pointers.push({ value, inputs: [statement.args[0]], meets: false });
    else if (statement?.op === "select")
      pointers.push({ value, inputs: statement.args.slice(1), meets: true });
    else pointers.push({ value, inputs: inflows.get(value), meets: true });
  };
  for (const param of source.params) define(param);
  forEachStatement(source.body, (statement) => {
    count++;
    for (const result of statement.results) define(result, statement);
  });

  const mixed = new Set<ValueId>();
  for (;;) {
    const roots: (ValueId | undefined)[] = [];
    const mixedBefore = mixed.size;
    for (let changed = true; changed; ) {
      changed = false;
      for (const { value, inputs } of pointers) {
        if (roots[value] !== undefined) continue;
        const ownRoot = inputs === undefined || mixed.has(value);
        roots[value] = ownRoot
          ? value
          : inputs.map((input) => roots[input]).find((root) => root !== undefined);
        changed ||= roots[value] !== undefined;
      }
    }
    for (const { value, inputs, meets } of pointers) {
      const root = roots[value];
      if (!meets || inputs === undefined || root === undefined) continue;
      if (position[root] >= position[value] || inputs.some((input) => roots[input] !== root))
        mixed.add(value);
    }
    if (mixed.size === mixedBefore) return { roots, mixed };
  }
}
