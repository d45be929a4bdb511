/** Reads the tokens of one line of LLVM IR, on demand. */
import { MalformedIrError } from "../errors.ts";

/** The pattern of a value's, type's or label's name after its sigil. Names keep their quotes and escapes. */
export const NAME = '(?:"[^"]*"|[-\\w$.]+)';

const NAME_TOKEN = new RegExp(NAME, "y");
const WORD = /[a-z_]\w*/y;
const DIGITS = /\d+/y;
const STRING = /"[^"]*"/y;
const STRING_ATTRIBUTE = /"[^"]*"(?:="[^"]*")?/y;
const PARENTHESIS_OR_STRING = /[()]|"[^"]*"/g;

/** Keywords such as `nuw` or `byval`, each with the text of its argument. */
export type Modifiers = ReadonlyMap<string, string>;

const NO_MODIFIERS: Modifiers = new Map();

export class Scanner {
  private position = 0;

  constructor(private readonly text: string) {}

  /** The next character, or "" at the end. */
  peek(): string {
    while (this.text.charCodeAt(this.position) <= 32) this.position++;
    return this.text.charAt(this.position);
  }

  accept(token: string): boolean {
    this.peek();
    if (!this.text.startsWith(token, this.position)) return false;
    this.position += token.length;
    return true;
  }

  expect(token: string): void {
    if (!this.accept(token)) this.fail(`"${token}"`);
  }

  /** `pattern` must be sticky. */
  match(pattern: RegExp): string | undefined {
    this.peek();
    const start = this.position;
    pattern.lastIndex = start;
    if (!pattern.test(this.text)) return undefined;
    this.position = pattern.lastIndex;
    return this.text.slice(start, this.position);
  }

  word(): string {
    return this.match(WORD) ?? this.fail("a keyword");
  }

  count(): number {
    return Number(this.match(DIGITS) ?? this.fail("a number"));
  }

  string(): string {
    return this.match(STRING) ?? this.fail("a string");
  }

  name(sigil: "%" | "@"): string {
    this.expect(sigil);
    return this.match(NAME_TOKEN) ?? this.fail("a name");
  }

  /** Items separated by commas, up to and including `close`. */
  list<Item>(close: string, readItem: () => Item): Item[] {
    const items: Item[] = [];
    if (this.accept(close)) return items;
    do items.push(readItem());
    while (this.accept(","));
    this.expect(close);
    return items;
  }

  /** Takes keywords until something else comes, or one that `stop` matches. */
  modifiers(stop: RegExp): Modifiers {
    let found: Map<string, string> | undefined;
    for (;;) {
      const start = this.position;
      const word = this.match(this.peek() === '"' ? STRING_ATTRIBUTE : WORD);
      if (word === undefined || stop.test(word)) {
        this.position = start;
        return found ?? NO_MODIFIERS;
      }
      found ??= new Map();
      found.set(word, word === "align" ? String(this.count()) : this.attachedArgument());
    }
  }

  rest(): string {
    return this.text.slice(this.position);
  }

  fail(expected: string): never {
    const found = this.peek() === "" ? "the end" : `"${this.rest().slice(0, 30)}"`;
    throw new MalformedIrError(
      `expected ${expected} but found ${found} in: ${this.text.slice(0, 200).trim()}`,
    );
  }

  private attachedArgument(): string {
    if (this.text[this.position] !== "(") return "";
    const start = this.position + 1;
    let depth = 1;
    PARENTHESIS_OR_STRING.lastIndex = start;
    while (depth > 0) {
      const [token] = PARENTHESIS_OR_STRING.exec(this.text) ?? this.fail('")"');
      if (token === "(") depth++;
      if (token === ")") depth--;
    }
    this.position = PARENTHESIS_OR_STRING.lastIndex;
    return this.text.slice(start, this.position - 1);
  }
}

/** The bytes of a quoted string, in which all but printable ASCII is escaped. */
export function bytesOf(quoted: string): Uint8Array {
  const characters = quoted
    .slice(1, -1)
    .replace(/\\(\\|[0-9A-Fa-f]{2})/g, (_, code: string) =>
      code === "\\" ? code : String.fromCharCode(Number.parseInt(code, 16)),
    );
  return Uint8Array.from(characters, (character) => character.charCodeAt(0));
}

const utf8 = new TextDecoder();

/** The text of a string or of a name, which may be quoted. */
export function unquote(token: string): string {
  if (!token.startsWith('"')) return token;
  return token.includes("\\") ? utf8.decode(bytesOf(token)) : token.slice(1, -1);
}
