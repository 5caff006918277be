import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { command, COMMANDS } from "../../app/command";
import { choice, flag, numberOf, text, whole } from "../../app/keys";
import { Link, useLink } from "../../app/link";
import type { GenerateReport, GenerateRequest, Hint, Puzzle } from "../../generated/tetravex";
import { Bench, showAnswer } from "../../ui/Bench";
import { Downloads, save } from "../../ui/Downloads";
import { CheckField, NumberField, PasteField, SelectField } from "../../ui/fields";
import { Message } from "../../ui/Message";
import { Activity, Headline } from "../../ui/Outcome";
import { UndoButtons } from "../../ui/UndoButtons";
import { useSearch } from "../../ui/useSearch";
import { counted, figure } from "../../ui/words";
import { attempt, fault } from "../../wasm/fault";
import example from "../../../../examples/tetravex/3x3.json?raw";
import { room } from "./room";
import { Table } from "./Table";

const LEVELS = { any: "Any", easy: "Easy", medium: "Medium", hard: "Hard" };
const [SIDE, COLORS, SEED] = [whole(3, 1, 10), whole("", 1, 100), whole("", 0, 2 ** 32)];
const PINS = whole("", 0, SIDE.most ** 2);

function readPuzzle(text: string): Puzzle {
  const puzzle = room.call("read puzzle", text);
  if (puzzle.depth || Math.max(puzzle.width, puzzle.height) > SIDE.most)
    throw new Error(`this page plays flat boards of up to ${SIDE.most} by ${SIDE.most}`);
  return puzzle;
}

const link = new Link(
  "tetravex/play",
  {
    puzzle: text(JSON.stringify(readPuzzle(example)), readPuzzle),
    placed: text("", (value) => {
      if (!/^[\d,]*$/.test(value)) throw new Error("give the tiles' numbers between commas");
    }),
    width: SIDE,
    height: SIDE,
    colors: COLORS,
    difficulty: choice(LEVELS),
    unique: flag(true),
    torus: flag(COMMANDS["tetravex generate"].torus.usual),
    pins: PINS,
    seed: SEED,
  },
  { edits: ["puzzle", "placed"] },
);

function open(puzzle: Puzzle): void {
  link.set({ puzzle: JSON.stringify(puzzle), placed: "" });
  showAnswer();
}

const place = (placed: (number | null)[]): void =>
  link.set({ placed: placed.join().replace(/,+$/, "") });

const ADVICE: Record<Hint["kind"], string> = {
  place: "This tile leads to a solution.",
  remove: "No solution had all those tiles, so one went back to the tray.",
  solved: "",
  unsolvable: "It is proved that this puzzle has no solution.",
  unknown: "The search was cut short.",
};

export default function Play() {
  const values = useLink(link);
  const puzzle = useMemo(() => readPuzzle(values.puzzle), [values.puzzle]);
  const { judgement, placedFault } = useMemo(() => {
    const placed = values.placed.split(",").map((tile) => numberOf(tile) ?? null);
    const { value, fault } = attempt(() => room.call("judge", { puzzle, placed }));
    return { judgement: value ?? room.call("judge", { puzzle, placed: [] }), placedFault: fault };
  }, [puzzle, values.placed]);
  const { placed, solved, clashes } = judgement;

  // A question to the solver, and its advice, each hold only for the position that they are about.
  const position = (): string => `${link.values.puzzle} ${link.values.placed}`;
  const [asked, setAsked] = useState<{ job: "hint" | "solve"; about: string }>();
  const [told, setTold] = useState<{ text: string; cell?: number; about: string }>();
  const [job, advice] = [
    asked?.about === position() && asked.job,
    told?.about === position() ? told : undefined,
  ];
  const tell = (text: string, cell?: number): void => (
    setAsked(undefined),
    setTold({ text, cell, about: position() })
  );
  const hinting = useSearch(room, "hint", job === "hint" ? { puzzle, placed } : undefined, {
    onAnswer(hint) {
      const cell = "cell" in hint ? hint.cell : undefined;
      if (cell !== undefined) place(placed.with(cell, hint.kind === "place" ? hint.tile : null));
      tell(ADVICE[hint.kind], cell);
    },
  });
  const solving = useSearch(room, "tetravex solve", job === "solve" ? { puzzle } : undefined, {
    onAnswer({ grid, verdict }) {
      if (grid) place(withPinsKept(grid.flat(), placed, judgement.pinned));
      tell({ yes: "", no: ADVICE.unsolvable, unknown: ADVICE.unknown }[verdict]);
    },
  });

  const level = values.difficulty === "any" ? undefined : values.difficulty;
  const recipe = {
    colors: numberOf(values.colors),
    unique: values.unique === "yes",
    torus: values.torus === "yes",
    pins: numberOf(values.pins),
  };
  const order: GenerateRequest = {
    ...recipe,
    difficulty: level,
    size: [Number(values.width), Number(values.height)],
    seed: numberOf(values.seed),
  };
  const [isOrdered, setOrdered] = useState(false);
  const [made, setMade] = useState<GenerateReport>();
  const generating = useSearch(room, "tetravex generate", isOrdered ? order : undefined, {
    onAnswer(report) {
      if (report.puzzle) open(report.puzzle);
      setMade(report);
      setOrdered(false);
    },
  });
  // A puzzle that is on its way, or word of why none came, is for the settings that asked for it.
  const orderText = JSON.stringify(order);
  useLayoutEffect(() => (setOrdered(false), setMade(undefined)), [orderText]);
  const generate = (event: Event): void => {
    event.preventDefault();
    setMade(undefined);
    setOrdered(true);
    generating.restart();
  };

  const inputs = (
    <>
      <h2>A new puzzle</h2>
      <form class="fields" onSubmit={generate}>
        <NumberField label="Width" to={link.bind("width")} range={SIDE} />
        <NumberField label="Height" to={link.bind("height")} range={SIDE} />
        <NumberField
          label="Colours"
          to={link.bind("colors")}
          range={COLORS}
          placeholder="To suit"
        />
        <SelectField label="Difficulty" to={link.bind("difficulty")} options={LEVELS} />
        <CheckField label="One solution" to={link.bind("unique")} />
        <CheckField label="Borders wrap" to={link.bind("torus")} />
        <NumberField label="Pins" to={link.bind("pins")} range={PINS} placeholder="None" />
        <NumberField label="Seed" to={link.bind("seed")} range={SEED} placeholder="Fresh" />
        <p class="note wide">A pin is a tile that starts in its place.</p>
        <button class="primary wide">Generate</button>
      </form>
      <Activity status={generating} />
      {made && <Made report={made} isShown={JSON.stringify(made.puzzle) === values.puzzle} />}
      <PasteField
        label="Or paste one"
        over={values}
        placeholder="JSON, or a GNOME saved game"
        read={(text) => open(readPuzzle(text))}
      />
    </>
  );
  const commands = [
    command("tetravex solve", { puzzle: "-" }, [values.puzzle]),
    command("tetravex generate", {
      size: `${values.width}x${values.height}`,
      ...recipe,
      difficulty: level,
      seed: values.seed || made?.seed,
    }),
  ];
  const left = placed.filter((tile) => tile === null).length;
  const state =
    clashes.length > 0
      ? `Crosses mark ${counted(clashes.length / 2, "wrong edge")}.`
      : "Drag a tile, or pick it up and put it down with a tap or with Enter.";
  return (
    <Bench notice={link.notice} inputs={inputs} commands={commands} playFirst>
      <div class="row apart">
        <Headline
          verdict={solved ? "yes" : undefined}
          title={solved ? "Solved" : left > 0 ? `${counted(left, "tile")} to place` : "Not yet"}
        />
        <div class="row">
          <UndoButtons history={link} />
          <button onClick={() => place([])}>Clear</button>
          <button onClick={() => setAsked({ job: "solve", about: position() })}>Solve</button>
          <button
            class="primary"
            aria-disabled={solved}
            onClick={() => setAsked({ job: "hint", about: position() })}
          >
            Hint
          </button>
        </div>
      </div>
      <Message fault={link.damage.puzzle ?? link.damage.placed ?? placedFault} />
      <Table {...{ puzzle, judgement }} hinted={advice?.cell} onPlace={place} />
      <p class="advice" role="status">
        {advice?.text || (solved ? "Every side matches." : state)}
        {puzzle.torus && " Opposite borders must match too."}
      </p>
      <Activity status={job === "hint" ? hinting : solving} />
      <div class="row apart">
        <Downloads drawing={room.drawing("position", { puzzle, placed })} name="tetravex" isStill />
        <button onClick={() => save("tetravex.json", values.puzzle)}>Save the puzzle</button>
      </div>
    </Bench>
  );
}

/** What was generated, for as long as that is the puzzle shown, or why nothing was. */
function Made({ report, isShown }: { report: GenerateReport; isShown: boolean }) {
  const { puzzle, unique, colors, difficulty, seed, advice } = report;
  if (!puzzle) return <Message fault={fault(`no such puzzle was found; ${advice}`)} />;
  if (!isShown) return null;
  const solutions = unique ? "exactly" : unique === false ? "more than" : "at least";
  return (
    <p class="note" role="status">
      Seed {seed} gave {counted(colors, "colour")} and {solutions} one solution.
      {difficulty &&
        ` Its effort is ${figure(difficulty.effort)}${difficulty.exact ? "" : ", from part of the search"}.`}
    </p>
  );
}

/** A solution may hold an equal tile on a pinned cell, and then the two change places. */
function withPinsKept(tiling: number[], placed: (number | null)[], pinned: number[]): number[] {
  return pinned.reduce((tiles, cell) => {
    const from = tiles.indexOf(placed[cell] ?? -1);
    return tiles.with(cell, tiles[from] ?? 0).with(from, tiles[cell] ?? 0);
  }, tiling);
}
