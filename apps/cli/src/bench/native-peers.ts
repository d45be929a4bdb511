/** The same work from C and from CuPy, on an NVIDIA card. Each prints its medians in microseconds, as JSON. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { increment, LAUNCHES, THREADS } from "./launch-benchmarks.ts";

export const RUNS = 51;
export const LARGE_COUNT = 2 ** 26;
export const LARGE_BLOCK = 256;

export type Times = Partial<Record<"launch" | "wait" | "graph" | "kernel" | "upload" | "download", number>>;

const C_PROGRAM = `
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>
${increment.source}
cudaStream_t stream;
template <class Task> double median(int count, Task task) {
  std::vector<double> times;
  for (int run = 0; run < 2 * ${RUNS}; run++) {
    auto start = std::chrono::steady_clock::now();
    task();
    if (cudaStreamSynchronize(stream)) exit(1);
    std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    if (run >= ${RUNS}) times.push_back(time.count() / count);
  }
  std::sort(times.begin(), times.end());
  return times[${RUNS >> 1}];
}
int main() {
  const int n = ${LARGE_COUNT}, launches = ${LAUNCHES};
  int *values, *host;
  cudaMalloc(&values, 4ul * n);
  cudaMallocHost(&host, 4ul * n);
  cudaStreamCreate(&stream);
  auto launch = [&] { increment<<<1, ${THREADS}, 0, stream>>>(values, ${THREADS}); };
  auto launchAll = [&] { for (int i = 0; i < launches; i++) launch(); };
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
  launchAll();
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&executable, graph, 0);
  printf("{\\"launch\\":%f", median(launches, launchAll));
  printf(",\\"wait\\":%f", median(launches, [&] { for (int i = 0; i < launches; i++) launch(), cudaStreamSynchronize(stream); }));
  printf(",\\"graph\\":%f", median(launches, [&] { cudaGraphLaunch(executable, stream); }));
  printf(",\\"kernel\\":%f", median(10, [&] { for (int i = 0; i < 10; i++) increment<<<n / ${LARGE_BLOCK}, ${LARGE_BLOCK}, 0, stream>>>(values, n); }));
  printf(",\\"upload\\":%f", median(1, [&] { cudaMemcpyAsync(values, host, 4ul * n, cudaMemcpyDefault, stream); }));
  printf(",\\"download\\":%f}", median(1, [&] { cudaMemcpyAsync(host, values, 4ul * n, cudaMemcpyDefault, stream); }));
}`;

const CUPY_PROGRAM = `
import cupy, json, numpy, statistics, time
kernel = cupy.RawKernel('''extern "C" ${increment.source.trim()}''', "increment")
with cupy.cuda.Stream() as stream:
    arguments = (cupy.zeros(${THREADS}, cupy.int32), numpy.int32(${THREADS}))
    def once():
        start = time.perf_counter()
        for _ in range(${LAUNCHES}):
            kernel((1,), (${THREADS},), arguments)
        stream.synchronize()
        return (time.perf_counter() - start) * 1e6 / ${LAUNCHES}
    print(json.dumps({"launch": statistics.median([once() for _ in range(2 * ${RUNS})][${RUNS}:])}))`;

function timesFrom(name: string, run: () => Buffer): Times {
  try {
    return JSON.parse(run().toString());
  } catch (error) {
    console.error(
      `${name} cannot run, so hipts is timed without it (${(error as Error).message.split("\n")[0]}).`,
    );
    return {};
  }
}

export function timeC(): Times {
  const cwd = mkdtempSync(join(tmpdir(), "hipts-bench-"));
  writeFileSync(join(cwd, "peer.cu"), C_PROGRAM);
  const times = timesFrom("nvcc", () => {
    execFileSync("nvcc", ["-O2", "-arch=native", "peer.cu", "-o", "peer"], { cwd });
    return execFileSync(join(cwd, "peer"));
  });
  rmSync(cwd, { recursive: true });
  return times;
}

export function timeCuPy(): Times {
  return timesFrom("CuPy", () => execFileSync("python3", ["-"], { input: CUPY_PROGRAM, stdio: "pipe" }));
}
