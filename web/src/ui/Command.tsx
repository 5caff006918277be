import { CopyButton } from "./Takeaway";

type Flags = Record<string, string | number | boolean | null | undefined>;

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A line for a POSIX shell. Flags that are empty or false are left out. */
export function command(words: string[], flags: Flags = {}, input?: string[]): string {
  const spelled = Object.entries(flags).flatMap(([name, value]) => {
    if (value === undefined || value === null || value === false || value === "") return [];
    if (value === true) return [`--${name}`];
    return String(value).startsWith("-") ? [`--${name}=${value}`] : [`--${name}`, String(value)];
  });
  const line = ["minolab", ...words, ...spelled].map(quoted).join(" ");
  return input ? `printf '%s\\n' ${input.map(quoted).join(" ")} | ${line}` : line;
}

export function Command({ text }: { text: string }) {
  return (
    <div class="command">
      <pre tabIndex={0}>{text}</pre>
      <CopyButton text={text} what="command" />
    </div>
  );
}
