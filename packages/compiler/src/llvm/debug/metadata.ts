/** Metadata nodes, parsed when first used. They are most of a module's text, and few are needed. */
import { MalformedIrError } from "../errors.ts";
import { unquote } from "../text/scanner.ts";

const FIELD = /(\w+): ("[^"]*"|[^,)]*)/g;

export class MetadataNode {
  /** Such as `DILocation`. */
  readonly kind: string;
  private readonly fields = new Map<string, string>();

  constructor(
    private readonly source: string,
    private readonly metadata: Metadata,
  ) {
    this.kind = /!(DI\w+)\(/.exec(source)?.[1] ?? "";
    FIELD.lastIndex = 0;
    for (let field = FIELD.exec(source); field; field = FIELD.exec(source))
      this.fields.set(field[1], field[2]);
  }

  text(field: string): string {
    return unquote(this.fields.get(field) ?? "");
  }

  /** LLVM leaves out fields that are zero. */
  number(field: string): number {
    return Number(this.fields.get(field)) || 0;
  }

  hasFlag(flag: string): boolean {
    return this.text("flags").split(" | ").includes(flag);
  }

  child(field: string): MetadataNode | undefined {
    return this.metadata.node(this.fields.get(field));
  }

  /** The items of the tuple in `field`, with `undefined` for null. */
  list(field: string): (MetadataNode | undefined)[] {
    const items = /!\{(.+)\}/.exec(this.child(field)?.source ?? "")?.[1];
    return items?.split(", ").map((item) => this.metadata.node(item)) ?? [];
  }
}

export class Metadata {
  private readonly nodes = new Map<number, MetadataNode>();

  constructor(private readonly lines: readonly (string | undefined)[]) {}

  /** The node for a reference such as `!12`; nothing for any other text. */
  node(reference: string | undefined): MetadataNode | undefined {
    const id = reference?.[0] === "!" ? Number.parseInt(reference.slice(1), 10) : Number.NaN;
    if (Number.isNaN(id)) return undefined;
    let node = this.nodes.get(id);
    if (!node) {
      const line = this.lines[id];
      if (line === undefined) throw new MalformedIrError(`the metadata !${id} is not defined`);
      node = new MetadataNode(line, this);
      this.nodes.set(id, node);
    }
    return node;
  }

  /** The debug information attached to an instruction, a variable or a function's header. */
  attachedTo(line: string): MetadataNode | undefined {
    const start = line.lastIndexOf(" !dbg !");
    return start < 0 || line.includes('"', start) ? undefined : this.node(line.slice(start + 6, start + 17));
  }
}
