import type { Consent, End, Run, Welcome } from "../../generated/study";
import { type Call, messageOf, Refusal, send } from "../server";
import { Outbox } from "./outbox";
import { type Answers, fresh, load, noteIdentifier, query, type Shelf, store } from "./shelf";

export type View =
  | { kind: "waiting" }
  | { kind: "closed"; message: string }
  | { kind: "consent"; welcome: Welcome }
  | { kind: "run"; run: Run; outbox: Outbox; serial: number; isReloaded: boolean }
  | { kind: "left"; end: End };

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
  onChange = (): void => {};

  private shelf = load();
  private outbox = this.shelf && new Outbox(this.shelf);
  private uploads: Promise<void> | undefined;
  private isOutOfStep = false;
  private serial = 0;

  start(): void {
    setInterval(() => this.beat(), BEAT_MS);
    addEventListener("pagehide", () => this.shelf && store(this.shelf));
    if (this.shelf?.isWithdrawn) return this.withdraw();
    this.act(async () => {
      if (!this.outbox) return this.greet();
      this.outbox.close(false);
      await this.flush();
      this.show(await this.ask<Run>("run/resume", { method: "POST" }), true);
    });
  }

  consent(welcome: Welcome): void {
    this.act(async () => {
      if (welcome.identifier) noteIdentifier(welcome.identifier);
      const given = [...query].filter(([name]) => welcome.parameters.includes(name));
      const [link, parameters] = [query.get("link"), Object.fromEntries(given)];
      const body: Consent = { version: welcome.version, link, parameters };
      this.keep(this.shelf ?? fresh());
      this.show(await this.ask<Run>("run", { method: "PUT", body }));
    });
  }

  decline(): void {
    this.act(async () => {
      this.view = { kind: "left", end: await this.ask<End>("decline", { method: "POST" }) };
    });
  }

  draftOf(step: number): Answers {
    return this.shelf?.draft?.step === step ? this.shelf.draft.answers : {};
  }

  keepDraft(step: number, answers: Answers): void {
    if (this.shelf) store(Object.assign(this.shelf, { draft: { step, answers } }));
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

  withdraw(): void {
    if (this.shelf) store(Object.assign(this.shelf, { isWithdrawn: true }));
    this.outbox?.discard();
    this.view = { kind: "waiting" };
    this.isBusy = false;
    this.act(async () => {
      const end = await this.ask<End>("run", { method: "DELETE" });
      this.keep(undefined);
      this.view = { kind: "left", end };
    });
  }

  startAgain(): void {
    this.keep(undefined);
    this.act(() => this.greet());
  }

  private keep(shelf: Shelf | undefined): void {
    [this.shelf, this.outbox] = [shelf, shelf && new Outbox(shelf)];
    store(shelf);
  }

  private async greet(): Promise<void> {
    const link = query.get("link");
    const welcome = await this.ask<Welcome>(
      link ? `study?${new URLSearchParams({ link })}` : "study",
    );
    [this.view, this.title] = [{ kind: "consent", welcome }, welcome.title];
  }

  private show(run: Run, isReloaded = false): void {
    if (!this.outbox || !this.shelf) return;
    store(this.shelf);
    this.isOutOfStep = false;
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
      .catch((thrown: unknown) => (this.view = { kind: "closed", message: messageOf(thrown) }))
      .finally(() => {
        this.isBusy = false;
        this.onChange();
      });
  }

  private async recover(thrown: unknown): Promise<void> {
    const status = thrown instanceof Refusal ? thrown.status : 0;
    // A request from before a withdrawal may come back after it.
    if (this.view.kind === "left") return;
    if (status === 401) {
      // The run was erased, or its consent never arrived. But the server may only have been started
      // on the wrong database, so storage keeps the run until a new consent replaces it.
      [this.shelf, this.outbox] = [undefined, undefined];
      await this.greet();
    } else if (this.view.kind !== "run") throw thrown;
    else if (status === 409) this.show(await this.ask<Run>("run"));
    else this.complaint = messageOf(thrown);
  }

  /** Repeats a request until the server answers or refuses it. */
  private async ask<T>(path: string, call: Call = {}): Promise<T> {
    const token = this.shelf?.token;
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
