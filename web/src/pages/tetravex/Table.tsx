import { useRef, useState } from "preact/hooks";
import type { Judgement, Puzzle } from "../../generated/tetravex";
import { describe, Tile } from "./Tile";

/** A cell of the board, or the place in the tray where the tile of this index rests. */
export interface Slot {
  side: "board" | "tray";
  index: number;
}

interface Props {
  puzzle: Puzzle;
  judgement: Judgement;
  /** The cell that a hint is about. */
  hinted?: number;
  onPlace: (placed: (number | null)[]) => void;
}

/** A pointer that moves less than this has clicked. */
const DRAG_PIXELS = 6;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const isSame = (a: Slot | undefined, b: Slot): boolean => a?.side === b.side && a.index === b.index;

/** The board beside its tray. A tile is dragged, or picked up and put down by clicks or keys. */
export function Table({ puzzle, judgement, hinted, onPlace }: Props) {
  const { width, height, tiles } = puzzle;
  const { placed, pinned, clashes } = judgement;
  const root = useRef<HTMLDivElement>(null);
  const [picked, setPicked] = useState<{ slot: Slot; on: Judgement }>();
  const held = picked?.on === judgement ? picked.slot : undefined;
  const [focus, setFocus] = useState({ board: 0, tray: 0 });
  const [drag, setDrag] = useState<{ slot: Slot; x: number; y: number }>();
  const press = useRef<{ x: number; y: number; hasMoved: boolean }>();

  const tileAt = ({ side, index }: Slot): number | null =>
    side === "board" ? (placed[index] ?? null) : placed.includes(index) ? null : index;
  const isPinned = ({ side, index }: Slot): boolean => side === "board" && pinned.includes(index);
  const isLoose = (slot: Slot): boolean => tileAt(slot) !== null && !isPinned(slot);

  /** Two tiles on the board swap, and one that is displaced from the tray goes back to it. */
  const move = (from: Slot, to: Slot): void => {
    if (isPinned(to) || isSame(from, to) || (from.side === "tray" && to.side === "tray")) return;
    const next = [...placed];
    if (from.side === "board") next[from.index] = to.side === "board" ? tileAt(to) : null;
    if (to.side === "board") next[to.index] = tileAt(from);
    onPlace(next);
  };
  const choose = (slot: Slot): void => {
    const picksUp = !held || (held.side === "tray" && slot.side === "tray" && !isSame(held, slot));
    if (held && !picksUp) move(held, slot);
    setPicked(picksUp && isLoose(slot) ? { slot, on: judgement } : undefined);
  };

  const onPointerMove = (event: PointerEvent, slot: Slot): void => {
    if (!press.current || event.buttons === 0) return;
    const [x, y] = [event.clientX - press.current.x, event.clientY - press.current.y];
    press.current.hasMoved ||= Math.hypot(x, y) > DRAG_PIXELS;
    if (press.current.hasMoved) setDrag({ slot, x, y });
  };
  const onPointerUp = (event: PointerEvent, slot: Slot): void => {
    const under = document
      .elementFromPoint(event.clientX, event.clientY)
      ?.closest<HTMLElement>("[data-side]")?.dataset;
    if (press.current?.hasMoved && under)
      move(slot, { side: under.side as Slot["side"], index: Number(under.index) });
  };
  const onKeyDown = (event: KeyboardEvent, slot: Slot): void => {
    const [across, down] = ARROWS[event.key] ?? [];
    if (event.key === "Escape") setPicked(undefined);
    if (["Delete", "Backspace"].includes(event.key) && isLoose(slot))
      move(slot, { side: "tray", index: 0 });
    if (across === undefined || down === undefined) return;
    event.preventDefault();
    // The tray continues the board to its right.
    const x = (slot.index % width) + (slot.side === "tray" ? width : 0) + across;
    const y = Math.floor(slot.index / width) + down;
    if (x < 0 || x >= 2 * width || y < 0 || y >= height) return;
    const selector = `[data-side=${x < width ? "board" : "tray"}][data-index="${y * width + (x % width)}"]`;
    root.current?.querySelector<HTMLElement>(selector)?.focus();
  };

  const button = (slot: Slot) => {
    const [{ side, index }, tile] = [slot, tileAt(slot)];
    const labels = tile === null ? undefined : tiles[tile];
    const clashing = clashes
      .filter(([cell]) => side === "board" && cell === index)
      .map(([, edge]) => edge);
    const place = `Row ${Math.floor(index / width) + 1}, column ${(index % width) + 1}`;
    const dragged = isSame(drag?.slot, slot) ? drag : undefined;
    return (
      <button
        key={index}
        data-side={side}
        data-index={index}
        data-loose={isLoose(slot)}
        data-dragged={dragged !== undefined}
        data-hinted={side === "board" && index === hinted}
        aria-pressed={isSame(held, slot)}
        tabIndex={index === Math.min(focus[side], tiles.length - 1) ? 0 : -1}
        style={{ "--drag": dragged && `${dragged.x}px ${dragged.y}px` }}
        onFocus={() => setFocus({ ...focus, [side]: index })}
        onClick={(event) => (event.detail === 0 || !press.current?.hasMoved) && choose(slot)}
        onKeyDown={(event) => onKeyDown(event, slot)}
        onPointerDown={(event) => {
          press.current = isLoose(slot)
            ? { x: event.clientX, y: event.clientY, hasMoved: false }
            : undefined;
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={(event) => onPointerMove(event, slot)}
        onPointerUp={(event) => onPointerUp(event, slot)}
        onLostPointerCapture={() => setDrag(undefined)}
      >
        <span class="unseen">{`${place}: ${labels ? describe(labels, clashing) : "empty"}${isPinned(slot) ? ", pinned" : ""}`}</span>
        {labels && <Tile labels={labels} clashes={clashing} isPinned={isPinned(slot)} />}
      </button>
    );
  };
  return (
    <div ref={root} class="table" style={{ "--columns": width }}>
      {(["board", "tray"] as const).map((side) => (
        <div
          key={side}
          class={`slots on-${side}`}
          role="group"
          aria-label={side === "board" ? "Board" : "Tray"}
        >
          {tiles.map((_, index) => button({ side, index }))}
        </div>
      ))}
    </div>
  );
}
