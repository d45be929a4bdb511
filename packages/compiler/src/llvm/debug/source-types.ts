/** Turns the types in debug information into the types of a kernel's signature. */
import type { CType, FieldType, ScalarName } from "@hipts/core";
import type { MetadataNode } from "./metadata.ts";
import { qualifiedName } from "./names.ts";

const QUALIFIERS = new Map([
  ["DW_TAG_const_type", "const"],
  ["DW_TAG_volatile_type", "volatile"],
  ["DW_TAG_atomic_type", "_Atomic"],
  ["DW_TAG_restrict_type", "__restrict__"],
]);

const DECLARATORS = new Map([
  ["DW_TAG_pointer_type", "*"],
  ["DW_TAG_reference_type", "&"],
  ["DW_TAG_rvalue_reference_type", "&&"],
]);

const RECORD_KINDS = new Map<string, "struct" | "union">([
  ["DW_TAG_structure_type", "struct"],
  ["DW_TAG_class_type", "struct"],
  ["DW_TAG_union_type", "union"],
]);

const WORD: CType = { kind: "scalar", scalar: "u64", spelling: "unsigned long long", size: 8 };

function lengthsOf(array: MetadataNode): number[] {
  return array.list("elements").map((range) => Math.max(range?.number("count") ?? 0, 0));
}

function spell(node: MetadataNode | undefined): string {
  if (!node) return "void";
  const tag = node.text("tag");
  const base = node.child("baseType");
  const qualifier = QUALIFIERS.get(tag);
  if (qualifier) {
    return DECLARATORS.has(base?.text("tag") ?? "") || tag === "DW_TAG_restrict_type"
      ? `${spell(base)} ${qualifier}`
      : `${qualifier} ${spell(base)}`;
  }
  const declarator = DECLARATORS.get(tag);
  if (declarator) return spell(base) + declarator;
  if (tag === "DW_TAG_array_type") return `${spell(base)}[${lengthsOf(node).join("][")}]`;
  if (tag === "DW_TAG_ptr_to_member_type") return `${spell(base)} ${spell(node.child("extraData"))}::*`;
  if (node.kind === "DISubroutineType") {
    const [result, ...parameters] = node.list("types").map(spell);
    return `${result}(${parameters.join(", ")})`;
  }
  return node.text("name") === "" ? `(unnamed ${RECORD_KINDS.get(tag) ?? "type"})` : qualifiedName(node);
}

function basicType(node: MetadataNode, spelling: string, size: number): CType {
  const encoding = node.text("encoding");
  if (encoding === "DW_ATE_boolean") return { kind: "scalar", scalar: "bool", spelling, size };
  if (encoding === "DW_ATE_complex_float") {
    const element: CType = { kind: "scalar", scalar: size === 8 ? "f32" : "f64", spelling, size: size / 2 };
    return size >= 8
      ? { kind: "array", element, length: 2, spelling, size }
      : { kind: "opaque", spelling, size };
  }
  if (size > 8) return { kind: "array", element: WORD, length: size / 8, spelling, size };
  if (!Number.isInteger(Math.log2(size))) return { kind: "opaque", spelling, size };
  const letter = encoding === "DW_ATE_float" ? "f" : encoding.startsWith("DW_ATE_signed") ? "i" : "u";
  return { kind: "scalar", scalar: `${letter}${size * 8}` as ScalarName, spelling, size };
}

export class SourceTypes {
  constructor(private readonly pointerBytes: number) {}

  of(node: MetadataNode | undefined, insidePointee = false): CType {
    const spelling = spell(node);
    if (!node) return { kind: "opaque", spelling, size: 0 };
    const tag = node.text("tag");
    const base = node.child("baseType");
    const size = Math.ceil(node.number("size") / 8);
    if (QUALIFIERS.has(tag) || tag === "DW_TAG_typedef") return { ...this.of(base, insidePointee), spelling };
    if (DECLARATORS.has(tag)) {
      const layout = { spelling, size: this.pointerBytes };
      return insidePointee
        ? { kind: "opaque", ...layout }
        : { kind: "pointer", pointee: this.of(base, true), ...layout };
    }
    if (tag === "DW_TAG_enumeration_type") {
      return base ? { ...this.of(base), spelling } : basicType(node, spelling, size);
    }
    if (tag === "DW_TAG_array_type") {
      const array = this.arrayOf(this.of(base, insidePointee), lengthsOf(node));
      // A vector of three is padded to four, and a vector of bools is packed.
      return size < array.size ? { kind: "opaque", spelling, size } : { ...array, spelling, size };
    }
    const kind = RECORD_KINDS.get(tag);
    if (kind && !node.hasFlag("DIFlagFwdDecl")) {
      return { kind, fields: this.fieldsOf(node, insidePointee), spelling, size };
    }
    return node.kind === "DIBasicType" ? basicType(node, spelling, size) : { kind: "opaque", spelling, size };
  }

  private arrayOf(innermost: CType, lengths: readonly number[]): CType {
    return lengths.reduceRight<CType>(
      (element, length, depth) => ({
        kind: "array",
        element,
        length,
        spelling: `${innermost.spelling}[${lengths.slice(depth).join("][")}]`,
        size: length * element.size,
      }),
      innermost,
    );
  }

  private fieldsOf(record: MetadataNode, insidePointee: boolean): FieldType[] {
    return record.list("elements").flatMap((member): FieldType[] => {
      if (!member || !["DW_TAG_member", "DW_TAG_inheritance"].includes(member.text("tag"))) return [];
      if (["DIFlagStaticMember", "DIFlagVirtual", "DIFlagArtificial"].some((flag) => member.hasFlag(flag))) {
        return [];
      }
      const name = member.text("name");
      const type = this.of(member.child("baseType"), insidePointee);
      const bitOffset = member.number("offset");
      const offset = Math.floor(bitOffset / 8);
      if (name === "") {
        return "fields" in type
          ? type.fields.map((field) => ({ ...field, offset: offset + field.offset }))
          : [];
      }
      if (!member.hasFlag("DIFlagBitField")) return [{ name, offset, type }];
      return [{ name, offset, type, bits: { first: bitOffset % 8, count: member.number("size") } }];
    });
  }
}
