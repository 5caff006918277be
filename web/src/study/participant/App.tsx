import { useEffect, useLayoutEffect, useReducer, useRef } from "preact/hooks";
import type { Client } from "./client";
import { Questions } from "./Questions";
import { Consent, Ending, Sheet } from "./sheets";
import { Trial } from "./Trial";

export function App({ client }: { client: Client }) {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useLayoutEffect(() => {
    client.onChange = () => redraw(undefined);
    client.start();
  }, [client]);
  useEffect(() => void (document.title = client.title || "Study"), [client.title]);

  const { view } = client;
  const run = view.kind === "run" ? view.run : undefined;
  const isPilot = run?.pilot ?? (view.kind === "consent" && view.welcome.pilot);
  const isInGame = run?.task.kind === "game" && !client.isBusy;
  return (
    <>
      <header class="masthead">
        <span class="masthead-title">{view.kind === "consent" ? "" : client.title}</span>
        {isPilot && <span class="badge">Pilot run</span>}
        {run && run.task.kind !== "end" && (
          <progress aria-label="Your progress" value={run.step} max={run.steps} />
        )}
        {run && <Withdrawal onConfirm={() => client.withdraw()} />}
      </header>
      <Body client={client} />
      <div role="status" class="stall" hidden={!client.isStalled} data-quiet={isInGame}>
        {isInGame
          ? "Offline. Play on: your game is kept, and will be sent."
          : `Waiting for the server. ${run ? "Your data is kept; please" : "Please"} leave this page open.`}
      </div>
    </>
  );
}

function Body({ client }: { client: Client }) {
  const { view } = client;
  if (view.kind === "waiting") return <main aria-busy="true" />;
  if (view.kind === "consent") return <Consent client={client} welcome={view.welcome} />;
  if (view.kind === "left") return <Ending end={view.end} />;
  if (view.kind === "closed") return <Sheet title="This study cannot go on" text={view.message} />;
  const { run, serial, outbox, isReloaded } = view;
  const { task, step } = run;
  if (task.kind === "page")
    return <Questions key={serial} page={task.page} {...{ client, step }} />;
  if (task.kind === "game")
    return <Trial key={serial} game={task.game} {...{ client, step, outbox, isReloaded }} />;
  return <Ending end={task.end} onAgain={run.multiple ? () => client.startAgain() : undefined} />;
}

function Withdrawal({ onConfirm }: { onConfirm: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <>
      <button class="quiet" onClick={() => dialog.current?.showModal()}>
        Withdraw
      </button>
      <dialog ref={dialog} class="card" aria-labelledby="withdrawal">
        <div class="stack">
          <h2 id="withdrawal">Withdraw from the study?</h2>
          <p>Your answers and games will be deleted. This cannot be undone.</p>
          <div class="row">
            <button onClick={() => dialog.current?.close()}>Stay in the study</button>
            <button class="danger" onClick={onConfirm}>
              Withdraw and delete my data
            </button>
          </div>
        </div>
      </dialog>
    </>
  );
}
