/** What all functions and variables of a module share while they are read. */
import { Locations } from "./debug/locations.ts";
import { Metadata } from "./debug/metadata.ts";
import { SourceTypes } from "./debug/source-types.ts";
import { Symbols } from "./symbols.ts";
import { OperandReader } from "./text/operands.ts";
import type { Outline } from "./text/outline.ts";
import { TypeReader } from "./text/types.ts";

export class ModuleContext {
  readonly types: TypeReader;
  readonly operands: OperandReader;
  readonly metadata: Metadata;
  readonly sourceTypes: SourceTypes;
  readonly locations = new Locations();
  readonly symbols: Symbols = new Symbols(this);

  constructor(readonly outline: Outline) {
    this.types = new TypeReader(outline);
    this.operands = new OperandReader(this.types);
    this.sourceTypes = new SourceTypes(outline.pointerBytes);
    this.metadata = new Metadata(outline.metadata);
  }
}
