// An ending that leaves no run behind. It is kept in the tab's history, so that it survives a
// reload though nothing is stored.

import type { End } from "../../generated/study";

export interface Departure {
  end: End;
  /** How many runs were withdrawn, if the person may have others that nothing ties to them. */
  runs?: number;
  /** Whether this browser held a run when the person declined another. */
  hasRun?: boolean;
}

interface Noted {
  departure: Departure;
  /** The study's title. */
  title: string;
}

export function lastDeparture(): Noted | null {
  return history.state as Noted | null;
}

export function noteDeparture(noted: Noted | null): void {
  history.replaceState(noted, "");
}
