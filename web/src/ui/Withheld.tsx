import type { ComponentChildren } from "preact";
import { useRefused } from "./refusals";

interface Props {
  /** Whether the contents no longer depend on the fields. */
  isExempt?: boolean;
  children: ComponentChildren;
}

/** Its contents, which are faded and out of use while a field is refused. */
export function Withheld({ isExempt, children }: Props) {
  const refused = useRefused();
  const label = isExempt ? undefined : refused;
  return (
    <>
      {label && <p class="note">See the message under “{label}” to go on.</p>}
      <div class="withheld stack" inert={label !== undefined}>
        {children}
      </div>
    </>
  );
}
