// What a browser keeps of a run, so that a reload or a spell offline loses nothing.
// Nothing is kept before consent.

import type { Batch } from "../../generated/study";

export type Answers = Record<string, string | number>;

export interface Parcel {
  step: number;
  number: number;
  batch: Batch;
}

export interface Shelf {
  token: string;
  /** Batches that the server has yet to acknowledge, oldest first. They never change. */
  sealed: Parcel[];
  /** The batch that is being filled. */
  open?: Parcel;
  draft?: { step: number; answers: Answers };
  /** Whether a withdrawal has yet to reach the server. */
  isWithdrawn?: boolean;
}

export const query = new URLSearchParams(location.search);
export const LINK_KEY = `minolab-study-1 ${location.pathname} ${query.get("link") ?? ""}`;

export const resumeToken = (): string | null =>
  new URLSearchParams(location.hash.slice(1)).get("resume");
const resumed = resumeToken();

/** People who share a browser each have a run of their own, if their links tell them apart. */
function shelfKey(): string {
  // A run that was moved here belongs to its link alone.
  if (resumed) return `${LINK_KEY} #${resumed}`;
  const identifier = attempt(() => localStorage.getItem(LINK_KEY));
  return `${LINK_KEY} ${(identifier && query.get(identifier)) ?? ""}`;
}

export function noteIdentifier(name: string): void {
  attempt(() => localStorage.setItem(LINK_KEY, name));
}

export function load(): Shelf | undefined {
  const kept = attempt(() => JSON.parse(localStorage.getItem(shelfKey()) ?? "") as Shelf);
  return kept ?? (resumed ? { token: resumed, sealed: [] } : undefined);
}

export function store(shelf: Shelf | undefined): void {
  attempt(() =>
    shelf
      ? localStorage.setItem(shelfKey(), JSON.stringify(shelf))
      : localStorage.removeItem(shelfKey()),
  );
}

/** The browser picks the token, so a consent whose reply was lost can be sent again. */
export function fresh(): Shelf {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  return { token: bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""), sealed: [] };
}

/** Storage may be full or forbidden. The run then goes on, for as long as the page is open. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
