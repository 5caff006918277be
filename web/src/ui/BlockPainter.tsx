import { useState } from "preact/hooks";
import { rowsOf } from "../app/keys";
import { Board } from "./Board";
import { Painter, type Props as PainterProps } from "./Painter";

interface Props extends Omit<PainterProps, "brush" | "children" | "height"> {
  /** The fewest and the most rows to show. A taller stack is still shown whole. */
  rows: [least: number, most: number];
  /** A dashed line over this many rows. */
  line?: number;
}

/** The empty rows that are shown over a board that arrives, and that Add rows adds. */
const SPARE_ROWS = 2;

/** A painter of Tetris cells. Painting never resizes it, which would move it under the pointer. */
export function BlockPainter({ rows: [least, most], line, ...props }: Props) {
  const { to, width } = props;
  const [kept, keep] = useState<{ board?: string; height: number }>({ height: 0 });
  const stack = rowsOf(to.value, width).length;
  const wanted = Math.max(least, kept.height, kept.board === to.value ? 0 : stack + SPARE_ROWS);
  const height = Math.max(stack, Math.min(most, wanted));
  const set = (board: string, isStroke?: boolean): void => {
    keep({ board, height });
    to.set(board, isStroke);
  };
  const addRows = (): void =>
    keep({ board: to.value, height: Math.min(most, height + SPARE_ROWS) });
  const actions = (
    <button aria-disabled={height >= most} onClick={addRows}>
      Add rows
    </button>
  );
  return (
    <Painter {...props} {...{ height, actions }} to={{ ...to, set }} brush="#">
      {(rows) => <Board {...{ width, height, rows, line }} />}
    </Painter>
  );
}
