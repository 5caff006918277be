import { useEffect, useMemo, useState } from "preact/hooks";
import type { Entry, GroupCount, Overview, Pool, Status } from "../../generated/study";
import { studyLink, useText } from "./data";
import { Exports } from "./Exports";
import { Participants } from "./Participants";
import { Problem } from "./Problem";

const REFRESH_MS = 10_000;
const POOLS: Record<Pool, string> = { real: "Participants", pilot: "Pilots", simulated: "Bots" };
const STATES = [
  ["finished", "Finished"],
  ["live", "Live"],
  ["abandoned", "Abandoned"],
  ["screened_out", "Screened out"],
] as const satisfies [keyof GroupCount, string][];

export function Dashboard() {
  const [choice, setChoice] = useState<Record<string, string>>({});
  const { text, problem } = useText(`overview?${new URLSearchParams(choice)}`, REFRESH_MS);
  const overview = useMemo(() => (text ? (JSON.parse(text) as Overview) : undefined), [text]);
  const title = overview?.status.title;
  useEffect(() => void (document.title = `${title ?? "Study"}: researcher`), [title]);
  if (!overview) {
    return (
      <main class="sheet card stack" hidden={!problem}>
        <h1>The researcher’s page</h1>
        <Problem text={problem} />
      </main>
    );
  }
  const { status, plots, pilot_link } = overview;
  const isCounted = ({ version }: Entry): boolean =>
    status.all_versions || version === status.version;
  const others = status.participants.filter((entry) => !isCounted(entry)).length;
  return (
    <main class="dashboard">
      <header class="wide heading">
        <div>
          <h1>{status.title}</h1>
          <p class="note">
            <a href={studyLink("")}>Participants’ link</a> ·{" "}
            <a href={studyLink(`?link=${pilot_link}`)}>Pilot link</a>
          </p>
        </div>
        <div class="row pools">
          <label class="row">
            Version
            <select
              value={status.all_versions ? "all" : status.version}
              onChange={(event) =>
                setChoice({ pool: status.pool, version: event.currentTarget.value })
              }
            >
              {status.versions.map(([number, runs]) => (
                <option key={number} value={number}>
                  {number} ({runs === 1 ? "1 run" : `${runs} runs`})
                </option>
              ))}
              <option value="all">All, pooled</option>
            </select>
          </label>
          <label class="row">
            Show
            <select
              value={status.pool}
              onChange={(event) => setChoice({ pool: event.currentTarget.value })}
            >
              {Object.entries(POOLS).map(([key, name]) => (
                <option key={key} value={key}>
                  {name} ({status.pools.find(([other]) => other === key)?.[1] ?? 0})
                </option>
              ))}
            </select>
          </label>
        </div>
      </header>
      <Problem text={problem} />
      {others > 0 && (
        <p class="wide note">
          The counts and plots are of version {status.version}. They leave out{" "}
          {others === 1 ? "1 run of another version" : `${others} runs of other versions`}.
        </p>
      )}
      <dl class="wide totals">
        {STATES.map(([key, name]) => (
          <Total key={key} name={name} count={status.groups.reduce((n, at) => n + at[key], 0)} />
        ))}
        {status.pool === "real" && <Total name="Withdrawn or erased" count={status.erased} />}
      </dl>
      <Progress status={status} />
      <section class="wide card stack">
        <div>
          <h2>Results so far</h2>
          <p class="note">
            A small dot is one participant’s mean. The large dot is the mean of those, with its 95%
            interval.
          </p>
        </div>
        <div class="plots">
          {plots.map((svg, index) => (
            <img
              key={index}
              src={`data:image/svg+xml,${encodeURIComponent(svg)}`}
              alt={describe(status, index)}
            />
          ))}
        </div>
      </section>
      <Participants key={status.pool} entries={status.participants} />
      <Exports hasPeople={status.pools.some(([pool]) => pool === "real")} />
    </main>
  );
}

function describe({ measures }: Status, index: number): string {
  const means = measures[index]?.conditions.map(
    ({ condition, mean, values }) =>
      `${condition} ${(mean?.value ?? values[0])?.toFixed(1) ?? "none"}`,
  );
  return `${measures[index]?.name}, mean by condition: ${means?.join(", ")}`;
}

function Total({ name, count }: { name: string; count: number }) {
  return (
    <div class="card">
      <dt>{name}</dt>
      <dd>{count}</dd>
    </div>
  );
}

function Progress({ status }: { status: Status }) {
  const conditions = status.conditions.map((at) => [at.name, at.participants, at.games]);
  const groups = status.groups.map((at) => [at.name, ...STATES.map(([key]) => at[key])]);
  return (
    <>
      <Counts
        title="Conditions"
        columns={["Condition", "Participants", "Games"]}
        rows={conditions}
      />
      <Counts title="Groups" columns={["Group", ...STATES.map(([, name]) => name)]} rows={groups} />
    </>
  );
}

function Counts(props: { title: string; columns: string[]; rows: (string | number)[][] }) {
  return (
    <section class="card stack">
      <h2>{props.title}</h2>
      <div class="scroller" tabIndex={0} role="group" aria-label={props.title}>
        <table class="counts">
          <thead>
            <tr>
              {props.columns.map((column) => (
                <th key={column}>{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {props.rows.map((row) => (
              <tr key={row[0]}>
                {row.map((cell, index) => (
                  <td key={index}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
