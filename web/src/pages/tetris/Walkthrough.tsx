import { useMemo } from "preact/hooks";
import type { Walk } from "../../generated/tetris";
import { Downloads } from "../../ui/Downloads";
import { Stepper } from "../../ui/Stepper";
import { Takeaway } from "../../ui/Takeaway";
import { room } from "./room";

/** One solution to step through, download, or take away as a fumen. */
export function Walkthrough({
  width,
  board,
  plays,
  rows_kept,
  fumen,
}: Walk & { fumen?: string | null }) {
  const walk = useMemo(
    () => ({ width, board, plays, rows_kept }),
    [width, board, plays, rows_kept],
  );
  const steps = useMemo(() => room.call("steps", walk), [walk]);
  return (
    <div class="stack walkthrough">
      <Stepper width={width} steps={steps} endsOn="overview" />
      <div class="row apart">
        <Downloads drawing={room.drawing("steps", walk)} name="solution" />
        <Takeaway label="Fumen" text={fumen} />
      </div>
    </div>
  );
}
