import { useEffect } from "preact/hooks";
import type { Bar, Exit } from "../../generated/study";
import type { Departure } from "./departure";
import { Sheet } from "./sheets";

const ENDINGS: Record<Exit, [title: string, note: string]> = {
  finished: ["You have finished", "All your data is saved."],
  screened_out: ["The study ends here", "Your answers are saved."],
  declined: ["You are not taking part", "Nothing about you was recorded."],
  withdrawn: ["You have withdrawn", "Your data has been deleted."],
  erased: [
    "Your data was deleted",
    "The researcher has deleted the answers and games from the last time that you began here, and this browser holds none of them either. If you took part at any other time, ask the researcher whether that is kept.",
  ],
};

/** What stays of someone who withdraws. */
export const BARS: Record<Bar, string> = {
  identifier:
    "So that you cannot begin again, the study keeps only a scrambled form of your ID (a keyed hash), with none of your answers.",
  browser:
    "So that you cannot begin again, this browser keeps a random number, and the study keeps only a scrambled form of it (a keyed hash).",
  link: "Your link cannot be used again.",
};

function noteOf({ end: { exit, bar }, runs, hasRun }: Departure): string {
  if (hasRun) return "Nothing more was recorded. What was done in this browser before is kept.";
  const usual = ENDINGS[exit][1];
  if (exit !== "withdrawn") return usual;
  const extent = runs === 1 ? "this time" : `these ${runs} times`;
  const partial = `Your data from ${extent} has been deleted. If you took part at any other time, ask the researcher to delete that too.`;
  return `${runs ? partial : usual} ${bar ? BARS[bar] : ""}`;
}

export function Ending({ onAgain, ...departure }: Departure & { onAgain?: () => void }) {
  const { exit, farewell } = departure.end;
  const { text, code, url } = farewell;
  useEffect(() => void (document.fullscreenElement && document.exitFullscreen()), []);
  return (
    <Sheet title={ENDINGS[exit][0]} text={text}>
      {code && (
        <dl class="completion">
          <dt>Your completion code</dt>
          <dd>{code}</dd>
        </dl>
      )}
      <p>{noteOf(departure)}</p>
      {(url || onAgain) && (
        <div class="row actions">
          {url && (
            <a class="button primary" href={url} rel="noreferrer">
              Continue to {URL.canParse(url) ? new URL(url).host : url}
            </a>
          )}
          {onAgain && <button onClick={onAgain}>Start again</button>}
        </div>
      )}
    </Sheet>
  );
}
