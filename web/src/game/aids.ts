import type { Stack } from "../generated/study";

/** What an experiment shows or hides, beyond the game's settings. */
export interface Aids {
  stack: Stack;
  /** The bot whose move is outlined. */
  hint: string | null;
}

/** A board's rows, top first, as they are shown. A mask covers each column from its top down. */
export function stackAs(stack: Stack, rows: string[]): string[] {
  if (stack === "visible") return rows;
  if (stack === "invisible") return [];
  const isCovered = (x: number, y: number): boolean =>
    rows.slice(0, y + 1).some((row) => row[x] !== ".");
  return rows.map((row, y) => [...row].map((_, x) => (isCovered(x, y) ? "#" : ".")).join(""));
}
