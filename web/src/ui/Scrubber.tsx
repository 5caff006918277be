import { useEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "./Icon";

interface Props {
  /** From 0 to `last`. */
  step: number;
  last: number;
  onStep: (step: number) => void;
  /** The step in words. */
  label: string;
  /** How long each step is shown while playing. */
  stepMs: number;
  /** The steps that one click moves. */
  stride?: number;
}

/** Play, step and a slider, over anything that has steps. */
export function Scrubber(props: Props) {
  const { step, last, onStep, label, stepMs, stride = 1 } = props;
  const [isPlaying, setPlaying] = useState(false);
  const latest = useRef(props);
  latest.current = props;

  useEffect(() => {
    if (!isPlaying) return;
    const [from, began] = [latest.current.step, performance.now()];
    const advance = (): void => {
      const due = Math.min(last, from + Math.floor((performance.now() - began) / stepMs));
      latest.current.onStep(due);
      if (due === last) setPlaying(false);
      else request = requestAnimationFrame(advance);
    };
    let request = requestAnimationFrame(advance);
    return () => cancelAnimationFrame(request);
  }, [isPlaying, last, stepMs]);

  const go = (to: number): void => {
    setPlaying(false);
    onStep(Math.max(0, Math.min(last, to)));
  };
  const toggle = (): void => {
    if (!isPlaying && step >= last) onStep(0);
    setPlaying(!isPlaying);
  };
  return (
    <div class="scrubber">
      <IconButton
        icon={isPlaying ? "pause" : "play"}
        label={isPlaying ? "Pause" : "Play"}
        disabled={last === 0}
        onClick={toggle}
      />
      <IconButton
        icon="back"
        label="Step back"
        disabled={step === 0}
        onClick={() => go(step - stride)}
      />
      <IconButton
        icon="forward"
        label="Step forward"
        disabled={step >= last}
        onClick={() => go(step + stride)}
      />
      <input
        type="range"
        aria-label="Step"
        aria-valuetext={label}
        min={0}
        max={last}
        value={step}
        onInput={(event) => go(event.currentTarget.valueAsNumber)}
      />
      <span class="scrubber-label">{label}</span>
    </div>
  );
}
