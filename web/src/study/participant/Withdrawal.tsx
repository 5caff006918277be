import { useRef } from "preact/hooks";
import type { Run } from "../../generated/study";
import type { Client } from "./client";
import { BARS } from "./Ending";

/** The button that withdraws, and the question that it asks first. */
export function Withdrawal({ client, run }: { client: Client; run: Run }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const bar = run.task.kind === "end" ? run.task.end.bar : null;
  const runs = 1 + client.earlierRuns;
  const extent = run.multiple && run.identified ? ", from every time that you took part" : "";
  return (
    <>
      <button class="quiet" onClick={() => dialog.current?.showModal()}>
        Withdraw
      </button>
      <dialog ref={dialog} class="card" aria-labelledby="withdrawal">
        <div class="stack">
          <h2 id="withdrawal">Withdraw from the study?</h2>
          <p>Your answers and games will be deleted{extent}. This cannot be undone.</p>
          {bar && <p>{BARS[bar]}</p>}
          {runs > 1 && (
            <p>
              The study has been begun {runs} times in this browser. If that was you each time,
              delete all of them.
            </p>
          )}
          <div class="row">
            <button onClick={() => dialog.current?.close()}>Stay in the study</button>
            <button class="danger" onClick={() => client.withdraw(true)}>
              {runs > 1 ? "Withdraw and delete them all" : "Withdraw and delete my data"}
            </button>
            {runs > 1 && (
              <button class="danger" onClick={() => client.withdraw(false)}>
                Delete only the latest
              </button>
            )}
          </div>
        </div>
      </dialog>
    </>
  );
}
