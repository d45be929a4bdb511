/** `hipts run` as a process, from the build. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../packages/compiler/test/scratch-folder.ts";

const cli = fileURLToPath(new URL("../../../dist/cli.js", import.meta.url));

const FILES = {
  "data é.txt": "from a file",
  "include/greeting.h": '#define GREETING "hello"',
  "my main.hip": `\uFEFF#include <getopt.h>\r
    #include <unistd.h>
    #include <fstream>
    #include <iostream>
    #include <greeting.h>
    __global__ void report(int number) { printf("kernel %d %d\\n", number, warpSize); }
    int main(int count, char** arguments) {
      if (count == 1) for (std::cout << "ready" << std::endl;;) hipDeviceSynchronize();
      int number, devices;
      std::string line;
      std::cin >> number;
      getopt(count, arguments, "f:");
      std::getline(std::ifstream(optarg), line);
      hipGetDeviceCount(&devices);
      std::cout << GREETING << ' ' << line << ' ' << getenv("COLOUR") << ' ' << devices << '\\n';
      report<<<1, 1>>>(number);
      hipDeviceSynchronize();
      for (int row = 0; row < 20000; row++) std::cout << "0123456789\\n";
      std::ofstream("out.txt") << arguments[3];
      std::cerr << "done";
      return STATUS;
    }`,
};
const COMMAND = [
  "--devices",
  "3",
  "--warp-size=64",
  "-Iinclude",
  "-D",
  "STATUS=7",
  "-std=c++20",
  "-O3",
  "my main.hip",
];

function hipts(cwd, args, env = {}) {
  const options = { cwd, input: "42\n", env: { ...process.env, ...env }, encoding: "utf8" } as const;
  return spawnSync(process.execPath, [cli, "run", ...args], options);
}

test("arguments, streams, files, the environment and the exit code are a native program's", () => {
  const folder = scratchFolder(FILES);
  const result = hipts(folder, [...COMMAND, "--", "-f", "data é.txt", "-O3"], { COLOUR: "grün" });
  expect(result.stderr).toBe("done");
  expect(result.stdout).toBe(`hello from a file grün 3\nkernel 42 64\n${"0123456789\n".repeat(20000)}`);
  expect(result.status).toBe(7);
  expect(readFileSync(join(folder, "out.txt"), "utf8")).toBe("-O3");
});

test("--genco writes kernels that a program can load", () => {
  const folder = scratchFolder({
    "kernels.hip": 'extern "C" __global__ void show(long* none, int n) { printf("%d\\n", n * SCALE); }',
    "main.hip": `int main() {
      hipModule_t module;
      hipFunction_t show;
      struct { long* none; int n; } packed = {nullptr, 7};
      size_t size = sizeof packed;
      void* extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &packed, HIP_LAUNCH_PARAM_BUFFER_SIZE, &size, HIP_LAUNCH_PARAM_END};
      return hipModuleLoad(&module, "kernels.co") || hipModuleGetFunction(&show, module, "show") ||
        hipModuleLaunchKernel(show, 1, 1, 1, 1, 1, 1, 0, 0, nullptr, extra) || hipDeviceSynchronize();
    }`,
  });
  expect(hipts(folder, ["--genco", "kernels.co", "-DSCALE=6", "kernels.hip"]).status).toBe(0);
  expect(hipts(folder, ["main.hip"])).toMatchObject({ status: 0, stdout: "42\n", stderr: "" });
});

test("Ctrl-C ends it", async () => {
  const child = spawn(process.execPath, [cli, "run", ...COMMAND], { cwd: scratchFolder(FILES) });
  await once(child.stdout, "data");
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
});

test.each([
  [[], 2, "name at least one source file"],
  [["missing.hip"], 1, "cannot read missing.hip: there is no such file"],
  [["--warp-size", "16", "a.hip"], 2, "--warp-size must be 32 or 64"],
  [["--backend", "metal", "a.hip"], 1, 'no backend "metal"'],
])("%j is refused", (args, status, message) => {
  const result = hipts(scratchFolder({ "a.hip": "int main() {}" }), args);
  expect(result.stderr).toContain(message);
  expect(result.status).toBe(status);
});

test("--backend rocm hands the sources to hipcc, and runs what it builds", () => {
  const hipcc = `#!/bin/sh
    echo "$@"
    while [ "$1" != -o ]; do shift; done
    printf '#!/bin/sh\\necho ran "$1"; exit 3' > "$2"
    /bin/chmod +x "$2"`;
  const folder = scratchFolder({ "bin/hipcc": hipcc, "a.cu": "#include <hip/hiprtc.h>", "b.c": "" });
  chmodSync(join(folder, "bin/hipcc"), 0o755);
  const args = ["--backend", "rocm", "-Iinc", "-DN=1", "a.cu", "b.c", "--", "a b"];
  const result = hipts(folder, args, { PATH: join(folder, "bin") });
  expect(result.stdout).toMatch(/-Iinc -DN=1 -x hip a\.cu b\.c -lhiprtc\nran a b\n$/);
  expect(result.status).toBe(3);
});
