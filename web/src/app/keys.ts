// The kinds of value that a link holds.

import type { Key } from "./link";

/** Any text. If it is wrong, Rust says so once it is in its field. */
export function text(example: string, check?: (value: string) => unknown): Key {
  return { example, check };
}

/** One of the keys of `options`; the example is the first. */
export function choice<Value extends string>(
  options: Record<Value, unknown>,
  example?: NoInfer<Value>,
): Key<Value> {
  const values = Object.keys(options) as Value[];
  const check = (value: string): void => {
    if (!values.includes(value as Value))
      throw new Error(`\`${value}\` is not one of ${values.join(", ")}`);
  };
  return { example: example ?? (values[0] as Value), check };
}

export function flag(example: boolean): Key<"yes" | "no"> {
  return choice({ yes: 0, no: 0 }, example ? "yes" : "no");
}

export interface Range extends Key {
  least: number;
  most: number;
  check: (value: string) => void;
}

/** A whole number. It may be left blank if its example is. */
export function whole(example: number | "", least: number, most: number): Range {
  const check = (value: string): void => {
    const fits = /^\d+$/.test(value) && least <= Number(value) && Number(value) <= most;
    if (!fits && !(value === "" && example === ""))
      throw new Error(`give a whole number from ${least} to ${most}`);
  };
  return { example: String(example), least, most, check };
}

export function numberOf(value: string): number | undefined {
  return value === "" ? undefined : Number(value);
}

interface Shape {
  /** The letters of filled cells. */
  letters: string;
  /** If not given, rows need only agree with each other. */
  width?: number;
  tallest: number;
}

/** Rows, top first, between slashes. `_` is an empty cell, and `X` stands for `#`. */
export function grid(example: string, { letters, width, tallest }: Shape): Key {
  const check = (value: string): void => {
    const rows = value ? value.split("/") : [];
    const wrong = [...value].find((letter) => !`${letters}_/`.includes(letter));
    const wanted = width ?? rows[0]?.length;
    const ragged = rows.findIndex((row) => row.length !== wanted);
    if (wrong) throw new Error(`\`${wrong}\` is not a cell; use one of _${letters}`);
    if (ragged >= 0) throw new Error(`row ${ragged + 1} does not have ${wanted} cells`);
    if (rows.length > tallest) throw new Error(`there are more than ${tallest} rows`);
  };
  return { example, check };
}

/** The rows of a `grid`, cut or padded to a width. */
export function rowsOf(value: string, width: number): string[] {
  const rows = value ? value.replaceAll("_", ".").replaceAll("X", "#").split("/") : [];
  return rows.map((row) => row.slice(0, width).padEnd(width, "."));
}

export function gridOf(rows: string[]): string {
  const top = rows.findIndex((row) => /[^.]/.test(row));
  return top < 0 ? "" : rows.slice(top).join("/").replaceAll(".", "_").replaceAll("#", "X");
}
