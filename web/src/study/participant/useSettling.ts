import { useLayoutEffect } from "preact/hooks";

/** The usual longest gap within a double click. */
const SETTLE_MS = 500;

/**
 * Keeps the second half of a double click from landing on the next view, where it would pass a page
 * unread or answer a question. A new `view` takes no pointer for a moment.
 */
export function useSettling(view: unknown): void {
  useLayoutEffect(() => {
    const { dataset } = document.body;
    dataset.settling = "";
    const timer = setTimeout(() => delete dataset.settling, SETTLE_MS);
    // Some people have set their systems to allow a longer gap.
    let isRepeat = true;
    const refuseRepeat = (event: MouseEvent): void => {
      isRepeat &&= event.detail > 1;
      if (!isRepeat) return;
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener("click", refuseRepeat, true);
    return () => {
      clearTimeout(timer);
      removeEventListener("click", refuseRepeat, true);
    };
  }, [view]);
}
