// A game that has begun, which its tab keeps through a reload or a visit to another page.

import type { Header, TimedInput } from "../../game";
import { attempt } from "../../wasm/fault";

const STORED = "minolab.paused.v1";

export interface Begun {
  header: Header;
  inputs: TimedInput[];
  /** The page's settings when it began. */
  settings: string;
}

/** A browser that forbids storage keeps the game for one visit. */
let kept = attempt(
  () => JSON.parse(sessionStorage.getItem(STORED) ?? "null") as Begun | null,
).value;

export function pausedGame(): Begun | undefined {
  return kept ?? undefined;
}

export function keepPaused(game: Begun | null): void {
  kept = game;
  attempt(() => sessionStorage.setItem(STORED, JSON.stringify(game)));
}
