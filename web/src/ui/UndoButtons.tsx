import type { Undoable } from "../app/link";
import { IconButton } from "./Icon";

export function UndoButtons({ history }: { history: Undoable }) {
  return (
    <>
      <IconButton icon="undo" label="Undo" disabled={!history.canUndo} onClick={history.undo} />
      <IconButton icon="redo" label="Redo" disabled={!history.canRedo} onClick={history.redo} />
    </>
  );
}
