import { useMemo } from "preact/hooks";
import { command } from "../../app/command";
import { text, whole } from "../../app/keys";
import { Link, useLink } from "../../app/link";
import type { FontReport, FontRequest } from "../../generated/draw";
import { Bench } from "../../ui/Bench";
import { Downloads } from "../../ui/Downloads";
import { Field, NumberField, TextField } from "../../ui/fields";
import { Film } from "../../ui/Figure";
import { Outcome } from "../../ui/Outcome";
import { useSearch } from "../../ui/useSearch";
import { room } from "./room";

const WRAP = whole(60, 10, 500);

/** The colour that pictures turn light in the dark theme. Any other stays on white paper. */
const INK = "1f2430";

const link = new Link("draw/font", {
  text: text("MINOLAB"),
  color: text(INK, (value) => {
    if (!/^[0-9a-f]{6}$/i.test(value)) throw new Error("give six hexadecimal digits");
  }),
  wrap: WRAP,
});

type Color = [number, number, number];

const VARIANTS = [
  { name: "Assembled", style: "assembled", isInked: false },
  { name: "Assembled, in one colour", style: "assembled", isInked: true },
  { name: "Puzzle", style: "puzzle", isInked: false },
  { name: "Puzzle, in one colour", style: "puzzle", isInked: true },
] as const;

export default function Font() {
  const { text, color, wrap } = useLink(link);
  const search = useSearch(room, "font", { text, wrap: Number(wrap) });
  const ink = useMemo(
    () => [0, 2, 4].map((at) => parseInt(color.slice(at, at + 2), 16)) as Color,
    [color],
  );
  const options = { text: text.replaceAll("\n", "\\n"), wrap };
  const commands = [command("font", options), command("font", { ...options, puzzle: true, color })];
  const inputs = (
    <>
      <TextField
        label="Message"
        to={link.bind("text")}
        rows={3}
        fault={search.fault}
        hint="Letters, digits and punctuation. In the puzzle, pieces hang in the order in which they fall: drop them to read it."
      />
      <div class="fields">
        <NumberField label="Cells to a line" to={link.bind("wrap")} range={WRAP} />
        <Field label="The one colour" fault={link.damage.color}>
          {(wiring) => (
            <input
              {...wiring}
              type="color"
              value={`#${color}`}
              onChange={(event) => link.set({ color: event.currentTarget.value.slice(1) })}
            />
          )}
        </Field>
      </div>
    </>
  );
  return (
    <Bench notice={link.notice} inputs={inputs} commands={commands}>
      <Outcome search={search} quiet>
        {(report, request) =>
          VARIANTS.map(({ name, style, isInked }) => (
            <Variant
              key={name}
              {...{ name, style, report, request }}
              color={isInked ? ink : undefined}
              onPaper={isInked && color !== INK}
            />
          ))
        }
      </Outcome>
    </Bench>
  );
}

interface VariantProps extends Pick<FontReport, "style" | "color"> {
  name: string;
  onPaper: boolean;
  request: FontRequest;
  report: FontReport;
}

function Variant({ name, style, color, onPaper, request, report }: VariantProps) {
  const drawing = useMemo(
    () => room.drawing("font", { request, report: { ...report, style, color } }),
    [request, report, style, color],
  );
  return (
    <section class="stack variant" aria-label={name}>
      <div class="row apart">
        <h2>{name}</h2>
        <Downloads drawing={drawing} name="message" />
      </div>
      <Film drawing={drawing} label={request.text} onPaper={onPaper} stepMs={70} />
    </section>
  );
}
