// How a search and its answer are shown.

import type { ComponentChildren } from "preact";
import { Icon } from "./Icon";
import { Message, sentence, Warning } from "./Message";
import type { Search, Status } from "./useSearch";
import { Withheld } from "./Withheld";
import { counted } from "./words";

/** A search's progress and Cancel, or why it has no answer. */
export function Activity({ status, quiet = false }: { status: Status; quiet?: boolean }) {
  const { state, progress } = status;
  if (state === "refused")
    return quiet ? (
      <p class="note">Correct the marked field to get an answer.</p>
    ) : (
      <Message fault={status.fault} />
    );
  if (state !== "running" && state !== "cancelled") return null;
  const facts = progress && [
    progress.note,
    counted(progress.nodes, "node"),
    `${progress.seconds.toFixed(0)} s`,
  ];
  return (
    <div class="activity" data-state={state}>
      <div>
        <span>
          {state === "cancelled"
            ? "Cancelled"
            : sentence(facts?.filter(Boolean).join(" · ") ?? "searching…")}
        </span>
        {state === "running" &&
          (progress?.total ? (
            <progress
              key="share"
              aria-label="Progress"
              max={progress.total}
              value={progress.done}
            />
          ) : (
            <progress aria-label="Progress" />
          ))}
      </div>
      <button onClick={state === "running" ? status.cancel : status.restart}>
        {state === "running" ? "Cancel" : "Search again"}
      </button>
    </div>
  );
}

interface Props<Request, Report> {
  search: Search<Request, Report>;
  /** Whether a field already shows the search's fault. */
  quiet?: boolean;
  children: (report: Report, request: Request) => ComponentChildren;
}

/** The last answer of a search, faded while a newer one is on its way. */
export function Outcome<Request, Report>({ search, quiet, children }: Props<Request, Report>) {
  const { state, last } = search;
  const stopped = (last?.report as { stopped?: string | null } | undefined)?.stopped;
  return (
    <Withheld>
      <div class="outcome stack" data-state={state}>
        <Activity status={search} quiet={quiet} />
        {state === "idle" && <p class="note">Correct the marked field to get an answer.</p>}
        {state === "done" && stopped && (
          <div class="activity">
            <span>
              {stopped === "cancelled"
                ? "Cancelled"
                : `Stopped at the ${stopped.replace("-", " ")}`}
              . This is the best so far.
            </span>
            <button onClick={search.restart}>Search again</button>
          </div>
        )}
        {last && (state === "done" || state === "running") && (
          <div class="answer stack" inert={state !== "done"}>
            {last.warnings.map((text) => (
              <Warning key={text} text={text} />
            ))}
            {children(last.report, last.request)}
          </div>
        )}
      </div>
    </Withheld>
  );
}

const SIGNS = { yes: "check", no: "cross", unknown: "unknown" } as const;

interface HeadlineProps {
  verdict?: keyof typeof SIGNS;
  title: string;
  children?: ComponentChildren;
}

/** An answer in a few words, over a line of detail. */
export function Headline({ verdict, title, children }: HeadlineProps) {
  return (
    <div class="headline" role="status">
      <h2>
        {verdict && (
          <span class="sign" data-verdict={verdict}>
            <Icon name={SIGNS[verdict]} />
          </span>
        )}
        {title}
      </h2>
      {children && <p>{children}</p>}
    </div>
  );
}
