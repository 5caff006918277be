import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { gridOf, rowsOf } from "../app/keys";
import type { Bound, Undoable } from "../app/link";
import { type Fault, fault } from "../wasm/fault";
import { Message } from "./Message";
import { UndoButtons } from "./UndoButtons";

type Cell = [x: number, y: number];

export interface Props {
  label: string;
  /** A `grid` of the link. */
  to: Bound;
  history: Undoable;
  width: number;
  height: number;
  /** The letter that is painted. Starting on a cell that has it erases. */
  brush: string;
  /** Letters that paint themselves when typed. */
  letters?: string;
  fault?: Fault;
  /** The widest that a cell is drawn, in rem. */
  cell?: number;
  /** Shown beside the grid. */
  tools?: ComponentChildren;
  /** More buttons for the toolbar. */
  actions?: ComponentChildren;
  /** What Clear does, if more than to empty the grid. */
  onClear?: () => void;
  children: (rows: string[]) => ComponentChildren;
}

const STEPS: Record<string, Cell> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** A grid that is painted by pointer or keyboard. */
export function Painter(props: Props) {
  const { label, to, history, width, height, brush, letters = "", cell = 2.25, children } = props;
  const given = rowsOf(to.value, width).slice(-height);
  const isCut = to.value.split("/").some((row) => /[^_]/.test(row.slice(width)));
  const cut = isCut
    ? fault(`cells beyond column ${width} are left out; raise the width to keep them`)
    : undefined;
  const stored = [...Array<string>(height - given.length).fill(".".repeat(width)), ...given];
  const stroke = useRef<{ rows: string[]; letter: string; at: Cell }>();
  const [, refresh] = useState({});
  const [wanted, setCursor] = useState<Cell>([0, 0]);
  const clamp = ([x, y]: Cell): Cell => [
    Math.max(0, Math.min(width - 1, x)),
    Math.max(0, Math.min(height - 1, y)),
  ];
  const [cursor, help] = [clamp(wanted), useId()];

  const letterAt = ([x, y]: Cell): string => stored[height - 1 - y]?.[x] ?? ".";
  const toggled = (at: Cell): string => {
    const isSame = brush === "#" ? letterAt(at) !== "." : letterAt(at) === brush;
    return isSame ? "." : brush;
  };
  const painted = (rows: string[], [x, y]: Cell, letter: string): string[] =>
    rows.map((row, index) =>
      index === height - 1 - y ? row.slice(0, x) + letter + row.slice(x + 1) : row,
    );
  const cellOf = (event: PointerEvent): Cell => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const [x, y] = [
      (event.clientX - box.left) / box.width,
      (box.bottom - event.clientY) / box.height,
    ];
    return clamp([Math.floor(x * width), Math.floor(y * height)]);
  };

  const onPointerDown = (event: PointerEvent): void => {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    const at = cellOf(event);
    const letter = event.button === 2 ? "." : toggled(at);
    stroke.current = { rows: painted(stored, at, letter), letter, at };
    setCursor(at);
  };
  const onPointerMove = (event: PointerEvent): void => {
    const now = stroke.current;
    if (!now) return;
    // A quick pointer skips cells, so the line between two events is painted.
    const [[fromX, fromY], [x, y]] = [now.at, cellOf(event)];
    const length = Math.max(Math.abs(x - fromX), Math.abs(y - fromY));
    for (let step = 1; step <= length; step++) {
      now.at = [
        Math.round(fromX + ((x - fromX) * step) / length),
        Math.round(fromY + ((y - fromY) * step) / length),
      ];
      now.rows = painted(now.rows, now.at, now.letter);
    }
    if (length > 0) refresh({});
  };
  const onPointerUp = (): void => {
    const rows = stroke.current?.rows;
    stroke.current = undefined;
    if (rows) to.set(gridOf(rows), true);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const paint = (at: Cell, letter: string): void =>
      to.set(gridOf(painted(stored, at, letter)), true);
    const [step, typed] = [STEPS[event.key], event.key.toUpperCase()];
    if (step) {
      const next = clamp([cursor[0] + step[0], cursor[1] + step[1]]);
      if (event.shiftKey) paint(next, letterAt(cursor));
      setCursor(next);
    } else if (event.key === " " || event.key === "Enter") paint(cursor, toggled(cursor));
    else if (event.key === "Backspace" || event.key === "Delete") paint(cursor, ".");
    else if ([...letters].includes(typed)) paint(cursor, typed);
    else return;
    event.preventDefault();
  };

  const under = { ".": "empty", "#": "filled" }[letterAt(cursor)] ?? letterAt(cursor);
  const box = {
    left: cursor[0] / width,
    bottom: cursor[1] / height,
    width: 1 / width,
    height: 1 / height,
  };
  return (
    <div class="field">
      <div class="toolbar">
        <h2>{label}</h2>
        {props.actions}
        <UndoButtons history={history} />
        <button onClick={props.onClear ?? (() => to.set(""))}>Clear</button>
      </div>
      <div class="easel">
        <div
          class="painter"
          style={{ maxWidth: `${width * cell}rem` }}
          role="application"
          aria-label={label}
          aria-describedby={help}
          tabIndex={0}
          {...{ onPointerDown, onPointerMove, onPointerUp, onKeyDown }}
          onPointerCancel={onPointerUp}
          onContextMenu={(event) => event.preventDefault()}
        >
          {children(stroke.current?.rows ?? stored)}
          <div
            class="cursor"
            style={Object.fromEntries(
              Object.entries(box).map(([side, part]) => [side, `${100 * part}%`]),
            )}
          />
          <span
            class="unseen"
            aria-live="polite"
          >{`Column ${cursor[0] + 1}, row ${cursor[1] + 1}, ${under}`}</span>
        </div>
        {props.tools}
      </div>
      <p class="note painter-help" id={help}>
        Arrows move, Space paints or erases, and Shift with an arrow drags.
      </p>
      <Message fault={to.damage ?? cut ?? props.fault} />
    </div>
  );
}
