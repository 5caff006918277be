import { useMemo, useState } from "preact/hooks";
import { command, COMMANDS } from "../../app/command";
import { grid, gridOf, rowsOf, whole } from "../../app/keys";
import { Link, useLink } from "../../app/link";
import type { Progress } from "../../generated/door";
import type { SolveReport, SolveRequest, Target } from "../../generated/draw";
import { Bench } from "../../ui/Bench";
import { BlockPainter } from "../../ui/BlockPainter";
import { Downloads } from "../../ui/Downloads";
import { More, NumberField, PasteField } from "../../ui/fields";
import { sentence } from "../../ui/Message";
import { Activity, Headline, Outcome } from "../../ui/Outcome";
import { Stepper } from "../../ui/Stepper";
import { Takeaway } from "../../ui/Takeaway";
import { useSearch } from "../../ui/useSearch";
import { Withheld } from "../../ui/Withheld";
import { counted } from "../../ui/words";
import { Descent, type Sample } from "./Descent";
import { Opener, type Size } from "./Opener";
import { room } from "./room";

const [WIDTH, HEIGHT] = [whole(9, 1, 64), whole(20, 1, 64)];
const SECONDS = whole(COMMANDS["draw solve"].time_limit.usual, 1, 3600);

const link = new Link(
  "draw/picture",
  {
    picture: grid(
      "__XXXXX__/_X_____X_/X__X_X__X/X_______X/X_X___X_X/X__XXX__X/_X_____X_/__XXXXX__",
      {
        letters: "X",
        tallest: HEIGHT.most,
      },
    ),
    width: WIDTH,
    height: HEIGHT,
    seconds: SECONDS,
  },
  { edits: ["picture"] },
);

const take = (target: Target): void =>
  link.set({ picture: gridOf(target.rows), width: String(target.width) });

/** The width that art last set. Like the default, it gives way to that of the next art. */
let widthOfArt: number | undefined;

function readArt(text: string, size: Size): Target {
  const isGiven = link.differs("width") && size.width !== widthOfArt;
  const target = room.call("read art", [text, isGiven ? size : { ...size, width: null }]);
  widthOfArt = isGiven ? undefined : target.width;
  return target;
}

export default function Picture() {
  const values = useLink(link);
  const [width, height, seconds] = [
    Number(values.width),
    Number(values.height),
    Number(values.seconds),
  ];
  const [size, rows] = [{ width, height }, rowsOf(values.picture, width)];
  const target = { ...size, rows };

  const key = JSON.stringify(values);
  const [course, setCourse] = useState({ key, samples: [] as Sample[] });
  const samples = course.key === key ? course.samples : [];
  const onProgress = ({ note, seconds }: Progress): void => {
    const [, moves, bound] = /^(\d+) moves, bound (\d+)/.exec(note) ?? [];
    const earlier = samples.filter((sample) => sample.seconds < seconds);
    const [before, last] = [earlier.at(-2), earlier.at(-1)];
    // A level stretch needs only its two ends.
    if (before?.moves === last?.moves && before?.bound === last?.bound) earlier.pop();
    if (moves)
      setCourse({
        key,
        samples: [...earlier, { seconds, moves: Number(moves), bound: Number(bound) }],
      });
  };
  const search = useSearch(room, "draw solve", { target }, { seconds, onProgress });
  const live = search.state === "running" ? samples.at(-1) : undefined;

  const paste = (text: string): string | null => {
    const isWords = /^[\p{L}\d\s]*$|^[^\n#*._]*$/u.test(text) && !/v11[05]@/.test(text);
    take(isWords ? room.call("read words", [text, size]) : readArt(text, size));
    return room.call("unread board", text);
  };

  const options = { picture: "-", width, height, time_limit: seconds };
  const inputs = (
    <>
      <BlockPainter
        label="Picture"
        to={link.bind("picture")}
        history={link}
        width={width}
        rows={[10, height]}
        line={height}
        cell={1.9}
      />
      <PasteField
        label="Type a word, or paste art"
        placeholder="HI"
        over={values}
        basis={JSON.stringify(size)}
        read={paste}
      />
      <Opener size={size} link={link} readArt={readArt} onOpen={take} />
      <More name="Size and limits" isInUse={link.differs("width", "height", "seconds")}>
        <NumberField label="Width" to={link.bind("width")} range={WIDTH} />
        <NumberField label="Height" to={link.bind("height")} range={HEIGHT} />
        <NumberField label="Seconds to search" to={link.bind("seconds")} range={SECONDS} />
      </More>
    </>
  );
  return (
    <Bench notice={link.notice} inputs={inputs} commands={[command("draw solve", options, rows)]}>
      {live ? (
        <Withheld>
          <div class="outcome stack" data-state="running">
            <Headline title={`${counted(live.moves, "move")} so far`}>
              No drawing has fewer than {live.bound}.
            </Headline>
            <Descent samples={samples} />
            <Activity status={search} />
          </div>
        </Withheld>
      ) : (
        <Outcome search={search}>
          {(report, request) => <Answer {...{ report, request, samples }} />}
        </Outcome>
      )}
    </Bench>
  );
}

function Answer({
  report,
  request,
  samples,
}: {
  report: SolveReport;
  request: SolveRequest;
  samples: Sample[];
}) {
  const { target, plays, count, lower_bound: bound } = report;
  const steps = useMemo(
    () => room.call("steps", { width: target.width, board: [], plays }),
    [target, plays],
  );
  if (report.verdict === "no") {
    return (
      <>
        <Headline verdict="no" title="It cannot be drawn">
          {sentence(report.reason ?? "")}.
        </Headline>
        <div class="row">
          <button class="primary" onClick={() => take(room.call("mend", target))}>
            Mend it
          </button>
          <span class="note">This changes a few cells, and can be undone.</span>
        </div>
      </>
    );
  }
  if (typeof count !== "number")
    return (
      <Headline verdict="unknown" title="No drawing yet">
        No drawing has fewer than {counted(bound ?? 0, "move")}.
      </Headline>
    );
  const end = { seconds: (samples.at(-1)?.seconds ?? 0) + 0.1, moves: count, bound: bound ?? 0 };
  return (
    <>
      <Headline verdict={report.optimal ? "yes" : undefined} title={counted(count, "move")}>
        {report.optimal
          ? "It is proved that no drawing is shorter."
          : `No drawing has fewer than ${bound}.`}
      </Headline>
      <Stepper width={target.width} steps={steps} endsOn="board" />
      <div class="row apart">
        <Downloads drawing={room.drawing("draw solve", { request, report })} name="drawing" />
        <Takeaway label="Moves" text={report.moves} />
      </div>
      {(samples[0]?.moves ?? 0) > count && <Descent samples={[...samples, end]} />}
    </>
  );
}
