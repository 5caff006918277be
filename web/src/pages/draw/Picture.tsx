import { useMemo, useState } from "preact/hooks";
import { grid, gridOf, rowsOf, whole } from "../../app/keys";
import { Link, useLink } from "../../app/link";
import type { Progress } from "../../generated/door";
import type { SolveReport, SolveRequest, Target } from "../../generated/draw";
import { Bench } from "../../ui/Bench";
import { BlockPainter } from "../../ui/BlockPainter";
import { command } from "../../ui/Command";
import { Downloads } from "../../ui/Downloads";
import { CheckField, FileButton, More, NumberField, PasteField } from "../../ui/fields";
import { Message, sentence } from "../../ui/Message";
import { Activity, Headline, Outcome } from "../../ui/Outcome";
import { Stepper } from "../../ui/Stepper";
import { Takeaway } from "../../ui/Takeaway";
import { useFileDrop } from "../../ui/useFileDrop";
import { useSearch } from "../../ui/useSearch";
import { counted } from "../../ui/words";
import { type Fault, faultOf } from "../../wasm/fault";
import { Descent, type Sample } from "./Descent";
import { smallPng } from "./image";
import { room } from "./room";

const MOST_BYTES = 64 << 20;
const [WIDTH, HEIGHT, SECONDS] = [whole(9, 1, 64), whole(20, 1, 64), whole(10, 1, 3600)];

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

const take = (target: Target): void => link.set({ picture: gridOf(target.rows) });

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

  const [imageFault, setImageFault] = useState<Fault>();
  const [invert, setInvert] = useState<"yes" | "no">("no");
  const readFile = async (file: File): Promise<Target> => {
    if (file.size > MOST_BYTES) throw new Error("a picture may have at most 64 MiB");
    return file.type.startsWith("text/")
      ? room.call("read art", [await file.text(), size])
      : room.call("read png", [await smallPng(file), size, { invert: invert === "yes" }]);
  };
  const onFile = (file: File): void => {
    setImageFault(undefined);
    readFile(file).then(take, (thrown) => setImageFault(faultOf(thrown)));
  };
  useFileDrop(onFile);

  const flags = {
    width: width !== 9 && width,
    height: height !== 20 && height,
    "time-limit": seconds,
  };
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
        read={(text) =>
          take(
            room.call(/^[\p{L}\d\s]*$|^[^\n#*._]*$/u.test(text) ? "read words" : "read art", [
              text,
              size,
            ]),
          )
        }
      />
      <div class="field">
        <div class="row">
          <FileButton label="Open an image" accept="image/*,.txt" onFile={onFile} />
          <span class="note">or drop one on the page</span>
        </div>
        <Message fault={imageFault} />
      </div>
      <More name="Size and limits">
        <NumberField label="Width" to={link.bind("width")} range={WIDTH} />
        <NumberField label="Height" to={link.bind("height")} range={HEIGHT} />
        <NumberField label="Seconds to search" to={link.bind("seconds")} range={SECONDS} />
        <CheckField label="Invert images" to={{ value: invert, set: setInvert }} />
      </More>
    </>
  );
  return (
    <Bench
      notice={link.notice}
      inputs={inputs}
      commands={[command(["draw", "solve", "-"], flags, rows)]}
    >
      {live ? (
        <div class="outcome stack" data-state="running">
          <Headline title={`${counted(live.moves, "move")} so far`}>
            No drawing has fewer than {live.bound}.
          </Headline>
          <Descent samples={samples} />
          <Activity status={search} />
        </div>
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
  if (typeof count !== "number") return <Headline verdict="unknown" title="No drawing yet" />;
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
