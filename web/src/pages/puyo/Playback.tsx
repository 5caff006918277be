import { useMemo } from "preact/hooks";
import type { Puzzle } from "../../generated/puyo";
import { Downloads } from "../../ui/Downloads";
import { Scrubber } from "../../ui/Scrubber";
import { useStep } from "../../ui/Stepper";
import { Takeaway } from "../../ui/Takeaway";
import { attempt } from "../../wasm/fault";
import { FIELD, Puyos } from "./Puyos";
import { room } from "./room";

/** A link that opens a puzzle, with any moves that it has, in a simulator. */
export function ShareLink({ puzzle, label }: { puzzle: Puzzle; label: string }) {
  return <Takeaway label={label} text={attempt(() => room.call("write url", puzzle)).value} />;
}

/** A puzzle's moves and chains, beside the list of their steps. */
export function Playback({ puzzle, linkLabel }: { puzzle: Puzzle; linkLabel: string }) {
  const panels = useMemo(() => room.call("panels", puzzle), [puzzle]);
  const [step, setStep] = useStep(panels, 0);
  const { rows = [], marked, caption } = panels[step] ?? {};
  const label = `${step + 1} of ${panels.length}`;
  return (
    <>
      <div class="beside">
        <div class="stage" style={{ "--columns": FIELD.width, "--rows": FIELD.height }}>
          <Puyos
            {...FIELD}
            {...{ rows, marked }}
            label={`The field at ${caption || "the start"}`}
          />
        </div>
        <ol class="moments" aria-label="Steps">
          {panels.map(({ caption }, index) => (
            <li key={index}>
              <button aria-pressed={index === step} onClick={() => setStep(index)}>
                {caption
                  .replace(/^(\d+): /, "Chain $1: ")
                  .replace(/^= /, "Total ")
                  .replace(/^start$|^$/, "Start")}
              </button>
            </li>
          ))}
        </ol>
      </div>
      <Scrubber {...{ step, label }} last={panels.length - 1} onStep={setStep} stepMs={700} />
      <div class="row apart">
        <Downloads drawing={room.drawing("puzzle", puzzle)} name="chain" />
        <ShareLink puzzle={puzzle} label={linkLabel} />
      </div>
    </>
  );
}
