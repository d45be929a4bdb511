/** Reads what shaders leave in the report buffer. */
import { type Fault, type FaultCause, formatPrintf, type ModuleImage } from "@hipts/runtime";
import { type Dimensions, type FaultSite, REPORT, type WgslKernel } from "../kernel-abi.ts";
import { isLiteral } from "./printf.ts";

type Image = Pick<ModuleImage, "module" | "globalAddresses">;

export interface FaultedLaunch extends Image {
  readonly kernel: Pick<WgslKernel, "sites">;
  readonly block: Dimensions;
  /** The pointer that each of the kernel's roots had. */
  readonly rootAddresses: readonly number[];
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Takes the first `REPORT.headerWords` of a report buffer that holds a fault. */
export function decodeFault(
  header: Uint32Array,
  launch: FaultedLaunch,
): Pick<Fault, "cause" | "where" | "block" | "thread"> {
  const site = launch.kernel.sites[header[REPORT.site] - 1];
  const { file, line, column } = launch.module.locations[site.at];
  const [x, y, z] = header.subarray(REPORT.block);
  const [width, height] = launch.block;
  const thread = header[REPORT.thread];
  return {
    cause: causeOf(site, header, launch),
    where: { file: launch.module.files[file] ?? "", line, column },
    block: { x, y, z },
    thread: {
      x: thread % width,
      y: Math.floor(thread / width) % height,
      z: Math.floor(thread / (width * height)),
    },
  };
}

function causeOf(site: FaultSite, header: Uint32Array, launch: FaultedLaunch): FaultCause {
  const { kind, bytes = 0, from } = site;
  const address = addressAt(header, REPORT.address);
  if (kind === "assert") return { kind, expression: decoder.decode(literalAt(address, launch)) };
  if (kind !== "read" && kind !== "write") return { kind };
  const access = { kind: site.misaligned ? ("misaligned" as const) : kind, bytes };
  if (from === undefined) return { ...access, address, origin: addressAt(header, REPORT.origin) };
  const origin = "root" in from ? launch.rootAddresses[from.root] : from.address;
  const low = header[REPORT.address];
  const count = site.wide ? low + (header[REPORT.address + 1] | 0) * 2 ** 32 : low | 0;
  return {
    ...access,
    origin,
    address: Number(BigInt.asUintN(64, BigInt(origin) + BigInt(count * from.unit))),
  };
}

function addressAt(words: Uint32Array, index: number): number {
  return words[index] + words[index + 1] * 2 ** 32;
}

function literalAt(address: number, { module, globalAddresses }: Image): Uint8Array {
  const index = module.globals.findIndex(
    (global, each) =>
      isLiteral(global) && address >= globalAddresses[each] && address < globalAddresses[each] + global.size,
  );
  const bytes =
    module.globals[index]?.initial?.subarray(address - globalAddresses[index]) ?? new Uint8Array();
  return bytes.includes(0) ? bytes.subarray(0, bytes.indexOf(0)) : bytes;
}

/** Takes the words from `REPORT.prints` on. Each launch's output comes in block order, as on the simulator. */
export function decodePrints(words: Uint32Array, imageOf: (tag: number) => Image): string {
  const prints: { launch: number; block: number; bytes: Uint8Array }[] = [];
  let [launch, lastTag] = [0, -1];
  for (let at = 0; words[at] > 0 && at + words[at] <= words.length; at += words[at]) {
    const record = words.subarray(at, at + words[at]);
    const [, tag, block] = record;
    if (tag !== lastTag) launch++;
    lastTag = tag;
    prints.push({ launch, block, bytes: formatRecord(record.subarray(3), imageOf(tag)) });
  }
  prints.sort((a, b) => a.launch - b.launch || a.block - b.block);
  return prints.map(({ bytes }) => decoder.decode(bytes, { stream: true })).join("") + decoder.decode();
}

function formatRecord(record: Uint32Array, image: Image): Uint8Array {
  const valuesEnd = 3 + record[2];
  const strings = new Map<number, Uint8Array>();
  for (let at = valuesEnd; at < record.length; at += 3 + record[at + 2])
    strings.set(addressAt(record, at), Uint8Array.from(record.subarray(at + 3, at + 3 + record[at + 2])));
  const readString = (pointer: number): Uint8Array => strings.get(pointer) ?? literalAt(pointer, image);
  const format = readString(addressAt(record, 0));
  // A format may ask for more values than it was given.
  const values = new Uint32Array(record[2] + 2 * format.length + 2);
  values.set(record.subarray(3, valuesEnd));
  return formatPrintf(format, {
    values: new DataView(values.buffer),
    pointerBytes: image.module.pointerBytes,
    readString,
  });
}
