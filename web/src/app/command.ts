// The command line that does what a page shows, spelled from the definitions of the jobs.

import { COMMANDS } from "../generated/commands";

export { COMMANDS };

type Value = string | number | boolean | null | undefined;
type Name = keyof typeof COMMANDS;
/** Of several commands, the options that any of them has. */
type Options<Command extends Name> = Command extends Name
  ? keyof (typeof COMMANDS)[Command]
  : never;

interface Option {
  /** Nothing for an argument that stands alone. */
  flag: string | null;
  usual: unknown;
}

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The words for an option. There are none if it is empty, or has its default. */
export function spelled({ flag, usual }: Option, value: Value): string[] {
  if (value === undefined || value === null || value === "" || value === usual) return [];
  if (flag === null) return [String(value)];
  if (typeof value === "boolean") return value ? [`--${flag}`] : usual ? [`--no-${flag}`] : [];
  return String(value).startsWith("-") ? [`--${flag}=${value}`] : [`--${flag}`, String(value)];
}

/** A line for a POSIX shell, which pipes in the lines of `input`. */
export function shellLine(words: string[], input?: string[]): string {
  const line = ["minolab", ...words].map(quoted).join(" ");
  return input ? `printf '%s\\n' ${input.map(quoted).join(" ")} | ${line}` : line;
}

/** The same for a job, from the values of its options. */
export function command<Command extends Name>(
  name: Command,
  values: Partial<Record<Options<Command>, Value>>,
  input?: string[],
): string {
  const options: Partial<Record<string, Option>> = COMMANDS[name];
  const words = Object.entries<Value>(values).flatMap(([key, value]) =>
    options[key] ? spelled(options[key], value) : [],
  );
  return shellLine([...name.split(" "), ...words], input);
}
