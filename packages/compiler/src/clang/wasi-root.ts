import { Fd, File, type Inode, OpenFile, wasi } from "@bjorn3/browser_wasi_shim";
import type { FileEntry, FileSystem } from "./files.ts";

/** WASI's root folder over a `FileSystem`. What the tool writes stays in memory. */
export class WasiRoot extends Fd {
  private readonly written = new Map<string, File>();
  private readonly inodes = new Map<FileEntry, File>();

  constructor(private readonly files: FileSystem) {
    super();
  }

  outputs(): Record<string, Uint8Array> {
    return Object.fromEntries([...this.written].map(([path, file]) => [`/${path}`, file.data]));
  }

  override fd_prestat_get(): ReturnType<Fd["fd_prestat_get"]> {
    return { ret: wasi.ERRNO_SUCCESS, prestat: wasi.Prestat.dir("/") };
  }

  override fd_fdstat_get(): ReturnType<Fd["fd_fdstat_get"]> {
    return { ret: wasi.ERRNO_SUCCESS, fdstat: new wasi.Fdstat(wasi.FILETYPE_DIRECTORY, 0) };
  }

  override path_filestat_get(_flags: number, path: string): ReturnType<Fd["path_filestat_get"]> {
    const file = this.find(path);
    return file
      ? { ret: wasi.ERRNO_SUCCESS, filestat: file.stat() }
      : { ret: wasi.ERRNO_NOENT, filestat: null };
  }

  override path_open(_lookupFlags: number, path: string, openFlags: number): ReturnType<Fd["path_open"]> {
    if (openFlags & wasi.OFLAGS_CREAT) this.written.set(path, new File([]));
    const file = this.find(path);
    if (!file) return { ret: wasi.ERRNO_NOENT, fd_obj: null };
    if (file instanceof Folder) return { ret: wasi.ERRNO_ISDIR, fd_obj: null };
    return { ret: wasi.ERRNO_SUCCESS, fd_obj: new OpenFile(file) };
  }

  override path_readlink(): ReturnType<Fd["path_readlink"]> {
    return { ret: wasi.ERRNO_INVAL, data: null };
  }

  override path_unlink(path: string): ReturnType<Fd["path_unlink"]> {
    const file = this.written.get(path) ?? null;
    return { ret: this.path_unlink_file(path), inode_obj: file };
  }

  override path_unlink_file(path: string): number {
    return this.written.delete(path) ? wasi.ERRNO_SUCCESS : wasi.ERRNO_NOENT;
  }

  override path_link(path: string, inode: Inode): number {
    this.written.set(path, inode as File);
    return wasi.ERRNO_SUCCESS;
  }

  private find(path: string): File | undefined {
    const written = this.written.get(path);
    if (written) return written;
    const entry = this.files(`/${path}`);
    return entry && this.inodeOf(entry);
  }

  private inodeOf(entry: FileEntry): File {
    const { bytes } = entry;
    let inode = this.inodes.get(entry);
    if (!inode) {
      inode = bytes ? new File([], { readonly: true }) : new Folder([]);
      // The constructor would copy the bytes.
      if (bytes) inode.data = bytes;
      this.inodes.set(entry, inode);
    }
    return inode;
  }
}

class Folder extends File {
  override stat(): wasi.Filestat {
    return new wasi.Filestat(this.ino, wasi.FILETYPE_DIRECTORY, 0n);
  }
}
