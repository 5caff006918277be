import { useState } from "preact/hooks";
import type { Button } from "../generated/play";
import { type Bindings, type Control, keyName, PAUSE_CODES } from "./controls";

interface Props {
  controls: Control[];
  bindings: Bindings;
  /** If given, each key can be changed. */
  onRebind?: (bindings: Bindings) => void;
}

/** Which key does what. */
export function Keys({ controls, bindings, onRebind }: Props) {
  const [waiting, setWaiting] = useState<Button>();
  const onKeyDown = (event: KeyboardEvent): void => {
    const { code } = event;
    if (!waiting || code === "Tab") return;
    event.stopPropagation();
    event.preventDefault();
    setWaiting(undefined);
    if (PAUSE_CODES.includes(code) || /^(Control|Alt|Meta)/.test(code)) return;
    const others = Object.entries(bindings).filter(([, taken]) => taken !== code);
    onRebind?.({ ...Object.fromEntries(others), [waiting]: code });
  };
  return (
    <ul class="game-keys">
      {controls.map(({ button, name, codes }) => {
        const keys =
          waiting === button ? ["Press a key"] : codes.length > 0 ? codes.map(keyName) : ["None"];
        const legend = [...keys.map((key) => <kbd key={key}>{key}</kbd>), name];
        return (
          <li key={button}>
            {onRebind ? (
              <button
                title="Change this key"
                onClick={() => setWaiting(button)}
                onBlur={() => setWaiting(undefined)}
                onKeyDown={onKeyDown}
              >
                {legend}
              </button>
            ) : (
              legend
            )}
          </li>
        );
      })}
      <li>
        <kbd>P</kbd>Pause
      </li>
      {onRebind && Object.keys(bindings).length > 0 && (
        <li>
          <button onClick={() => onRebind({})}>
            <u>Restore the usual keys</u>
          </button>
        </li>
      )}
    </ul>
  );
}
