// Builds the addon, for this package and for `hipts`. A failure is left for `hipts doctor` to report.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const require = createRequire(import.meta.url);
const source = join(import.meta.dirname, "addon.cc");
const folder = join(import.meta.dirname, "../prebuilds");
const addon = join(folder, "linux-x64.node");

const isCurrent = statSync(addon, { throwIfNoEntry: false })?.mtimeMs > statSync(source).mtimeMs;
if (process.platform === "linux" && process.arch === "x64") {
  if (!isCurrent) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    const includes = [dirname(require.resolve("node-addon-api")), require("node-api-headers").include_dir];
    const flags = "-std=c++17 -O2 -s -shared -fPIC -fvisibility=hidden -pthread -DNAPI_CPP_EXCEPTIONS";
    const files = [...includes.map((path) => `-I${path}`), source, "-o", addon, "-ldl"];
    try {
      execFileSync(process.env.CXX ?? "c++", [...flags.split(" "), ...files], { stdio: "pipe" });
    } catch (error) {
      writeFileSync(join(folder, "failure.txt"), error.message);
    }
  }
  const copy = join(import.meta.dirname, "../../../prebuilds");
  rmSync(copy, { recursive: true, force: true });
  cpSync(folder, copy, { recursive: true });
}
