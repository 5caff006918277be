// Pictures that Rust has drawn.

import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { attempt } from "../wasm/fault";
import type { Drawing } from "../wasm/room";
import { IconButton } from "./Icon";
import { Message } from "./Message";
import { Scrubber } from "./Scrubber";
import { useStep } from "./Stepper";

interface Props {
  /** It is drawn again whenever this is another object. */
  drawing: Drawing;
  label: string;
  /** Whether it keeps its white paper in the dark theme, for colours that need it. */
  onPaper?: boolean;
}

/** Rust's renderer escapes all text, and the parser runs no script. */
function Svg({
  text,
  label,
  onPaper,
  width,
}: Omit<Props, "drawing"> & { text: string; width?: number }) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    host.current?.replaceChildren(
      new DOMParser().parseFromString(text, "image/svg+xml").documentElement,
    );
  }, [text]);
  return (
    <div
      ref={host}
      class={onPaper ? "figure" : "figure themed"}
      style={{ width }}
      role="img"
      aria-label={label}
    />
  );
}

function usePicture(drawing: Drawing) {
  const opened = useMemo(() => attempt(() => drawing.open()), [drawing]);
  useEffect(() => () => opened.value?.free(), [opened]);
  return opened;
}

/** A picture's animation, which ends on its still. */
export function Film({ drawing, stepMs, ...look }: Props & { stepMs: number }) {
  const { value: picture, fault } = usePicture(drawing);
  const last = picture?.frames() ?? 0;
  const [step, setStep] = useStep(picture, last);
  const text = useMemo(() => picture?.frame(step) ?? picture?.still(), [picture, step]);
  if (text === undefined) return <Message fault={fault} />;
  return (
    <>
      <Svg text={text} {...look} />
      <Scrubber
        {...{ step, last, stepMs }}
        onStep={setStep}
        label={step === last ? "Finished" : `${step + 1} of ${last}`}
      />
    </>
  );
}

export function ZoomButtons({
  onZoom,
  canShrink,
  canGrow,
}: {
  onZoom: (way: -1 | 0 | 1) => void;
  canShrink: boolean;
  canGrow: boolean;
}) {
  return (
    <div class="row zoom" role="group" aria-label="Zoom">
      <IconButton icon="minus" label="Zoom out" disabled={!canShrink} onClick={() => onZoom(-1)} />
      <IconButton icon="plus" label="Zoom in" disabled={!canGrow} onClick={() => onZoom(1)} />
      <button onClick={() => onZoom(0)}>Fit</button>
    </div>
  );
}

const [LEAST_SCALE, MOST_SCALE, ZOOM_STEP] = [0.05, 4, 1.5];

/** A large still, which opens fitted to its window. */
export function Zoomable({ drawing, ...look }: Props) {
  const { value: picture, fault } = usePicture(drawing);
  const text = useMemo(() => picture?.still(), [picture]);
  const [scale, setScale] = useState<number>();
  const pane = useRef<HTMLDivElement>(null);
  if (text === undefined) return <Message fault={fault} />;
  const natural = Number(/width="(\d+)"/.exec(text)?.[1]);
  const onZoom = (way: number): void => {
    const now = scale ?? Math.min(1, (pane.current?.clientWidth ?? natural) / natural);
    setScale(way === 0 ? undefined : now * ZOOM_STEP ** way);
  };
  return (
    <div class="viewer">
      <div
        ref={pane}
        class="pane"
        data-zoomed={scale !== undefined}
        role="group"
        aria-label="The picture, which scrolls"
        tabIndex={0}
      >
        <Svg text={text} width={scale && natural * scale} {...look} />
      </div>
      <ZoomButtons
        onZoom={onZoom}
        canShrink={(scale ?? 1) > LEAST_SCALE}
        canGrow={(scale ?? 1) < MOST_SCALE}
      />
    </div>
  );
}
