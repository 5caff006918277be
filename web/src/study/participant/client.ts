import type { Consent, End, Run, Welcome } from "../../generated/study";
import { type Call, messageOf, Refusal, send } from "../server";
import { type Departure, lastDeparture, noteDeparture } from "./departure";
import { Outbox } from "./outbox";
import { type Answers, fresh, Keeper, query, type Shelf } from "./shelf";

export type View =
  | { kind: "waiting" }
  | { kind: "closed"; title: string; message: string }
  | { kind: "consent"; welcome: Welcome }
  | { kind: "run"; run: Run; outbox: Outbox; serial: number; isReloaded: boolean }
  | { kind: "left"; departure: Departure };

const BEAT_MS = 1000;
const TIMEOUT_MS = 20_000;
const LONGEST_RETRY_MS = 5000;

/** A participant's dealings with the server. Every request is safe to repeat, and is until it lands. */
export class Client {
  view: View = { kind: "waiting" };
  title = "";
  /** Whether the participant waits for a reply. */
  isBusy = false;
  /** Whether requests are failing for now. */
  isStalled = false;
  /** Why the server refused the last action. */
  complaint = "";
  /** Whether this browser holds a run that the server neither has nor has erased. */
  isRunUnknown = false;
  onChange = (): void => {};

  private readonly keeper = new Keeper(() => this.onChange());
  private outbox: Outbox | undefined;
  private uploads: Promise<void> | undefined;
  private isOutOfStep = false;
  private serial = 0;

  get cannotStore(): boolean {
    return this.keeper.hasFailed;
  }

  /** The earlier runs of this browser that a withdrawal may take with it. */
  get earlierRuns(): number {
    return this.shelf?.earlier?.length ?? 0;
  }

  private get shelf(): Shelf | undefined {
    return this.keeper.shelf;
  }

  start(): void {
    this.take(this.shelf);
    setInterval(() => this.beat(), BEAT_MS);
    addEventListener("pagehide", () => this.keeper.save());
    addEventListener("beforeunload", (event) => {
      const isUnsent = this.outbox?.next || this.shelf?.isWithdrawn;
      if (this.cannotStore && isUnsent) event.preventDefault();
    });
    const noted = lastDeparture();
    if (noted) {
      [this.view, this.title] = [{ kind: "left", departure: noted.departure }, noted.title];
      return this.onChange();
    }
    if (this.shelf?.isWithdrawn) return this.withdraw(!this.shelf.sparesEarlier);
    this.act(async () => {
      if (!this.outbox) return this.greet();
      this.outbox.close(false);
      await this.flush();
      this.show(await this.ask<Run>("run/resume", { method: "POST" }), true);
    });
  }

  consent(welcome: Welcome): void {
    this.act(async () => {
      if (welcome.identifier) this.keeper.noteIdentifier(welcome.identifier);
      const before = this.shelf;
      if (!before?.isNew) this.take(fresh(before?.earlier && [...before.earlier, before.token]));
      this.keeper.save();
      this.show(await this.ask<Run>("run", { method: "PUT", body: consentTo(welcome) }));
    });
  }

  decline(): void {
    this.act(async () => {
      const end = await this.ask<End>("decline", { method: "POST" });
      this.depart({ end, hasRun: this.earlierRuns > 0 || (this.shelf && !this.shelf.isNew) });
    });
  }

  draftOf(step: number): Answers {
    return this.shelf?.draft?.step === step ? this.shelf.draft.answers : {};
  }

  keepDraft(step: number, answers: Answers): void {
    if (this.shelf) this.shelf.draft = { step, answers };
    this.keeper.save();
  }

  answer(step: number, answers: Answers): void {
    this.act(async () => {
      await this.ask(`run/steps/${step}/answers`, { method: "PUT", body: answers });
      this.keepDraft(step, {});
      this.show(await this.ask<Run>("run"));
    });
  }

  /** Goes on from a game that is over, once the server holds all of it. */
  proceed(): void {
    this.act(async () => {
      await this.flush();
      this.show(await this.ask<Run>("run"));
    });
  }

  withdraw(withEarlier: boolean): void {
    const { shelf } = this;
    if (!shelf) return;
    shelf.isWithdrawn = true;
    shelf.sparesEarlier = !withEarlier;
    this.outbox?.discard();
    this.view = { kind: "waiting" };
    this.isBusy = false;
    this.act(async () => {
      const end = await this.ask<End>("run", { method: "DELETE" });
      const earlier = withEarlier ? shelf.earlier : [];
      for (const token of earlier ?? []) {
        // The server knew the latest run, so one that it does not know is not in its database.
        await this.ask("run", { method: "DELETE", token }).catch(() => {});
      }
      if (withEarlier) shelf.earlier &&= [];
      this.forget({ end, runs: earlier && 1 + earlier.length });
    });
  }

  /** The shelf stays until a new consent replaces it, so the run before can still be withdrawn. */
  startAgain(): void {
    noteDeparture(null);
    this.view = { kind: "waiting" };
    this.act(() => this.greet());
  }

  private take(shelf: Shelf | undefined): void {
    this.keeper.shelf = shelf;
    this.outbox = shelf && new Outbox(shelf, () => this.keeper.save());
  }

  private depart(departure: Departure): void {
    noteDeparture({ departure, title: this.title });
    this.view = { kind: "left", departure };
  }

  /** Removes from the browser a run that the server has erased. */
  private forget(departure: Departure): void {
    const earlier = this.shelf?.earlier?.slice();
    // The run before takes its place, so that it can still be withdrawn.
    const token = departure.end.bar === "browser" ? this.shelf?.token : earlier?.pop();
    this.keeper.erase();
    this.take(token ? { token, sealed: [], earlier } : undefined);
    this.keeper.save();
    this.depart(departure);
  }

  private async greet(): Promise<void> {
    const link = query.get("link");
    const welcome = await this.ask<Welcome>(
      link ? `study?${new URLSearchParams({ link })}` : "study",
    );
    this.title = welcome.title;
    if (welcome.identifier)
      await this.ask("admission", { method: "POST", body: consentTo(welcome) });
    this.view = { kind: "consent", welcome };
  }

  private show(run: Run, isReloaded = false): void {
    if (!this.outbox || !this.shelf || this.shelf.isWithdrawn) return;
    delete this.shelf.isNew;
    if (run.multiple && !run.identified) this.shelf.earlier ??= [];
    this.keeper.save();
    this.isOutOfStep = this.isRunUnknown = false;
    this.view = { kind: "run", run, outbox: this.outbox, serial: this.serial++, isReloaded };
    this.title = run.title;
  }

  private beat(): void {
    this.outbox?.beat();
    if (this.uploads || !this.outbox?.next) return;
    void this.flush().then(() => {
      // The game's batches were discarded, so it starts again from what the server holds.
      if (this.isOutOfStep && this.view.kind === "run") this.proceed();
    });
  }

  /** Sends the sealed batches in order. */
  private flush(): Promise<void> {
    const upload = async (outbox: Outbox | undefined): Promise<void> => {
      while (outbox?.next) {
        const parcel = outbox.next;
        const path = `run/steps/${parcel.step}/batches/${parcel.number}`;
        try {
          await this.ask(path, { method: "PUT", body: parcel.batch });
          outbox.acknowledge(parcel);
        } catch (thrown) {
          this.isOutOfStep = true;
          if (thrown instanceof Refusal && thrown.status === 401) return;
          outbox.discard();
        }
      }
    };
    return (this.uploads ??= upload(this.outbox).finally(() => (this.uploads = undefined)));
  }

  /** Does one thing at a time for the participant, and shows its result or its refusal. */
  private act(work: () => Promise<void>): void {
    if (this.isBusy) return;
    [this.isBusy, this.complaint] = [true, ""];
    this.onChange();
    void work()
      .catch((thrown: unknown) => this.recover(thrown))
      .catch((thrown: unknown) => {
        const isTurnedAway = thrown instanceof Refusal && thrown.status === 403;
        const title = isTurnedAway ? "You cannot begin this study" : "This study cannot go on";
        this.view = { kind: "closed", title, message: messageOf(thrown) };
      })
      .finally(() => {
        this.isBusy = false;
        this.onChange();
      });
  }

  private async recover(thrown: unknown): Promise<void> {
    const status = thrown instanceof Refusal ? thrown.status : 0;
    // A request from before a withdrawal may come back after it.
    if (this.view.kind === "left") return;
    if (thrown instanceof Refusal && thrown.end) {
      // A withdrawal under way has earlier runs to see to, and ends by itself.
      if (!this.shelf?.isWithdrawn)
        this.forget({ end: thrown.end, runs: this.shelf?.earlier && 1 });
    } else if (status === 401) {
      // Its consent never arrived, or the server was started on the wrong database. So storage
      // keeps the run until a new consent replaces it.
      this.isRunUnknown = !this.shelf?.isNew;
      if (this.isRunUnknown) this.take(undefined);
      await this.greet();
    } else if (this.view.kind !== "run") throw thrown;
    else if (status === 409) this.show(await this.ask<Run>("run"));
    else this.complaint = messageOf(thrown);
  }

  /** Repeats a request until the server answers or refuses it. */
  private async ask<T>(path: string, call: Call = {}): Promise<T> {
    const token = call.token ?? this.shelf?.token;
    for (let delay = 500; ; delay = Math.min(2 * delay, LONGEST_RETRY_MS)) {
      try {
        const reply = await send(path, { ...call, token, signal: AbortSignal.timeout(TIMEOUT_MS) });
        const body = (reply.status === 204 ? undefined : await reply.json()) as T;
        this.stall(false);
        return body;
      } catch (thrown) {
        const isFinal = thrown instanceof Refusal && thrown.status < 500 && thrown.status !== 429;
        this.stall(!isFinal);
        if (isFinal) throw thrown;
      }
      // Browsers that lost the server together should not all come back together.
      await new Promise((resolve) => setTimeout(resolve, delay * (0.5 + Math.random())));
    }
  }

  private stall(isStalled: boolean): void {
    if (this.isStalled === isStalled) return;
    this.isStalled = isStalled;
    this.onChange();
  }
}

/** Of the link's parameters, only those that the study names are sent. */
function consentTo(welcome: Welcome): Consent {
  const given = [...query].filter(([name]) => welcome.parameters.includes(name));
  return {
    version: welcome.version,
    link: query.get("link"),
    parameters: Object.fromEntries(given),
  };
}
