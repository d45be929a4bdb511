// Installs the workspace and builds `hipts`. It is JavaScript because it runs before anything is installed.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

// `npx hipts` in this folder runs `prepare` first.
const isBuiltForNpx = process.env.npm_command === "exec" && existsSync("dist/cli.js");

if (!isBuiltForNpx) {
  const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));
  // Standard output is left to the caller: `npm pack` prints its tarball's name there.
  const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] });
  const flags = "--frozen-lockfile --prod=false --config.confirmModulesPurge=false --loglevel=error";
  run(`npx --yes --prefer-offline ${packageManager} install ${flags}`);
  run("node packages/backend-rocm/addon/build.js");
  // Type declarations take most of the time, and only a package that is packed needs them.
  run(process.env.npm_lifecycle_event === "start" ? "tsup" : "tsup --dts src/index.ts");
}
