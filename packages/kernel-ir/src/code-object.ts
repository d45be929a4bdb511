/**
 * The container for compiled kernels, as docs/code-objects.md describes it.
 * Users store these, so every later release must go on reading what this file writes.
 */
import type { CompileOptions } from "@hipts/core";
import crc32 from "crc-32";
import type { Body, KernelModule, Statement } from "./module.ts";
import { forEachStatement } from "./statements.ts";
import { type Validated, validateModule } from "./validate.ts";

export interface CodeObjectSource {
  readonly text: string | Uint8Array;
  /** With the user's included files among `headers`, so that compiling again needs no disk. */
  readonly options: CompileOptions;
}

export interface CodeObject<Module extends KernelModule = Validated> {
  readonly module: Module;
  readonly source?: CodeObjectSource;
  /** The symbol for each name expression that was instantiated. */
  readonly loweredNames?: Readonly<Record<string, string>>;
}

export class CodeObjectError extends Error {
  override readonly name = "CodeObjectError";
}

const MAGIC = new TextEncoder().encode("\x7fHIPTS\r\n");
const VERSION = 1;
const FIELD_OFFSETS = { version: 8, totalBytes: 12, checksum: 16, jsonBytes: 20 };

/** `codeObjectLength` reads no more than this. */
export const CODE_OBJECT_HEADER_BYTES = 24;

/** Where a run of bytes lies in the data section. */
interface Span {
  readonly offset: number;
  readonly length: number;
}

/** What the two directions do differently. Everything else is the same in memory as in JSON. */
interface Conversion {
  bytes(value: Uint8Array | Span): Uint8Array | Span;
  body(statements: readonly Statement[]): readonly unknown[];
}

export function isCodeObject(bytes: Uint8Array): boolean {
  return MAGIC.every((byte, index) => bytes[index] === byte);
}

/** The whole object's size, from its header. This is how a bare C pointer to one is read. */
export function codeObjectLength(header: Uint8Array): number {
  if (!isCodeObject(header)) throw new CodeObjectError("This is not a hipts code object.");
  if (header.length < CODE_OBJECT_HEADER_BYTES) {
    throw new CodeObjectError("The code object is truncated: its header is incomplete.");
  }
  const version = readField(header, "version");
  if (version > VERSION) {
    throw new CodeObjectError(
      `The code object has format ${version}, but this hipts reads up to ${VERSION}. Upgrade hipts or compile it again.`,
    );
  }
  const totalBytes = readField(header, "totalBytes");
  if (version === 0 || totalBytes < CODE_OBJECT_HEADER_BYTES) throw damaged("its header is wrong");
  return totalBytes;
}

export function encodeCodeObject(object: CodeObject<KernelModule>): Uint8Array {
  const data: [offset: number, bytes: Uint8Array][] = [];
  let dataBytes = 0;
  const stored = convert(object, {
    body: flattenBody,
    bytes(bytes: Uint8Array): Span {
      const offset = dataBytes;
      data.push([offset, bytes]);
      dataBytes += bytes.length;
      return { offset, length: bytes.length };
    },
  });
  const json = new TextEncoder().encode(JSON.stringify(stored));
  const dataStart = CODE_OBJECT_HEADER_BYTES + json.length;

  const output = new Uint8Array(dataStart + dataBytes);
  output.set(MAGIC);
  output.set(json, CODE_OBJECT_HEADER_BYTES);
  for (const [offset, bytes] of data) output.set(bytes, dataStart + offset);
  const header = new DataView(output.buffer);
  header.setUint32(FIELD_OFFSETS.version, VERSION, true);
  header.setUint32(FIELD_OFFSETS.totalBytes, output.length, true);
  header.setUint32(FIELD_OFFSETS.jsonBytes, json.length, true);
  header.setUint32(FIELD_OFFSETS.checksum, checksumOf(output), true);
  return output;
}

/** Throws a `CodeObjectError` for anything but a sound object. Ignores bytes past its end, and keeps no view of `input`. */
export function decodeCodeObject(input: Uint8Array): CodeObject {
  const totalBytes = codeObjectLength(input);
  if (input.length < totalBytes) {
    throw new CodeObjectError(`The code object is truncated: it has ${input.length} of ${totalBytes} bytes.`);
  }
  // Browsers do not decode text from shared memory.
  const bytes = new Uint8Array(input.subarray(0, totalBytes));
  if (readField(bytes, "checksum") !== checksumOf(bytes)) throw damaged("its checksum does not match");

  const dataStart = CODE_OBJECT_HEADER_BYTES + readField(bytes, "jsonBytes");
  const data = bytes.subarray(dataStart);
  try {
    const stored = JSON.parse(new TextDecoder().decode(bytes.subarray(CODE_OBJECT_HEADER_BYTES, dataStart)));
    const object = convert(stored, {
      body: nestBody,
      bytes({ offset, length }: Span): Uint8Array {
        if (!(offset >= 0 && offset + length <= data.length)) throw new RangeError("data is out of range");
        return data.slice(offset, offset + length);
      },
    }) as CodeObject<KernelModule>;
    return { ...object, module: validateModule(object.module) };
  } catch (cause) {
    throw damaged((cause as Error).message, cause);
  }
}

function damaged(reason: string, cause?: unknown): CodeObjectError {
  return new CodeObjectError(`The code object is damaged: ${reason}.`, { cause });
}

function readField(bytes: Uint8Array, field: keyof typeof FIELD_OFFSETS): number {
  return new DataView(bytes.buffer, bytes.byteOffset).getUint32(FIELD_OFFSETS[field], true);
}

function checksumOf(bytes: Uint8Array): number {
  return crc32.buf(bytes.subarray(FIELD_OFFSETS.checksum + 4)) >>> 0;
}

function convert({ module, source, loweredNames }: CodeObject<KernelModule>, to: Conversion): unknown {
  const file = (text: string | Uint8Array): unknown => (typeof text === "string" ? text : to.bytes(text));
  const headers = source?.options.headers;
  return {
    module: {
      ...module,
      functions: module.functions.map((fn) => ({ ...fn, body: to.body(fn.body) })),
      globals: module.globals.map((global) =>
        global.initial ? { ...global, initial: to.bytes(global.initial) } : global,
      ),
    },
    source: source && {
      text: file(source.text),
      options: {
        ...source.options,
        headers:
          headers && Object.fromEntries(Object.entries(headers).map(([name, text]) => [name, file(text)])),
      },
    },
    loweredNames,
  };
}

/** A body needs no end marker, because it ends at its terminator. A flat list keeps the JSON shallow. */
function flattenBody(body: Body): unknown[] {
  const flat: unknown[] = [];
  forEachStatement(body, (statement) => {
    if ("body" in statement) flat.push({ ...statement, body: undefined });
    else flat.push(statement.op === "const" ? { ...statement, bits: `${statement.bits}` } : statement);
  });
  return flat;
}

function nestBody(flat: readonly Statement[]): Body {
  const outermost: Statement[] = [];
  const open = [outermost];
  for (const statement of flat) {
    const body = open.at(-1);
    if (!body) throw new RangeError("a statement follows the end of its function");
    const { op } = statement;
    if (op === "loop" || op === "branch" || op === "return" || op === "trap") open.pop();
    if (op === "loop" || op === "block" || op === "if") {
      const inner: Statement[] = [];
      body.push({ ...statement, body: inner });
      open.push(inner);
    } else {
      body.push(op === "const" ? { ...statement, bits: BigInt(statement.bits) } : statement);
    }
  }
  return outermost;
}
