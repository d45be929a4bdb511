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
  doctor: {
    usage: "",
    summary: "Show which backends work here, with their devices and limits",
    load: () => import("./doctor.ts"),
  },
  bench: {
    usage: "[--filter TEXT] [--json]",
    summary: "Time the simulator beside PoCL, and check the results",
    load: () => import("./bench/index.ts"),
  },
};
