import { useState } from "preact/hooks";
import type { Bindings } from "../../game/controls";
import { attempt } from "../../wasm/fault";

const STORED = "minolab.keys.v1";

/** The player's own keys. A browser that forbids storage keeps them for one visit. */
export function useBindings(): [Bindings, (bindings: Bindings) => void] {
  const read = () => JSON.parse(localStorage.getItem(STORED) ?? "{}") as Bindings;
  const [bindings, setBindings] = useState(() => attempt(read).value ?? {});
  const keep = (chosen: Bindings): void => {
    setBindings(chosen);
    attempt(() => localStorage.setItem(STORED, JSON.stringify(chosen)));
  };
  return [bindings, keep];
}
