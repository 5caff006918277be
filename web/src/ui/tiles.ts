// Tetris cells on a canvas, in the colours of the theme.

export interface Palette {
  well: string;
  rule: string;
  ink: string;
  muted: string;
  accent: string;
  tileInk: string;
  font: string;
  /** The colour of a cell, by its letter. */
  tile(letter: string): string;
}

export function readPalette(): Palette {
  const style = getComputedStyle(document.documentElement);
  const token = (name: string): string => style.getPropertyValue(`--${name}`);
  const tiles = new Map([..."IJLOSTZ"].map((letter) => [letter, token(`mino-${letter}`)]));
  const [grey, other] = [token("mino-grey"), token("mino-other")];
  return {
    well: token("well"),
    rule: token("well-rule"),
    ink: token("ink"),
    muted: token("muted"),
    accent: token("accent"),
    tileInk: token("tile-ink"),
    font: token("font"),
    tile: (letter) => tiles.get(letter) ?? (letter === "#" ? grey : other),
  };
}

/** Sizes a canvas to its box at the screen's density, and clears it. Units are CSS pixels. */
export function freshContext(canvas: HTMLCanvasElement): CanvasRenderingContext2D | null {
  const scale = devicePixelRatio;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((n) =>
    Math.round(n * scale),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context?.setTransform(scale, 0, 0, scale, 0, 0);
  context?.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return context;
}

/** The smallest cell that has room for a gap and its letter. */
const DETAILED = 10;

export function drawTile(
  context: CanvasRenderingContext2D,
  palette: Palette,
  letter: string,
  left: number,
  top: number,
  size: number,
): void {
  context.fillStyle = palette.tile(letter);
  if (size < DETAILED) return context.fillRect(left, top, size, size);
  context.beginPath();
  context.roundRect(left + 0.5, top + 0.5, size - 1, size - 1, size / 8);
  context.fill();
  if (!/[A-Z]/.test(letter)) return;
  context.fillStyle = palette.tileInk;
  context.font = `600 ${Math.round(size * 0.48)}px ${palette.font}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillText(letter, left + size / 2, top + size * 0.54);
}
