import { useRef } from "preact/hooks";
import type { Play } from "../../generated/tetris";
import { Board, Queue } from "../../ui/Board";
import { Paged } from "../../ui/Paged";
import { useStep } from "../../ui/Stepper";
import { WIDTH } from "./options";
import { Walkthrough } from "./Walkthrough";

interface Drawn {
  order: string;
  placements: Play[];
  fumen: string;
  /** Its own rows, if the others do not share them. */
  board?: string[];
}

interface Props<Item> {
  noun: "Solution" | "Setup";
  items: Item[];
  board?: string[];
  lines: number;
  caption: (item: Item, index: number) => string;
  /** What is said of the one that is chosen. */
  note?: (item: Item) => string;
}

/** Solutions or setups side by side, under the one that is chosen. */
export function Gallery<Item extends Drawn>(props: Props<Item>) {
  const { noun, items, board = [], lines, caption, note } = props;
  const [index, choose] = useStep(items, 0);
  const heading = useRef<HTMLHeadingElement>(null);
  const chosen = items[index];
  if (!chosen) return null;
  const heightOf = (item: Item): number => {
    const tops = item.placements.flatMap(({ cells = [] }) => cells.map(([, y]) => y + 1));
    return Math.max(lines, (item.board ?? board).length, ...tops);
  };
  const open = (at: number): void => {
    choose(at);
    heading.current?.scrollIntoView({ block: "nearest" });
  };
  return (
    <>
      <h3 ref={heading}>
        {noun} {index + 1}, played as <Queue letters={chosen.order} />
      </h3>
      {note && <p class="note">{note(chosen)}</p>}
      <Walkthrough
        width={WIDTH}
        board={chosen.board ?? board}
        plays={chosen.placements}
        rows_kept
        fumen={chosen.fumen}
      />
      <Paged items={items} page={24} class="gallery" label={`${noun}s`}>
        {(item, at) => (
          <button aria-pressed={at === index} onClick={() => open(at)}>
            <Board
              width={WIDTH}
              height={heightOf(item)}
              rows={item.board ?? board}
              pieces={item.placements}
            />
            <span>
              <b>{at + 1}</b> {caption(item, at)}
            </span>
          </button>
        )}
      </Paged>
    </>
  );
}
