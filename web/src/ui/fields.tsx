// Labelled controls, each with any message beside it.

import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Range } from "../app/keys";
import type { Bound } from "../app/link";
import { attempt, type Fault } from "../wasm/fault";
import { Message, Prose, Warning } from "./Message";
import { useRefusal } from "./refusals";

interface Labelled {
  label: string;
  hint?: string;
  fault?: Fault;
  warning?: string;
}

interface Wiring {
  id: string;
  "aria-invalid": boolean;
  "aria-describedby": string;
}

export const VERBATIM = { spellcheck: false, autocapitalize: "off", autocomplete: "off" } as const;

export function Field({
  label,
  hint,
  fault,
  warning,
  children,
}: Labelled & { children: (wiring: Wiring) => ComponentChildren }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, "aria-invalid": fault !== undefined, "aria-describedby": `${id}-about` })}
      <div id={`${id}-about`} hidden={!fault && !warning && !hint}>
        <Message fault={fault} />
        {warning && <Warning text={warning} />}
        {hint && (
          <p class="note">
            <Prose text={hint} />
          </p>
        )}
      </div>
    </div>
  );
}

export function TextField({
  to,
  rows,
  placeholder,
  ...labelled
}: Labelled & { to: Bound; rows?: number; placeholder?: string }) {
  const onInput = ({ currentTarget }: { currentTarget: { value: string } }): void =>
    to.set(currentTarget.value, true);
  const shared = { ...VERBATIM, class: "mono", value: to.value, placeholder, onInput };
  return (
    <Field {...labelled} fault={to.damage ?? labelled.fault}>
      {(wiring) =>
        rows ? (
          <textarea {...wiring} {...shared} rows={rows} />
        ) : (
          <input {...wiring} {...shared} type="text" />
        )
      }
    </Field>
  );
}

/** A number reaches the link only once it is in range. */
export function NumberField({
  to,
  range,
  placeholder,
  ...labelled
}: Labelled & { to: Bound; range: Range; placeholder?: string }) {
  const [draft, setDraft] = useState<{ text: string; over: string; fault?: Fault }>();
  const shown = draft?.over === to.value ? draft : undefined;
  const [input, untyped] = [useRef<HTMLInputElement>(null), useRef(to)];
  const onInput = ({ value: text, validity }: HTMLInputElement): void => {
    // A browser gives no text for what is not a number, which must not pass for a blank.
    const { fault } = attempt(() => range.check(validity.badInput ? "?" : text));
    // The 1 that was typed on the way to a refused 12 was not meant either.
    const value = fault ? untyped.current.value : text;
    setDraft(fault && { text, over: value, fault });
    if (fault && value === to.value) return;
    const { restore } = untyped.current;
    if (restore && value === untyped.current.value) restore();
    else to.set(value, true);
  };
  useRefusal(labelled.label, shown !== undefined);
  // This keeps any form around it from being sent.
  useLayoutEffect(() => input.current?.setCustomValidity(shown?.fault?.message ?? ""));
  return (
    <Field {...labelled} fault={shown?.fault ?? to.damage ?? labelled.fault}>
      {(wiring) => (
        <input
          {...wiring}
          ref={input}
          type="number"
          inputMode="numeric"
          min={range.least}
          max={range.most}
          placeholder={placeholder}
          value={shown?.text ?? to.value}
          onFocus={() => (untyped.current = to)}
          onInput={(event) => onInput(event.currentTarget)}
        />
      )}
    </Field>
  );
}

interface Chooser<Value extends string> extends Labelled {
  to: Bound<Value>;
  options: Record<NoInfer<Value>, string>;
}

export function SelectField<Value extends string>({ to, options, ...labelled }: Chooser<Value>) {
  return (
    <Field {...labelled} fault={to.damage ?? labelled.fault}>
      {(wiring) => (
        <select
          {...wiring}
          value={to.value}
          onChange={(event) => to.set(event.currentTarget.value as Value)}
        >
          {Object.entries<string>(options).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** A few options side by side. */
export function Segments<Value extends string>({ label, to, options }: Chooser<Value>) {
  const name = useId();
  return (
    <>
      <div class="segments" role="radiogroup" aria-label={label}>
        {Object.entries<string>(options).map(([value, words]) => (
          <label key={value}>
            <input
              type="radio"
              name={name}
              checked={value === to.value}
              onChange={() => to.set(value as Value)}
            />
            {words}
          </label>
        ))}
      </div>
      <Message fault={to.damage} />
    </>
  );
}

export function CheckField({ label, to }: { label: string; to: Bound<"yes" | "no"> }) {
  return (
    <div class="field">
      <label class="check">
        <input
          type="checkbox"
          checked={to.value === "yes"}
          onChange={(event) => to.set(event.currentTarget.checked ? "yes" : "no")}
        />
        {label}
      </label>
      <Message fault={to.damage} />
    </div>
  );
}

interface Paste extends Labelled {
  /** Returns any warning. If it throws, the editor stays as it was. */
  read: (text: string) => string | null | void;
  /** The page's values. Text that was refused is dropped once the user goes on to change them. */
  over: object;
  /** The settings that `read` depends on. Text that was refused is tried again when they change. */
  basis?: string;
  placeholder: string;
}

interface Pasted {
  text: string;
  over?: object;
  basis?: string;
  fault?: Fault;
  warning?: string;
}

/** Text that is read into the editor. */
export function PasteField({ read, over, basis, placeholder, ...labelled }: Paste) {
  const [state, setState] = useState<Pasted>({ text: "" });
  const onInput = (text: string): void => {
    const { value, fault } = attempt(() => (text.trim() ? read(text) : null));
    setState({ text, over, basis, fault, warning: value ?? undefined });
  };
  useLayoutEffect(() => {
    if (state.fault && state.over !== over) onInput(state.basis === basis ? "" : state.text);
  });
  useRefusal(labelled.label, state.fault !== undefined);
  return (
    <Field {...labelled} fault={state.fault} warning={state.warning}>
      {(wiring) => (
        <textarea
          {...wiring}
          {...VERBATIM}
          class="mono"
          wrap="off"
          rows={Math.min(6, state.text.trim().split("\n").length)}
          placeholder={placeholder}
          value={state.text}
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

/** A button that opens a file. */
export function FileButton({
  label,
  accept,
  onFile,
}: {
  label: string;
  accept?: string;
  onFile: (file: File) => void;
}) {
  const onChange = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    if (input.files?.[0]) onFile(input.files[0]);
    input.value = "";
  };
  return (
    <label class="button">
      <input class="unseen" type="file" accept={accept} onChange={onChange} />
      {label}
    </label>
  );
}

interface MoreProps {
  name: string;
  /** Whether one of the controls bears on the answer. */
  isInUse: boolean;
  children: ComponentChildren;
}

/** Controls that few people need. They are shown once one is in use or has a message. */
export function More({ name, isInUse, children }: MoreProps) {
  const details = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    if (details.current && isInUse) details.current.open = true;
  }, [isInUse]);
  useLayoutEffect(() => {
    if (details.current?.querySelector(".fault")) details.current.open = true;
  });
  return (
    <details ref={details}>
      <summary>{name}</summary>
      <div class="fields">{children}</div>
    </details>
  );
}
