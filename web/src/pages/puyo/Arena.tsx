import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Direction, Move, Position } from "../../generated/puyo";
import { useStep } from "../../ui/Stepper";
import { Pair, Puyos } from "./Puyos";

const TURNS: Direction[] = ["up", "right", "down", "left"];
const POP_MS = 500;
/** The controls that need every key for themselves. */
const FIELDS = "input, select, textarea";
const OTHER_OWNERS: Record<string, string> = {
  Space: ", button, summary",
  Enter: ", button, summary, a",
};

interface Props {
  position: Position;
  ceiling: number;
  onPlay: (move: Move) => void;
}

/** A duel's board, on which the falling pair is aimed by pointer or keyboard. */
export function Arena({ position, ceiling, onPlay }: Props) {
  const { report, pairs, landings, pops } = position;
  const [aim, setAim] = useState<Move>({ x: 0, dir: "up" });
  const [popped, setPopped] = useStep(position, 0);
  const stage = useRef<HTMLDivElement>(null);
  const pop = pops[popped];
  useEffect(() => {
    const timer = pop && setTimeout(() => setPopped(popped + 1), POP_MS);
    return () => clearTimeout(timer);
  });

  /** The move that is on the board and nearest to an aim. */
  const nearest = ({ x, dir }: Move) =>
    landings
      .filter(({ play }) => play.dir === dir)
      .sort((a, b) => Math.abs(a.play.x - x) - Math.abs(b.play.x - x))[0];
  const landing = nearest(aim);
  const shift = (way: number): void => setAim({ ...aim, x: (landing?.play.x ?? 0) + way });
  const turn = (way: number): void =>
    setAim({ ...aim, dir: TURNS[(TURNS.indexOf(aim.dir) + way + 4) % 4] ?? "up" });
  const drop = (): void => landing && onPlay(landing.play);
  const aimAt = (event: MouseEvent): Move => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    return { ...aim, x: Math.floor((report.width * (event.clientX - box.left)) / box.width) };
  };
  // A finger cannot hover, so its first tap aims and its second drops.
  const onClick = (event: MouseEvent): void =>
    nearest(aimAt(event)) === landing ? drop() : setAim(aimAt(event));
  const actions: Record<string, () => void> = {
    ArrowLeft: () => shift(-1),
    ArrowRight: () => shift(1),
    ArrowUp: () => turn(1),
    KeyX: () => turn(1),
    KeyZ: () => turn(-1),
    ArrowDown: drop,
    Space: drop,
    Enter: drop,
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const action = actions[event.code];
    const owners = FIELDS + (OTHER_OWNERS[event.code] ?? "");
    const isTaken = (event.target as Element).matches(owners) || stage.current?.closest("[inert]");
    if (!action || !landing || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
  // The keys work wherever the focus is, since a click on the board to give it the focus would drop a pair.
  useLayoutEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });

  const height = ceiling + 2;
  return (
    <>
      <div class="beside">
        <div
          ref={stage}
          class="stage arena"
          style={{ "--columns": report.width, "--rows": height }}
          role="application"
          aria-label="The duel. Left and right aim, up turns, and down drops."
          tabIndex={0}
          onClick={onClick}
          onPointerMove={(event) => event.pointerType === "mouse" && setAim(aimAt(event))}
          onContextMenu={(event) => (event.preventDefault(), turn(1))}
        >
          <Puyos
            isPaper
            width={report.width}
            height={height}
            line={ceiling}
            rows={pop?.rows ?? report.board}
            marked={pop?.marked}
            ghosts={pop ? [] : landing?.puyos}
          />
          <span class="unseen" aria-live="polite">
            {landing && `${pairs[0]} in column ${landing.play.x + 1}, ${landing.play.dir}`}
          </span>
        </div>
        <dl class="coming">
          {pairs.map((pair, index) => (
            <div key={index}>
              <dt class={index < 2 ? "note" : "unseen"}>{index === 0 ? "Now" : "Next"}</dt>
              <dd>
                <Pair letters={pair} isPaper />
              </dd>
            </div>
          ))}
        </dl>
      </div>
      <div class="row centred">
        <button aria-label="Left" onClick={() => shift(-1)}>
          ←
        </button>
        <button aria-label="Right" onClick={() => shift(1)}>
          →
        </button>
        <button onClick={() => turn(1)}>Turn</button>
        <button class="primary" aria-disabled={!landing} onClick={drop}>
          Drop
        </button>
      </div>
      <p class="note keys">
        <kbd>←</kbd> <kbd>→</kbd> aim, <kbd>↑</kbd> <kbd>X</kbd> <kbd>Z</kbd> turn, and <kbd>↓</kbd>{" "}
        or <kbd>Space</kbd> drops.
      </p>
      <p class="note taps">Tap a column to aim, and again to drop.</p>
    </>
  );
}
