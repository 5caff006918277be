import { useEffect, useLayoutEffect, useReducer } from "preact/hooks";
import type { Client } from "./client";
import { Ending } from "./Ending";
import { Questions } from "./Questions";
import { Consent, Sheet } from "./sheets";
import { Trial } from "./Trial";
import { useSettling } from "./useSettling";
import { Withdrawal } from "./Withdrawal";

export function App({ client }: { client: Client }) {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useLayoutEffect(() => {
    client.onChange = () => redraw(undefined);
    client.start();
  }, [client]);
  useEffect(() => void (document.title = client.title || "Study"), [client.title]);

  const { view } = client;
  useSettling(view);
  const run = view.kind === "run" ? view.run : undefined;
  const isPilot = run?.pilot ?? (view.kind === "consent" && view.welcome.pilot);
  const isInGame = run?.task.kind === "game" && !client.isBusy;
  const isKept = run && !client.cannotStore;
  return (
    <>
      <header class="masthead">
        <span class="masthead-title">{view.kind === "consent" ? "" : client.title}</span>
        {isPilot && <span class="badge">Pilot run</span>}
        {run && run.task.kind !== "end" && (
          <progress aria-label="Your progress" value={run.step} max={run.steps} />
        )}
        {run && <Withdrawal {...{ client, run }} />}
      </header>
      {run && run.task.kind !== "end" && client.cannotStore && (
        <p class="caution" role="alert">
          This browser cannot store your progress. If you have to leave, keep this page’s address:
          it is your only way back.
        </p>
      )}
      <Body client={client} />
      <div role="status" class="stall" hidden={!client.isStalled} data-quiet={isInGame}>
        {isInGame
          ? `Offline. Play on${isKept ? ": your game is kept, and will be sent" : ", and leave this page open"}.`
          : `Waiting for the server. ${isKept ? "Your data is kept; please" : "Please"} leave this page open.`}
      </div>
    </>
  );
}

function Body({ client }: { client: Client }) {
  const { view } = client;
  if (view.kind === "waiting") return <main aria-busy="true" />;
  if (view.kind === "consent") return <Consent client={client} welcome={view.welcome} />;
  if (view.kind === "closed") return <Sheet title={view.title} text={view.message} />;
  const again = (): void => client.startAgain();
  if (view.kind === "left")
    return <Ending {...view.departure} onAgain={view.departure.end.bar ? undefined : again} />;
  const { run, serial, outbox, isReloaded } = view;
  const { task, step } = run;
  if (task.kind === "page")
    return <Questions key={serial} page={task.page} {...{ client, step }} />;
  if (task.kind === "game")
    return <Trial key={serial} game={task.game} {...{ client, step, outbox, isReloaded }} />;
  return <Ending end={task.end} onAgain={run.multiple && !task.end.bar ? again : undefined} />;
}
