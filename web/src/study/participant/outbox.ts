import type { Batch, MarkKind, TimedInput } from "../../generated/study";
import type { Parcel, Shelf } from "./shelf";

/** Inputs and marks after which a batch is sealed, though earlier ones still wait. */
const FULL = 1000;

/** Gathers a game into numbered batches, and keeps each on the shelf until it is acknowledged. */
export class Outbox {
  /** The end of the last batch sealed. */
  private sealedMs = 0;
  /** The page's time at which the game lost the focus, until that comes back. */
  private blurred: number | undefined;

  constructor(
    private readonly shelf: Shelf,
    private readonly save: () => void,
  ) {}

  get next(): Parcel | undefined {
    return this.shelf.sealed[0];
  }

  begin(step: number, number: number, untilMs: number): void {
    const batch: Batch = { inputs: [], marks: [], touch: false, until_ms: untilMs, last: false };
    [this.shelf.open, this.sealedMs] = [{ step, number, batch }, untilMs];
  }

  input(timed: TimedInput): void {
    this.shelf.open?.batch.inputs.push(timed);
    this.reach(timed.ms);
    this.save();
  }

  /** Notes that the next input comes from a button on the screen. */
  touch(): void {
    if (this.shelf.open) this.shelf.open.batch.touch = true;
  }

  mark(ms: number, kind: MarkKind, gapMs?: number): void {
    const marks = this.shelf.open?.batch.marks;
    const away = kind === "reload" ? this.shelf.awayMs : undefined;
    const at = Math.max(ms, marks?.at(-1)?.ms ?? this.sealedMs);
    marks?.push({ ms: at, kind, gap_ms: gapMs, away_ms: away });
    if (!["blur", "focus", "reload"].includes(kind)) return;
    this.blurred = kind === "blur" ? performance.now() : undefined;
    delete this.shelf.awayMs;
  }

  /** Notes that no input will come before `ms`. */
  reach(ms: number): void {
    const batch = this.shelf.open?.batch;
    if (batch) batch.until_ms = Math.max(batch.until_ms, ms);
  }

  /** Called each second. While earlier batches wait, the open one grows instead. */
  beat(): void {
    const batch = this.shelf.open?.batch;
    if (!batch) return;
    if (this.blurred !== undefined)
      this.shelf.awayMs = Math.round(performance.now() - this.blurred);
    const hasNews = batch.inputs.length > 0 || batch.until_ms > this.sealedMs;
    if (hasNews && (!this.next || batch.inputs.length + batch.marks.length >= FULL)) this.seal();
    this.save();
  }

  /** Seals all that is left: of a game that is over, or of one whose page was left. */
  close(isOver: boolean): void {
    const batch = this.shelf.open?.batch;
    if (!batch) return;
    this.reach(batch.marks.at(-1)?.ms ?? 0);
    batch.last = isOver;
    if (isOver || batch.until_ms > 0 || batch.inputs.length > 0) this.seal();
    this.shelf.open = undefined;
    this.save();
  }

  acknowledge(parcel: Parcel): void {
    this.shelf.sealed = this.shelf.sealed.filter((other) => other !== parcel);
    this.save();
  }

  /** Drops batches that can never be stored, because the game went on elsewhere. */
  discard(): void {
    [this.shelf.sealed, this.shelf.open] = [[], undefined];
    this.save();
  }

  private seal(): void {
    if (!this.shelf.open) return;
    const { step, number, batch } = this.shelf.open;
    // A mark can lie ahead of inputs that have yet to arrive, and then waits for their batch.
    const due = batch.marks.filter(({ ms }) => ms <= batch.until_ms);
    this.shelf.sealed.push({ step, number, batch: { ...batch, marks: due } });
    this.begin(step, number + 1, batch.until_ms);
    this.shelf.open.batch.marks = batch.marks.slice(due.length);
  }
}
