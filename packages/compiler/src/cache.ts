/**
 * The disk cache. An entry is named by a hash of its request, and lists every path that the job looked for.
 * It counts only while each of them leads to the same bytes, or still to nothing: a new header that hides
 * another is a change too. The cache is only ever a shortcut, so no failure of it is an error.
 */
import { diskFiles } from "./clang/disk.ts";
import type { FileEntry } from "./clang/files.ts";
import type { Finished } from "./worker/protocol.ts";

const DEFAULT_MAX_BYTES = 512 * 2 ** 20;
/** Small entries count as this much, which bounds their number too. */
const MIN_ENTRY_BYTES = 128 * 2 ** 10;
const CHECKSUM_LENGTH = 64;
/** Entries, and what an interrupted write left behind. Anything else in the folder is not ours to delete. */
const OWN_FILE = /^[0-9a-f]{64}\.hipts(\.[\w-]+)?$/;

interface Entry {
  readonly key: string;
  readonly fingerprints: readonly (readonly [path: string, fingerprint: string])[];
  readonly result: unknown;
}

export function defaultCacheFolder(): string {
  const { HIPTS_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const { join } = process.getBuiltinModule("node:path");
  const { homedir } = process.getBuiltinModule("node:os");
  return HIPTS_CACHE_DIR || join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), ".cache"), "hipts");
}

/** Takes anything that can be sent to a worker. */
export function cacheKey(value: unknown): string {
  return sha256(process.getBuiltinModule("node:v8").serialize(value));
}

export class DiskCache {
  private readonly fs = process.getBuiltinModule("node:fs/promises");
  private readonly v8 = process.getBuiltinModule("node:v8");

  constructor(
    private readonly folder: string,
    private readonly maxBytes = DEFAULT_MAX_BYTES,
  ) {}

  /** `workingFolder` is where the entry's relative paths start. */
  async read(key: string, workingFolder: string): Promise<unknown> {
    try {
      const stored = await this.fs.readFile(this.pathOf(key));
      const payload = stored.subarray(CHECKSUM_LENGTH);
      if (stored.toString("latin1", 0, CHECKSUM_LENGTH) !== sha256(payload)) return undefined;
      const entry: Entry = this.v8.deserialize(payload);
      const disk = diskFiles(workingFolder);
      if (
        entry.key !== key ||
        entry.fingerprints.some(([path, known]) => fingerprint(disk(path)) !== known)
      ) {
        return undefined;
      }
      await this.fs.utimes(this.pathOf(key), new Date(), new Date()).catch(() => {});
      return entry.result;
    } catch {
      return undefined;
    }
  }

  async write(key: string, { result, diskReads }: Finished): Promise<void> {
    const fingerprints = [...diskReads].map(([path, file]) => [path, fingerprint(file)] as const);
    // Unlike `v8.serialize`, this gives each typed array a buffer of its own when it is read back.
    const serializer = new this.v8.Serializer();
    serializer.writeHeader();
    serializer.writeValue({ key, fingerprints, result } satisfies Entry);
    const payload = serializer.releaseBuffer();
    const temporary = `${this.pathOf(key)}.${process.getBuiltinModule("node:crypto").randomUUID()}`;
    try {
      await this.fs.mkdir(this.folder, { recursive: true, mode: 0o700 });
      await this.fs.writeFile(temporary, [sha256(payload), payload]);
      await this.fs.rename(temporary, this.pathOf(key));
      await this.evict();
    } catch {
      await this.fs.unlink(temporary).catch(() => {});
    }
  }

  /** Keeps the most recently used entries that fit. */
  private async evict(): Promise<void> {
    const names = (await this.fs.readdir(this.folder)).filter((name) => OWN_FILE.test(name));
    const listed = await Promise.allSettled(
      names.map(async (name) => ({ name, status: await this.fs.stat(`${this.folder}/${name}`) })),
    );
    const files = listed.flatMap((outcome) => (outcome.status === "fulfilled" ? [outcome.value] : []));
    let totalBytes = 0;
    for (const { name, status } of files.sort((a, b) => b.status.mtimeMs - a.status.mtimeMs)) {
      totalBytes += Math.max(status.size, MIN_ENTRY_BYTES);
      if (totalBytes > this.maxBytes) await this.fs.rm(`${this.folder}/${name}`, { force: true });
    }
  }

  private pathOf(key: string): string {
    return `${this.folder}/${key}.hipts`;
  }
}

function fingerprint(file: FileEntry | undefined): string {
  if (!file) return "missing";
  return file.bytes ? sha256(file.bytes) : "folder";
}

function sha256(bytes: Uint8Array): string {
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(bytes).digest("hex");
}
