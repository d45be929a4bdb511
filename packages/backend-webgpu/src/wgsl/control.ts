/**
 * Writes structured control flow in a language with no labels. A branch sets its target's values and then runs off
 * the end of the code, or breaks out of the innermost loop. Where branches to several labels end up in one place,
 * a flag says whether the code that follows is meant. So a block needs no braces, and most need no flag.
 */
import type { Block, Body, Branch, Instruction, Label, Loop, Statement, ValueId } from "@hipts/kernel-ir";

/** WGSL allows 127 levels of braces. From here on, code leaves by `break` instead of nesting further. */
const COMFORTABLE_DEPTH = 24;
const MAX_DEPTH = 56;

export interface StatementWriter {
  value(value: ValueId): string;
  /** Declares a variable, and gives its name. */
  variable(value: ValueId, initial?: string): [name: string, declaration: string];
  instruction(instruction: Instruction): string;
  /** A return, a trap, or a branch to a label outside the body. It ends with `return`. */
  leave(statement: Statement): string;
  tooDeep(statement: Statement): Error;
}

interface Target {
  readonly variables: readonly string[];
  /** The lines that set the flag, if it turns out to be needed. */
  readonly flagLines: number[];
  readonly scope: BreakScope | undefined;
}

/** A WGSL loop or switch, with the labels that its `break` statements are on their way to. */
type BreakScope = Set<Label>;

/** The labels that control is on its way to when it runs off the end of some code. */
type Pending = Set<Label>;

export function writeBody(body: Body, writer: StatementWriter): string {
  const control = new ControlWriter(writer);
  control.write(body, 0);
  return control.lines.join("\n");
}

class ControlWriter {
  readonly lines: string[] = [];
  private readonly targets = new Map<Label, Target>();
  private scope: BreakScope | undefined;
  private depth = 0;

  constructor(private readonly writer: StatementWriter) {}

  write(body: Body, start: number): Pending {
    for (let index = start; ; index++) {
      const statement = body[index];
      switch (statement.op) {
        case "if":
        case "block": {
          const pending =
            statement.op === "if"
              ? this.writeIf(statement.args[0], statement.body)
              : this.writeBlock(statement);
          if (pending.size === 0) continue;
          const opening = statement.op === "if" ? "else" : `if (reached${statement.label})`;
          return new Set([...pending, ...this.writeRest(opening, body, index + 1)]);
        }
        case "loop":
          return this.writeLoop(statement);
        case "branch":
          return this.writeBranch(statement);
        case "return":
        case "trap":
          this.lines.push(this.writer.leave(statement));
          return new Set();
        default:
          this.lines.push(this.writer.instruction(statement));
      }
    }
  }

  private nested<Result>(opening: string, write: () => Result): Result {
    this.lines.push(`${opening} {`);
    this.depth++;
    const result = write();
    this.depth--;
    this.lines.push("}");
    return result;
  }

  private writeIf(condition: ValueId, body: Body): Pending {
    if (this.depth > MAX_DEPTH) throw this.writer.tooDeep(body[0]);
    return this.nested(`if (${this.writer.value(condition)})`, () => this.write(body, 0));
  }

  private writeRest(opening: string, body: Body, start: number): Pending {
    return this.nested(opening, () => {
      if (this.depth < COMFORTABLE_DEPTH) return this.write(body, start);
      const first = this.lines.length;
      const pending = this.nested("loop", () => this.breakable("", () => this.write(body, start)));
      // Drivers keep a loop flat, but WGSL may think that its end comes before a barrier at its start.
      if (this.lines.slice(first).some((line) => line.includes("Barrier")))
        this.lines.splice(first, 2, "switch 0u {", "default: {");
      // Without a way round, Mesa nests the exits again, and its CPU driver goes wrong beyond 80 levels.
      else if (this.lines.at(-3) === "break;") this.lines.splice(-3, 1, "if (launch.zero == 0u) { break; }");
      return pending;
    });
  }

  /** Inside it, every branch to an outer label is a `break`. */
  private breakable(opening: string, write: () => Pending): Pending {
    const outer = this.scope;
    const breaks: BreakScope = new Set();
    this.scope = breaks;
    this.nested(opening, write);
    this.scope = outer;
    return breaks;
  }

  /** Runs `write` with a target for the construct's label, and gives the other labels that are then pending. */
  private withTarget({ label }: Block | Loop, variables: readonly string[], write: () => Pending): Pending {
    const flagLines: number[] = [];
    const declaration = this.lines.push("") - 1;
    this.targets.set(label, { variables, flagLines, scope: this.scope });
    const pending = write();
    pending.delete(label);
    if (pending.size > 0) {
      this.lines[declaration] = `var reached${label} = false;`;
      for (const line of flagLines) this.lines[line] = `reached${label} = true;`;
    }
    return pending;
  }

  private declare(values: readonly ValueId[], initial: readonly ValueId[]): string[] {
    return values.map((value, index) => {
      const first = index < initial.length ? this.writer.value(initial[index]) : undefined;
      const [name, declaration] = this.writer.variable(value, first);
      this.lines.push(declaration);
      return name;
    });
  }

  private writeBlock(block: Block): Pending {
    return this.withTarget(block, this.declare(block.results, []), () => this.write(block.body, 0));
  }

  private writeLoop(loop: Loop): Pending {
    const variables = this.declare(loop.results, loop.args);
    return this.breakable("loop", () => {
      const breaks = this.scope as BreakScope;
      const pending = this.withTarget(loop, variables, () => this.write(loop.body, 0));
      for (const label of pending) breaks.add(label);
      if (pending.size > 0) this.lines.push(`if (!reached${loop.label}) { break; }`);
      // WGSL rejects a loop that has no way out.
      else if (breaks.size === 0 && this.targets.get(loop.label)?.flagLines.length)
        this.lines.push("if (launch.zero != 0u) { break; }");
      return pending;
    });
  }

  private writeBranch(branch: Branch): Pending {
    const target = this.targets.get(branch.label);
    if (target === undefined) {
      this.lines.push(this.writer.leave(branch));
      return new Set();
    }
    const { variables } = target;
    const values = branch.args.map((arg, index) => {
      const value = this.writer.value(arg);
      const place = variables.indexOf(value);
      if (place < 0 || place >= index) return value;
      // The variable is about to be overwritten.
      const copy = `old${this.lines.length}`;
      this.lines.push(`let ${copy} = ${value};`);
      return copy;
    });
    variables.forEach((variable, index) => {
      if (variable !== values[index]) this.lines.push(`${variable} = ${values[index]};`);
    });
    target.flagLines.push(this.lines.push("") - 1);
    if (target.scope === this.scope) return new Set([branch.label]);
    this.scope?.add(branch.label);
    this.lines.push("break;");
    return new Set();
  }
}
