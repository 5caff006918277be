import { useCallback, useEffect, useMemo, useState } from "preact/hooks";
import type { Frame } from "../generated/play";
import { Message, Warning } from "../ui/Message";
import { Scrubber } from "../ui/Scrubber";
import { attempt } from "../wasm/fault";
import { clockText } from "./paint";
import { RustReplay } from "./room";
import { Screen } from "./Screen";

const STEP_MS = 20;

/** A recording, which can be played or wound to any time. It opens at its end. */
export function Replay({ recording }: { recording: string }) {
  const { value: replay, fault } = useMemo(
    () => attempt(() => new RustReplay(recording)),
    [recording],
  );
  useEffect(() => () => replay?.free(), [replay]);
  return replay ? <Player key={recording} replay={replay} /> : <Message fault={fault} />;
}

function Player({ replay }: { replay: RustReplay }) {
  const last = Math.ceil(replay.lengthMs() / STEP_MS);
  const [step, setStep] = useState(last);
  const warnings = useMemo(() => replay.warnings(), [replay]);
  const frame = useMemo(() => JSON.parse(replay.frame(step * STEP_MS)) as Frame, [replay, step]);
  const [shown] = useState({ frame });
  shown.frame = frame;
  const frameAt = useCallback(() => shown.frame, [shown]);
  const label = `${clockText(step * STEP_MS)} of ${clockText(last * STEP_MS)}`;
  return (
    <div class="game">
      <Screen sample={frame} frameAt={frameAt} />
      <Scrubber
        {...{ step, last, label }}
        onStep={setStep}
        stepMs={STEP_MS}
        stride={1000 / STEP_MS}
      />
      {warnings.map((warning) => (
        <Warning key={warning} text={warning} />
      ))}
    </div>
  );
}
