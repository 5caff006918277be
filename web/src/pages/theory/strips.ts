// A long board, cut into strips that lie side by side like columns of text.

import type { Play } from "../../generated/theory";
import type { Label, Reel } from "../../generated/wasm/theory";
import { drawTile, type Palette } from "../../ui/tiles";

/** Room for labels beside each strip. */
const GUTTER = 30;
const MARGIN = 12;

export interface Box {
  width: number;
  height: number;
}

/** Where the strips lie. A tall board's run left to right from its top; a wide board's run down. */
export class Layout {
  readonly isTall: boolean;
  /** Rows, or columns, in each strip. */
  readonly length: number;
  readonly count: number;
  /** Pixels from one strip to the next. */
  readonly pitch: number;

  constructor(
    readonly board: Box,
    readonly pane: Box,
    readonly cell: number,
  ) {
    this.isTall = board.height >= board.width;
    const [long, short] = this.isTall ? [board.height, board.width] : [board.width, board.height];
    const room = (this.isTall ? pane.height : pane.width) - 2 * MARGIN;
    this.length = Math.max(1, Math.min(long, Math.floor(room / cell)));
    this.count = Math.ceil(long / this.length);
    this.pitch = short * cell + GUTTER;
  }

  /** The pixels that all strips take, across them. */
  get extent(): number {
    return this.count * this.pitch + MARGIN;
  }

  /** The pixels that can be seen at once, across the strips. */
  get span(): number {
    return this.isTall ? this.pane.width : this.pane.height;
  }

  stripOf([x, y]: [number, number]): number {
    return Math.floor((this.isTall ? this.board.height - 1 - y : x) / this.length);
  }

  /** A strip's cells, and the pixel of its top left corner. */
  strip(index: number): Box & { x: number; y: number; left: number; top: number } {
    const { width, height } = this.board;
    const start = index * this.length;
    if (!this.isTall) {
      return {
        x: start,
        y: 0,
        width: Math.min(this.length, width - start),
        height,
        left: MARGIN,
        top: GUTTER + index * this.pitch,
      };
    }
    const rows = Math.min(this.length, height - start);
    return {
      x: 0,
      y: height - start - rows,
      width,
      height: rows,
      left: MARGIN + index * this.pitch,
      top: MARGIN,
    };
  }
}

export interface Scene {
  reel: Reel;
  labels: Pick<Label, "name" | "x" | "y" | "width" | "height">[];
  play?: Play;
}

/** Draws the strips that show when the pane is scrolled by `offset`. */
export function drawStrips(
  context: CanvasRenderingContext2D,
  palette: Palette,
  layout: Layout,
  offset: number,
  scene: Scene,
): void {
  const { cell, isTall } = layout;
  const shift = Math.max(0, Math.floor((layout.span - layout.extent) / 2)) - offset;
  context.translate(isTall ? shift : 0, isTall ? 0 : shift);
  const first = Math.max(0, Math.floor((offset - GUTTER) / layout.pitch));
  const last = Math.min(layout.count - 1, Math.floor((offset + layout.span) / layout.pitch));
  for (let index = first; index <= last; index++) {
    const strip = layout.strip(index);
    const left = (x: number): number => strip.left + (x - strip.x) * cell;
    const top = (y: number): number => strip.top + (strip.y + strip.height - 1 - y) * cell;
    context.fillStyle = palette.well;
    context.fillRect(strip.left, strip.top, strip.width * cell, strip.height * cell);
    [...scene.reel.window(strip.x, strip.y, strip.width, strip.height)].forEach((letter, at) => {
      const [x, y] = [strip.x + (at % strip.width), strip.y + Math.floor(at / strip.width)];
      if (letter !== ".") drawTile(context, palette, letter, left(x), top(y), cell);
    });

    const cells = scene.play?.cells?.filter((at) => layout.stripOf(at) === index) ?? [];
    const name = scene.play?.piece ?? "";
    context.fillStyle = palette.ink;
    for (const [x, y] of cells) context.fillRect(left(x) - 2, top(y) - 2, cell + 4, cell + 4);
    for (const [x, y] of cells)
      drawTile(context, palette, name.length === 1 ? name : "*", left(x), top(y), cell);

    for (const label of scene.labels) {
      const [start, size] = isTall ? (["y", "height"] as const) : (["x", "width"] as const);
      const from = Math.max(label[start], strip[start]);
      const to = Math.min(label[start] + label[size], strip[start] + strip[size]);
      if (from >= to) continue;
      context.save();
      if (isTall) {
        context.translate(left(strip.width), top(to - 1));
        context.rotate(Math.PI / 2);
      } else context.translate(left(from), strip.top);
      drawBracket(context, palette, label.name, (to - from) * cell);
      context.restore();
    }
  }
}

function drawBracket(
  context: CanvasRenderingContext2D,
  palette: Palette,
  name: string,
  length: number,
): void {
  Object.assign(context, {
    fillStyle: palette.muted,
    font: `12px ${palette.font}`,
    textAlign: "center",
    textBaseline: "bottom",
  });
  context.fillRect(1, -4, length - 2, 1);
  const fitting = [name, name.replace(/^.*: /, "")].find(
    (words) => context.measureText(words).width <= length,
  );
  if (fitting) context.fillText(fitting, length / 2, -6);
}
