import type { ComponentChildren } from "preact";
import type { Bound } from "../../app/link";
import { CheckField, SelectField } from "../../ui/fields";
import { DROPS, ROTATIONS } from "./options";

interface Props {
  kicks: Bound<keyof typeof ROTATIONS>;
  drop: Bound<keyof typeof DROPS>;
  hold: Bound<"yes" | "no">;
  /** The page's own settings, which stand before Hold. */
  children?: ComponentChildren;
}

/** The controls of `RULE_KEYS`. */
export function RuleFields({ kicks, drop, hold, children }: Props) {
  return (
    <>
      <SelectField label="Kicks" to={kicks} options={ROTATIONS} />
      <SelectField label="Drop" to={drop} options={DROPS} />
      {children}
      <CheckField label="Hold" to={hold} />
    </>
  );
}
