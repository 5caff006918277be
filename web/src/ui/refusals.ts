// Which fields show a value that was refused. The link then holds another, so while there are any,
// the page must neither act on its link nor present an answer to it.

import { useLayoutEffect, useState } from "preact/hooks";

const refusals = new Set<{ label: string }>();
const changes = new EventTarget();

/** Tells the page, for as long as it is so, that the field with this label is refused. */
export function useRefusal(label: string, isRefused: boolean): void {
  useLayoutEffect(() => {
    if (!isRefused) return;
    const refusal = { label };
    refusals.add(refusal);
    changes.dispatchEvent(new Event("change"));
    return () => {
      refusals.delete(refusal);
      changes.dispatchEvent(new Event("change"));
    };
  }, [label, isRefused]);
}

/** The label of a field that is refused, if any is. */
export function useRefused(): string | undefined {
  const [label, setLabel] = useState<string>();
  useLayoutEffect(() => {
    const look = (): void => setLabel([...refusals][0]?.label);
    look();
    changes.addEventListener("change", look);
    return () => changes.removeEventListener("change", look);
  }, []);
  return label;
}
