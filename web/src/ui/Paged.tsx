import type { ComponentChildren } from "preact";
import { useStep } from "./Stepper";
import { figure } from "./words";

interface Props<Item> {
  items: Item[];
  /** How many are added at a time. */
  page: number;
  class: string;
  label: string;
  children: (item: Item, index: number) => ComponentChildren;
}

/** A list that may be too long to show at once. */
export function Paged<Item>({ items, page, label, children, ...list }: Props<Item>) {
  const [shown, show] = useStep(items, page);
  return (
    <>
      <ul class={list.class} aria-label={label}>
        {items.slice(0, shown).map((item, index) => (
          <li key={index}>{children(item, index)}</li>
        ))}
      </ul>
      {shown < items.length && (
        <div class="row">
          <button onClick={() => show(2 * shown)}>Show more</button>
          <span class="note">
            {figure(shown)} of {figure(items.length)} shown
          </span>
        </div>
      )}
    </>
  );
}
