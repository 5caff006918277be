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
  /** Whether the consent has yet to be acknowledged. */
  isNew?: boolean;
  /** Whether a withdrawal has yet to reach the server. */
  isWithdrawn?: boolean;
  /** The tokens of this browser's earlier runs, if the server cannot tell that they belong together. */
  earlier?: string[];
  /** Whether the withdrawal leaves those. */
  sparesEarlier?: boolean;
  /** How long the game has stood without the focus. */
  awayMs?: number;
}

export const query = new URLSearchParams(location.search);
const PREFIX = `minolab-study-1 ${location.pathname} `;
export const LINK_KEY = PREFIX + (query.get("link") ?? "");

export const resumeToken = (): string | null =>
  new URLSearchParams(location.hash.slice(1)).get("resume");

/** Keeps the shelf of this page's run in the browser's storage. */
export class Keeper {
  shelf: Shelf | undefined;
  /** Whether storage is full or forbidden. The page's address then leads back to the run. */
  hasFailed = false;
  private resumed = resumeToken();

  constructor(private readonly onFailure: () => void) {
    const kept = attempt(() => JSON.parse(localStorage.getItem(this.key()) ?? "") as Shelf);
    this.shelf = kept ?? (this.resumed ? { token: this.resumed, sealed: [] } : undefined);
  }

  noteIdentifier(name: string): void {
    attempt(() => localStorage.setItem(LINK_KEY, name));
  }

  save(): void {
    if (!this.shelf) return;
    try {
      localStorage.setItem(this.key(), JSON.stringify(this.shelf));
    } catch {
      if (this.resumed !== this.shelf.token) this.resumeBy(this.shelf.token);
      if (this.hasFailed) return;
      this.hasFailed = true;
      this.onFailure();
    }
  }

  /** Removes the run, also from under any other link by which this browser has opened it. */
  erase(): void {
    const token = this.shelf?.token;
    this.shelf = undefined;
    attempt(() => {
      for (const [key, value] of Object.entries<string>(localStorage)) {
        if (token && key.startsWith(PREFIX) && value.includes(token)) localStorage.removeItem(key);
      }
    });
  }

  /** People who share a browser each have a run of their own, if their links tell them apart. */
  private key(): string {
    // A run that was moved here belongs to its link alone.
    if (this.resumed) return `${LINK_KEY} #${this.resumed}`;
    const identifier = attempt(() => localStorage.getItem(LINK_KEY));
    return `${LINK_KEY} ${(identifier && query.get(identifier)) ?? ""}`;
  }

  private resumeBy(token: string): void {
    this.resumed = token;
    history.replaceState(history.state, "", `#resume=${token}`);
  }
}

/** The browser picks the token, so a consent whose reply was lost can be sent again. */
export function fresh(earlier?: string[]): Shelf {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const token = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return { token, sealed: [], isNew: true, earlier };
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
