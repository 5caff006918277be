import { useState } from "preact/hooks";
import { save } from "../../ui/Downloads";
import { messageOf } from "../server";
import { get } from "./data";
import { Problem } from "./Problem";

const TABLES = {
  participants: "A row for each run, with its answers",
  games: "A row for each game, with its ratings",
  pieces: "A row for each piece locked",
  events: "A row for each key, move and interruption",
  dictionary: "The meaning of every column",
};

export function Exports({ hasPeople }: { hasPeople: boolean }) {
  const [pilots, setPilots] = useState(false);
  const [choice, setChoice] = useState<boolean>();
  const simulated = choice ?? !hasPeople;
  const [pending, setPending] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const download = async (file: string): Promise<void> => {
    setPending(file);
    setProblem(undefined);
    try {
      // Unless the researcher has chosen, the server decides: a person may have come just now.
      const bots = choice === undefined ? "" : `&no_simulated=${!choice}`;
      const reply = await get(`export/${file}?pilots=${pilots}${bots}`);
      const table = await reply.blob().catch(() => undefined);
      if (table?.size === Number(reply.headers.get("minolab-file-size") ?? NaN)) save(file, table);
      else setProblem(`The download of ${file} was cut short, so nothing was saved. Try again.`);
    } catch (thrown) {
      setProblem(messageOf(thrown));
    }
    setPending(undefined);
  };
  return (
    <section class="wide card stack">
      <div class="heading">
        <h2>Export</h2>
        <div class="row pools">
          <label class="row">
            <input type="checkbox" checked={pilots} onChange={() => setPilots(!pilots)} />
            With pilots
          </label>
          <label class="row">
            <input type="checkbox" checked={simulated} onChange={() => setChoice(!simulated)} />
            With bots
          </label>
        </div>
      </div>
      <Problem text={problem} />
      <ul class="tables">
        {Object.entries(TABLES).map(([table, about]) => (
          <li key={table}>
            <p>
              <code>{table}</code> <span class="note">{about}</span>
            </p>
            {Object.entries({ CSV: `${table}.csv`, Parquet: `${table}.parquet` }).map(
              ([name, file]) => (
                <button
                  key={file}
                  aria-label={`${name} of ${table}`}
                  aria-disabled={pending !== undefined}
                  onClick={() => pending ?? void download(file)}
                >
                  {pending === file ? "Working…" : name}
                </button>
              ),
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
