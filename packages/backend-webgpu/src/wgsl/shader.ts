/**
 * Gathers a shader's declarations. What the code mentions by name is added when it is linked: library functions,
 * bindings, and the fields of `launch`. No name or text from the user's source is ever written here.
 */
import { type KernelModule, type LocationId, UNKNOWN_LOCATION, UnsupportedError } from "@hipts/kernel-ir";
import type { Binding, FaultSite, KernelVariant, Parameter, WgslKernel } from "../kernel-abi.ts";
import { LIBRARY } from "./library/index.ts";

const FIRST_DATA_BINDING = 3;

export class Shader {
  /** The size of the argument buffer, if the kernel indexes it at run time. */
  indexedArgumentBytes = 0;
  private sharedBytes = 0;
  private readonly declarations = new Map<string, string>();
  private readonly sites: FaultSite[] = [];
  private readonly bindings: Binding[] = [];

  constructor(
    readonly module: KernelModule,
    readonly variant: KernelVariant,
    /** Where to point if the kernel as a whole is at fault. */
    private readonly start: LocationId,
  ) {}

  get mayFault(): boolean {
    return this.sites.length > 0;
  }

  /** Whether lanes should pool their atomics, which on a GPU queue up for each word. */
  get poolsAtomics(): boolean {
    const { subgroupSize, inSoftware } = this.variant.adapter;
    return subgroupSize > 0 && subgroupSize <= 64 && !inSoftware;
  }

  /** Writes the declaration on first use, and gives its name. */
  declare(name: string, write: () => string): string {
    if (!this.declarations.has(name)) this.declarations.set(name, write());
    return name;
  }

  variable(name: string, type: string): string {
    return this.declare(name, () => `var<private> ${name}: ${type};`);
  }

  sharedArray(name: string, length: number, element = "u32", elementBytes = 4): string {
    return this.declare(name, () => {
      this.sharedBytes += 16 * Math.ceil((length * elementBytes) / 16);
      return `var<workgroup> ${name}: array<${element}, ${length}>;`;
    });
  }

  dataBuffer(name: string, buffer: number, writable: boolean, element: string): string {
    return this.declare(name, () =>
      this.bind(
        { kind: "data", binding: FIRST_DATA_BINDING + buffer, buffer, writable },
        `<storage, ${writable ? "read_write" : "read"}> ${name}: array<${element}>`,
      ),
    );
  }

  /** The literal that stands for the site in a fault record. */
  site(site: FaultSite): string {
    return `${this.sites.push(site)}u`;
  }

  unsupported(problem: string, at: LocationId = UNKNOWN_LOCATION): UnsupportedError {
    const { file, line, column } = this.module.locations[at || this.start];
    return new UnsupportedError(problem, { file: this.module.files[file] ?? "", line, column });
  }

  link(): WgslKernel {
    const { maxWorkgroupBytes } = this.variant.adapter;
    if (this.sharedBytes > maxWorkgroupBytes) {
      const needs = `${this.sharedBytes} bytes of shared memory, with what its barriers and warp functions take`;
      throw this.unsupported(`the kernel needs ${needs}, and the adapter has ${maxWorkgroupBytes}`);
    }
    const mentioned = new Set<string>();
    for (const text of this.declarations.values()) {
      for (const [name] of text.matchAll(/\b(?:launch\.)?[a-z]\w+/g)) {
        mentioned.add(name);
        const source = LIBRARY.get(name);
        if (source !== undefined) this.declare(name, () => source);
      }
    }
    const fields = [...mentioned].filter((name) => /^launch\.(?!arguments)/.test(name));
    const { parameters, declaration } = this.layOutLaunch(fields.map((name) => name.slice("launch.".length)));
    const opening = [
      [...mentioned].some((name) => name.startsWith("subgroup")) &&
        "enable subgroups;\ndiagnostic(off, subgroup_uniformity);",
      declaration,
      mentioned.has("report") &&
        this.bind({ kind: "report", binding: 1 }, "<storage, read_write> report: array<atomic<u32>>"),
      mentioned.has("table") && this.bind({ kind: "table", binding: 2 }, "<storage, read> table: array<u32>"),
    ];
    const code = indent([...opening.filter(Boolean), ...this.declarations.values()].join("\n"));
    return {
      code,
      bindings: this.bindings,
      parameters,
      sites: this.sites,
      prints: mentioned.has("print_open"),
    };
  }

  private bind(binding: Binding, variable: string): string {
    this.bindings.push(binding);
    return `@group(0) @binding(${binding.binding}) var${variable};`;
  }

  private layOutLaunch(fields: readonly string[]): { parameters: Parameter[]; declaration: string } {
    const vectors = Math.ceil(this.indexedArgumentBytes / 16);
    const indexed = Array.from({ length: 4 * vectors }, (_, word) => `argument${4 * word}`);
    const parameters = [...indexed, ...fields].map(parameterNamed);
    if (parameters.length === 0) return { parameters, declaration: "" };
    const members = fields.map((field) => `${field}: u32`);
    if (vectors > 0) members.unshift(`arguments: array<vec4u, ${vectors}>`);
    const variable =
      vectors === 0 && 4 * parameters.length <= this.variant.adapter.immediateBytes
        ? "var<immediate> launch: Launch;"
        : this.bind({ kind: "parameters", binding: 0 }, "<uniform> launch: Launch");
    return { parameters, declaration: `struct Launch { ${members.join(", ")} }\n${variable}` };
  }
}

/** A field of `launch` is named by its kind, followed by its offset or root if it has one. */
function parameterNamed(field: string): Parameter {
  const [kind, digits] = field.split(/(\d+)$/);
  if (kind === "argument") return { kind, offset: Number(digits) };
  return (digits === undefined ? { kind } : { kind, root: Number(digits) }) as Parameter;
}

function indent(code: string): string {
  let depth = 0;
  const lines = code.split("\n").flatMap((raw) => {
    const line = raw.trim();
    if (line.startsWith("}")) depth--;
    const indented = "  ".repeat(depth) + line;
    if (line.endsWith("{")) depth++;
    return line === "" ? [] : [indented];
  });
  return `${lines.join("\n")}\n`;
}
