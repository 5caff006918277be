import type { Button, Settings } from "../generated/play";

export interface Control {
  button: Button;
  name: string;
  /** What its touch button shows. */
  sign: string;
  /** Values of `KeyboardEvent.code`, which name places, so they suit every layout. */
  codes: string[];
  keys: string[];
}

const CONTROLS: Control[] = [
  { button: "left", name: "Left", sign: "←", codes: ["ArrowLeft"], keys: ["←"] },
  { button: "right", name: "Right", sign: "→", codes: ["ArrowRight"], keys: ["→"] },
  { button: "soft-drop", name: "Soft drop", sign: "↓", codes: ["ArrowDown"], keys: ["↓"] },
  { button: "hard-drop", name: "Hard drop", sign: "Drop", codes: ["Space"], keys: ["Space"] },
  { button: "cw", name: "Turn right", sign: "↻", codes: ["KeyX", "ArrowUp"], keys: ["X", "↑"] },
  { button: "ccw", name: "Turn left", sign: "↺", codes: ["KeyZ"], keys: ["Z"] },
  { button: "180", name: "Half turn", sign: "180°", codes: ["KeyA"], keys: ["A"] },
  { button: "hold", name: "Hold", sign: "Hold", codes: ["KeyC", "ShiftLeft"], keys: ["C"] },
];

export const PAUSE_CODES = ["KeyP", "Escape"];

export function controlOf(code: string): Control | undefined {
  return CONTROLS.find((control) => control.codes.includes(code));
}

/** The controls that are worth showing for a game. */
export function shownControls(settings: Settings): Control[] {
  const isOff: Partial<Record<Button, boolean>> = {
    hold: !settings.hold,
    "hard-drop": !settings.hard_drop,
    "180": !["srs+", "jstris-180"].includes(settings.rotation),
  };
  return CONTROLS.filter((control) => !isOff[control.button]);
}
