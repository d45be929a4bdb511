import { version } from "../../../package.json";
import { commands } from "./commands.ts";

const USAGE_EXIT_CODE = 2;

function overview(): string {
  const width = Math.max(...Object.keys(commands).map((name) => name.length));
  return [
    "Usage: hipts COMMAND [OPTIONS]",
    "",
    ...Object.entries(commands).map(([name, { summary }]) => `  ${name.padEnd(width)}  ${summary}`),
    "",
    "`hipts COMMAND --help` shows a command's options, and `hipts --version` the release.",
  ].join("\n");
}

function isHelpFlag(arg: string | undefined): boolean {
  return arg === "--help" || arg === "-h";
}

/** Resolves to the exit code. */
export async function runCommandLine([name = "--help", ...args]: string[]): Promise<number> {
  if (isHelpFlag(name) || name === "help") {
    console.log(overview());
    return 0;
  }
  if (name === "--version" || name === "-v") {
    console.log(version);
    return 0;
  }
  if (!Object.hasOwn(commands, name)) {
    console.error(`hipts: there is no command "${name}".\n\n${overview()}`);
    return USAGE_EXIT_CODE;
  }

  const command = commands[name];
  const usage = `Usage: hipts ${name} ${command.usage}`.trimEnd();
  if (isHelpFlag(args[0])) {
    console.log(`${usage}\n\n${command.summary}.`);
    return 0;
  }
  try {
    return await (await command.load()).run(args);
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    const isMisuse = String(code).startsWith("ERR_PARSE_ARGS");
    console.error(`hipts ${name}: ${message}${isMisuse ? `\n${usage}` : ""}`);
    return isMisuse ? USAGE_EXIT_CODE : 1;
  }
}
