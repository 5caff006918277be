import { useMemo } from "preact/hooks";
import { command, COMMANDS } from "../../app/command";
import { flag, text } from "../../app/keys";
import { Link, useLink } from "../../app/link";
import type { ReduceReport, ReduceRequest } from "../../generated/tetravex";
import { Bench } from "../../ui/Bench";
import { Downloads, save } from "../../ui/Downloads";
import { CheckField, TextField } from "../../ui/fields";
import { Zoomable } from "../../ui/Figure";
import { Headline, Outcome } from "../../ui/Outcome";
import { useSearch } from "../../ui/useSearch";
import { counted, figure } from "../../ui/words";
import { attempt } from "../../wasm/fault";
import { room } from "./room";

/** Past this many tiles, a browser is slow to draw them. */
const MOST_DRAWN = 5000;

const OPTIONS = COMMANDS["tetravex reduce"];
const link = new Link("tetravex/reduction", {
  clauses: text("1,2,3; 1,2,4"),
  square: flag(OPTIONS.square.usual),
  torus: flag(OPTIONS.torus.usual),
});

export default function Reduction() {
  const { clauses, ...values } = useLink(link);
  const board = { square: values.square === "yes", torus: values.torus === "yes" };
  const { value: formula, fault } = attempt(() => room.call("read formula", clauses));
  const search = useSearch(room, "tetravex reduce", formula && { ...formula, board });
  const inputs = (
    <>
      <TextField
        label="Clauses"
        to={link.bind("clauses")}
        rows={4}
        fault={fault}
        hint="Triples of variables, numbered from 1, or DIMACS. Exactly one of each triple must be true."
      />
      <div class="fields">
        <CheckField label="Square" to={link.bind("square")} />
        <CheckField label="Borders wrap" to={link.bind("torus")} />
      </div>
      <p class="note">
        After Takenaga and Walsh, <cite>Tetravex is NP-complete</cite>. Variables lie along the top,
        and wires carry their values down to the clauses.
      </p>
    </>
  );
  return (
    <Bench
      notice={link.notice}
      inputs={inputs}
      commands={[command("tetravex reduce", { clauses, ...board })]}
    >
      <Outcome search={search}>{(report, request) => <Answer {...{ report, request }} />}</Outcome>
    </Bench>
  );
}

function Answer({ report, request }: { report: ReduceReport; request: ReduceRequest }) {
  const { verdict, puzzle, assignment } = report;
  const drawing = useMemo(
    () => room.drawing("tetravex reduce", { request, report }),
    [request, report],
  );
  return (
    <>
      <Headline
        verdict={verdict}
        title={
          { yes: "It can be tiled", no: "It cannot be tiled", unknown: "Not decided" }[verdict]
        }
      >
        {counted(report.variables, "variable")} and {counted(report.clauses.length, "clause")} make{" "}
        {counted(puzzle.tiles.length, "tile")} on a board of {puzzle.width} × {puzzle.height}.
        {assignment && ` True variables: ${assignment.join(", ")}.`}
        {verdict === "no" &&
          " The formula cannot be satisfied: no choice of true variables gives every clause exactly one."}
      </Headline>
      {puzzle.tiles.length <= MOST_DRAWN ? (
        <Zoomable drawing={drawing} label="The tiles, tinted by gadget" onPaper />
      ) : (
        <p class="warning">
          More than {figure(MOST_DRAWN)} tiles are not drawn here; download the picture.
        </p>
      )}
      <div class="row apart">
        <Downloads drawing={drawing} name="reduction" isStill />
        <button onClick={() => save("tetravex.json", JSON.stringify(puzzle))}>
          Save the puzzle
        </button>
      </div>
    </>
  );
}
