import { useState } from "preact/hooks";
import type { Entry, Progress } from "../../generated/study";
import { DossierDialog } from "./Dossier";

const PROGRESS: Record<Progress, string> = {
  live: "Live",
  finished: "Finished",
  screened_out: "Screened out",
  abandoned: "Abandoned",
};
const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function Participants({ entries }: { entries: Entry[] }) {
  const [filter, setFilter] = useState("");
  const [chosen, setChosen] = useState<number>();
  const matches = ({ participant, identifier }: Entry): boolean =>
    `${participant} ${identifier ?? ""}`.toLowerCase().includes(filter.trim().toLowerCase());
  const shown = entries.filter(matches).reverse();
  return (
    <section class="wide card stack">
      <div class="heading">
        <h2>Runs</h2>
        <input
          type="search"
          aria-label="Find a participant"
          placeholder="Number or identifier"
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      </div>
      {shown.length === 0 ? (
        <p class="note">{entries.length ? "Nobody matches." : "Nobody has consented yet."}</p>
      ) : (
        <div class="scroller">
          <table class="runs">
            <thead>
              <tr>
                {["Participant", "Identifier", "Group", "Version", "Consented", "Status"].map(
                  (name) => (
                    <th key={name}>{name}</th>
                  ),
                )}
              </tr>
            </thead>
            <tbody>
              {shown.map((entry) => (
                <Run key={entry.participant} entry={entry} onOpen={setChosen} />
              ))}
            </tbody>
          </table>
        </div>
      )}
      {chosen !== undefined && <DossierDialog id={chosen} onClose={() => setChosen(undefined)} />}
    </section>
  );
}

function Run({ entry, onOpen }: { entry: Entry; onOpen: (id: number) => void }) {
  const { participant, progress, step, steps } = entry;
  return (
    <tr>
      <td>
        <button class="link" onClick={() => onOpen(participant)}>
          Participant {participant}
        </button>
      </td>
      <td>{entry.identifier}</td>
      <td>{entry.group}</td>
      <td>{entry.version}</td>
      <td>{TIME.format(1000 * entry.consented)}</td>
      <td>
        <span class="badge" data-progress={progress}>
          {PROGRESS[progress]}
        </span>
        {progress !== "finished" && (
          <span class="note">
            {" "}
            {step} of {steps} steps
          </span>
        )}
      </td>
    </tr>
  );
}
