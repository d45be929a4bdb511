import type {
  ArithmeticOp,
  Instruction,
  LocationId,
  Operation,
  ValueId,
  ValueType,
} from "../instructions.ts";
import { type Body, type Label, type Statement, UNKNOWN_LOCATION } from "../module.ts";
import { simplifyArithmetic } from "./algebra.ts";
import { widthOf } from "./evaluate.ts";

/** Writes a function's statements, folding arithmetic and reusing pure values that are still in scope. */
export class Builder {
  readonly types: ValueType[] = [];
  at: LocationId = UNKNOWN_LOCATION;
  private readonly definitions: (Instruction | undefined)[] = [];
  private labels = 0;
  private statements: Statement[] = [];
  private readonly inScope = new Map<string, ValueId>();
  private scopeKeys: string[] = [];
  /** Operations without operands open the outermost body, so that each has one value that all can see. */
  private opening: Statement[] = [];

  newValue(type: ValueType): ValueId {
    this.definitions.push(undefined);
    return this.types.push(type) - 1;
  }

  newLabel(): Label {
    return this.labels++;
  }

  append(statement: Statement): void {
    this.statements.push(statement);
  }

  outermostBody(write: () => void): Body {
    this.opening = [];
    this.inScope.clear();
    const rest = this.nestedBody(write);
    return [...this.opening, ...rest];
  }

  nestedBody(write: () => void): Statement[] {
    const { statements, scopeKeys } = this;
    const nested: Statement[] = [];
    this.statements = nested;
    this.scopeKeys = [];
    write();
    for (const key of this.scopeKeys) this.inScope.delete(key);
    this.statements = statements;
    this.scopeKeys = scopeKeys;
    return nested;
  }

  definitionOf(value: ValueId): Instruction | undefined {
    return this.definitions[value];
  }

  bitsOf(value: ValueId): bigint | undefined {
    const definition = this.definitions[value];
    return definition?.op === "const" ? definition.bits : undefined;
  }

  constant(type: ValueType, value: bigint | number): ValueId {
    return this.pure({ op: "const", bits: BigInt.asUintN(widthOf(type), BigInt(value)) }, [], type);
  }

  arithmetic(op: ArithmeticOp, args: readonly ValueId[], type: ValueType = this.types[args[0]]): ValueId {
    return simplifyArithmetic(this, op, args, type) ?? this.pure({ op }, args, type);
  }

  pure(operation: Operation, args: readonly ValueId[], type: ValueType): ValueId {
    const key = `${operation.op} ${type} ${args.length > 0 ? args : attributesOf(operation)}`;
    const known = this.inScope.get(key);
    if (known !== undefined) return known;
    const value = this.newValue(type);
    const instruction: Instruction = { ...operation, args, results: [value], at: this.at };
    this.definitions[value] = instruction;
    this.inScope.set(key, value);
    if (args.length === 0) {
      this.opening.push(instruction);
    } else {
      this.scopeKeys.push(key);
      this.append(instruction);
    }
    return value;
  }
}

function attributesOf(operation: Operation): string {
  if ("bits" in operation) return `${operation.bits}`;
  if ("axis" in operation) return `${operation.axis}`;
  if ("index" in operation) return `${operation.index}`;
  return "offset" in operation ? `${operation.offset} ${operation.bytes}` : "";
}
