export interface CommandModule {
  /** Resolves to the exit code. A thrown error's message is printed. */
  run(args: string[]): Promise<number>;
}

export interface Command {
  /** What follows the command's name. */
  readonly usage: string;
  readonly summary: string;
  load(): Promise<CommandModule>;
}

export const commands: Readonly<Record<string, Command>> = {
  conformance: {
    usage:
      "[--backend NAME|all|FILE]... [--filter ID]... [--devices N]... [--warp-size 32|64]... [--json FILE] [--junit FILE] [--list]",
    summary: "Hold backends to the HIP contract, and compare them side by side",
    load: () => import("./conformance/command.ts"),
  },
  doctor: {
    usage: "",
    summary: "Show which backends work here, with their devices and limits",
    load: () => import("./doctor.ts"),
  },
  run: {
    usage:
      "[--backend B] [--devices N] [--warp-size 32|64] [-I DIR] [-D NAME[=VALUE]] [-std=STD] [--genco OUTPUT] FILE... [-- ARGS]",
    summary: "Compile and run a whole HIP or CUDA program",
    load: () => import("./run.ts"),
  },
  bench: {
    usage: "[--backend B] [--filter TEXT] [--json]",
    summary: "Time a backend beside PoCL or nvcc, and check the results",
    load: () => import("./bench/index.ts"),
  },
};
