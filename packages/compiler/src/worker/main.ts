/** The worker's entry. The build inlines its bundle as a string. */
import { CompileError } from "@hipts/core";
import { parentPort } from "@hipts/threads";
import headers from "../../include?inline-folder";
import { diskFiles } from "../clang/disk.ts";
import { type FileEntry, type FileSystem, memoryFiles, noFiles } from "../clang/files.ts";
import { Toolchain } from "../clang/toolchain.ts";
import { withHostApi } from "../host-api/index.ts";
import { jobs } from "./jobs.ts";
import type { Job, JobContext, Reply, Setup } from "./protocol.ts";

type Tools = Pick<JobContext, "toolchain" | "include">;

async function loadTools({ clang }: Setup): Promise<Tools> {
  const loading = Toolchain.load(clang);
  return { include: withHostApi(memoryFiles(headers)), toolchain: await loading };
}

async function perform({ name, request, folder }: Job, tools: Promise<Tools>): Promise<Reply> {
  const files = folder === undefined ? noFiles : diskFiles(folder);
  const diskReads = new Map<string, FileEntry | undefined>();
  const disk: FileSystem = (path) => {
    if (!diskReads.has(path)) diskReads.set(path, files(path));
    return diskReads.get(path);
  };
  try {
    const result = await jobs[name](request as never, { ...(await tools), disk, diskReads });
    return { finished: { result, diskReads } };
  } catch (error) {
    return error instanceof CompileError
      ? { log: error.message, diagnostics: error.diagnostics }
      : { failure: error };
  }
}

const port = parentPort();
let tools: Promise<Tools> | undefined;

port.onmessage = async ({ data }: MessageEvent<Setup & Job>): Promise<void> => {
  tools ??= loadTools(data);
  port.postMessage(await perform(data, tools));
};
