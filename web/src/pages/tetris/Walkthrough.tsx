import { useMemo } from "preact/hooks";
import type { Hold, Play, Walk } from "../../generated/tetris";
import { Downloads } from "../../ui/Downloads";
import { Stepper } from "../../ui/Stepper";
import { Takeaway } from "../../ui/Takeaway";
import { room } from "./room";

interface Props extends Walk {
  /** The queue that was played, if the solution is for one. */
  queue?: string;
  fumen?: string | null;
}

/** One solution to step through, download, or take away as a fumen. */
export function Walkthrough({ width, board, plays, rows_kept, queue, fumen }: Props) {
  const walk = useMemo(
    () => ({ width, board, plays, rows_kept }),
    [width, board, plays, rows_kept],
  );
  const steps = useMemo(() => room.call("steps", walk), [walk]);
  const holds = useMemo(
    () => (queue ? room.call("holds", [queue, plays.map(({ piece }) => piece).join("")]) : []),
    [queue, plays],
  );
  return (
    <div class="stack walkthrough">
      <Stepper width={width} steps={steps} endsOn="overview" held={holds.map(({ held }) => held)} />
      <Holds holds={holds} plays={plays} />
      <div class="row apart">
        <Downloads drawing={room.drawing("steps", walk)} name="solution" />
        <Takeaway label="Fumen" text={fumen} />
      </div>
    </div>
  );
}

/** Each press of hold, in words. */
function Holds({ holds, plays }: { holds: Hold[]; plays: Play[] }) {
  const presses = holds.flatMap(({ is_pressed, held }, index) => {
    const [number, piece] = [index + 1, plays[index]?.piece];
    const words = held ? `holds ${held} and places ${piece}` : `takes ${piece} out of hold`;
    return is_pressed ? [`Play ${number} ${words}.`] : [];
  });
  return presses.length > 0 ? <p class="note holds">{presses.join(" ")}</p> : null;
}
