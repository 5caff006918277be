import type { Button, Settings } from "../generated/play";

export interface Control {
  button: Button;
  name: string;
  /** What its touch button shows. */
  sign: string;
  /** Values of `KeyboardEvent.code`, which name places, so they suit every layout. */
  codes: string[];
}

/** The key that a player has chosen for a button, in place of its usual ones. */
export type Bindings = Partial<Record<Button, string>>;

const CONTROLS: Control[] = [
  { button: "left", name: "Left", sign: "←", codes: ["ArrowLeft"] },
  { button: "right", name: "Right", sign: "→", codes: ["ArrowRight"] },
  { button: "soft-drop", name: "Soft drop", sign: "↓", codes: ["ArrowDown"] },
  { button: "hard-drop", name: "Hard drop", sign: "Drop", codes: ["Space"] },
  { button: "cw", name: "Turn right", sign: "↻", codes: ["KeyX", "ArrowUp"] },
  { button: "ccw", name: "Turn left", sign: "↺", codes: ["KeyZ"] },
  { button: "180", name: "Half turn", sign: "180°", codes: ["KeyA"] },
  { button: "hold", name: "Hold", sign: "Hold", codes: ["KeyC"] },
];

export const PAUSE_CODES = ["KeyP", "Escape"];

export function controlsOf(bindings: Bindings): Control[] {
  const taken = Object.values(bindings);
  return CONTROLS.map((control) => {
    const own = bindings[control.button];
    return {
      ...control,
      codes: own ? [own] : control.codes.filter((code) => !taken.includes(code)),
    };
  });
}

/** Whether a control is worth showing for a game. */
export function isShown({ button }: Control, settings: Settings): boolean {
  if (button === "180") return ["srs+", "jstris-180"].includes(settings.rotation);
  return { hold: settings.hold, "hard-drop": settings.hard_drop }[button as string] ?? true;
}

export function keyName(code: string): string {
  const arrows: Record<string, string> = {
    ArrowLeft: "←",
    ArrowRight: "→",
    ArrowUp: "↑",
    ArrowDown: "↓",
  };
  return arrows[code] ?? code.replace(/^Key|^Digit/, "");
}
