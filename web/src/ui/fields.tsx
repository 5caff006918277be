// Labelled controls, each with any message beside it.

import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import type { Range } from "../app/keys";
import type { Bound } from "../app/link";
import { attempt, type Fault } from "../wasm/fault";
import { Message, Prose } from "./Message";

interface Labelled {
  label: string;
  hint?: string;
  fault?: Fault;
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
  children,
}: Labelled & { children: (wiring: Wiring) => ComponentChildren }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, "aria-invalid": fault !== undefined, "aria-describedby": `${id}-about` })}
      <div id={`${id}-about`} hidden={!fault && !hint}>
        <Message fault={fault} />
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
  const onInput = (text: string): void => {
    const { fault } = attempt(() => range.check(text));
    setDraft(fault && { text, over: to.value, fault });
    if (!fault) to.set(text, true);
  };
  return (
    <Field {...labelled} fault={shown?.fault ?? to.damage ?? labelled.fault}>
      {(wiring) => (
        <input
          {...wiring}
          type="number"
          inputMode="numeric"
          min={range.least}
          max={range.most}
          placeholder={placeholder}
          value={shown?.text ?? to.value}
          onInput={(event) => onInput(event.currentTarget.value)}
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

/** Text that is read into the editor. If `read` throws, the editor stays as it was. */
export function PasteField({
  read,
  placeholder,
  ...labelled
}: Labelled & { read: (text: string) => void; placeholder: string }) {
  const [state, setState] = useState<{ text: string; fault?: Fault }>({ text: "" });
  const onInput = (text: string): void =>
    setState({ text, fault: text.trim() ? attempt(() => read(text)).fault : undefined });
  return (
    <Field {...labelled} fault={state.fault}>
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

/** Controls that few people need. They are shown if one of them has a message. */
export function More({ name, children }: { name: string; children: ComponentChildren }) {
  const reveal = (details: HTMLDetailsElement | null): void => {
    if (details?.querySelector(".fault")) details.open = true;
  };
  return (
    <details ref={reveal}>
      <summary>{name}</summary>
      <div class="fields">{children}</div>
    </details>
  );
}
