import { useState } from "preact/hooks";
import type { Steps } from "../generated/tetris";
import { Board } from "./Board";
import { Scrubber } from "./Scrubber";

/** A position among some steps, which returns to `first` when they are replaced. */
export function useStep(steps: unknown, first: number): [number, (step: number) => void] {
  const [held, hold] = useState({ steps, step: first });
  return [held.steps === steps ? held.step : first, (step) => hold({ steps, step })];
}

interface Props {
  width: number;
  steps: Steps;
  /** What is shown last: all pieces at once, or the board as the last play leaves it. */
  endsOn: "overview" | "board";
  /** The piece in hold after each play. */
  held?: (string | null | undefined)[];
}

/** A Tetris solution, a play at a time. It opens at its end. */
export function Stepper({ width, steps, endsOn, held = [] }: Props) {
  const moments = endsOn === "overview" ? [...steps.steps, steps.overview] : steps.steps;
  const [plays, last] = [steps.steps.length - 2, moments.length - 1];
  const [step, setStep] = useStep(steps, last);
  const { board, pieces, full } = moments[step] ?? steps.overview;
  const tops = moments.flatMap(({ board, pieces }) => [
    board.length,
    ...pieces.flatMap(({ cells = [] }) => cells.map(([, y]) => y + 1)),
  ]);
  const height = tops.reduce((a, b) => Math.max(a, b), 4);
  const isPlay = step >= 1 && step <= plays;
  const label = isPlay
    ? `${pieces.at(-1)?.piece}, ${step} of ${plays}${held[step - 1] ? `, ${held[step - 1]} in hold` : ""}`
    : step === 0
      ? "Start"
      : step === plays + 1
        ? "End"
        : "All pieces";
  return (
    <div class="stepper stack">
      <div class="stage" style={{ "--columns": width, "--rows": height }}>
        <Board {...{ width, height, pieces, full, label }} rows={board} hasNewest={isPlay} />
      </div>
      <Scrubber
        {...{ step, last, label }}
        onStep={setStep}
        stepMs={Math.max(120, Math.min(600, 9000 / last))}
      />
    </div>
  );
}
