// A Tetris board. One unit of the SVG is a cell.

import type { ComponentChildren } from "preact";

type Cell = [number, number];

export interface Piece {
  piece: string;
  cells?: Cell[];
}

interface Props {
  width: number;
  height: number;
  /** Top first. */
  rows: string[];
  pieces?: Piece[];
  /** Whether the last piece is outlined. */
  hasNewest?: boolean;
  /** Rows to flash. */
  full?: number[];
  /** A dashed line over this many rows. */
  line?: number;
  label?: string;
  /** Marks to draw on top. */
  children?: ComponentChildren;
}

/** Half of the gap between two pieces, and the stroke that rounds their corners. */
const INSET = 0.12;

export function Well({
  width,
  height,
  label,
  children,
}: Pick<Props, "width" | "height" | "label" | "children">) {
  const columns = Array.from({ length: width - 1 }, (_, x) => `M${x + 1} 0v${height}`);
  const rows = Array.from({ length: height - 1 }, (_, y) => `M0 ${y + 1}h${width}`);
  return (
    <svg
      class="board"
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      <path class="rules" d={columns.join("") + rows.join("")} />
      {children}
    </svg>
  );
}

export function Board(props: Props) {
  const { width, height, rows, pieces = [], hasNewest, full = [], line, label } = props;
  const ground = new Map<string, Cell[]>();
  rows.forEach((row, index) =>
    [...row].forEach((letter, x) => {
      if (letter !== ".")
        (ground.get(letter) ?? ground.set(letter, []).get(letter))?.push([
          x,
          rows.length - 1 - index,
        ]);
    }),
  );
  return (
    <Well {...{ width, height, label }}>
      {[...ground].map(([letter, cells]) => (
        <Shape key={letter} {...{ letter, cells, height }} isJoined={false} />
      ))}
      {pieces.map(({ piece, cells = [] }, index) => (
        <Shape
          key={index}
          letter={piece}
          {...{ cells, height }}
          isJoined
          isNewest={hasNewest && index === pieces.length - 1}
        />
      ))}
      {full.map((y) => (
        <rect key={y} class="full" y={height - 1 - y} width={width} height={1} />
      ))}
      {line !== undefined && line < height && (
        <path class="limit" d={`M0 ${height - line}h${width}`} />
      )}
      {props.children}
    </Well>
  );
}

interface ShapeProps {
  letter: string;
  cells: Cell[];
  height: number;
  isJoined: boolean;
  isNewest?: boolean;
}

function Shape({ letter, cells, height, isJoined, isNewest }: ShapeProps) {
  const has = (x: number, y: number): boolean =>
    isJoined && cells.some((cell) => cell[0] === x && cell[1] === y);
  const box = (x: number, y: number, wide: number, tall: number): string =>
    `M${x + INSET} ${height - y - INSET}h${wide - 2 * INSET}v${2 * INSET - tall}h${2 * INSET - wide}z`;
  const boxes = cells.map(([x, y]) => {
    const [right, above] = [has(x + 1, y), has(x, y + 1)];
    if (right && above && has(x + 1, y + 1)) return box(x, y, 2, 2);
    return box(x, y, right ? 2 : 1, 1) + (above ? box(x, y, 1, 2) : "");
  });
  return (
    <g class="mino" style={{ "--color": `var(--mino-${letter === "#" ? "grey" : letter})` }}>
      {isNewest && <path class="newest" d={boxes.join("")} />}
      <path d={boxes.join("")} />
      {letter !== "#" &&
        cells.map(([x, y], index) => (
          <text key={index} x={x + 0.5} y={height - y - 0.34}>
            {letter}
          </text>
        ))}
    </g>
  );
}

/** Pieces in a row, each with its letter. */
export function Queue({ letters }: { letters: string }) {
  return (
    <span class="queue">
      {[...letters].map((letter, index) => (
        <span key={index} style={{ background: `var(--mino-${letter})` }}>
          {letter}
        </span>
      ))}
    </span>
  );
}
