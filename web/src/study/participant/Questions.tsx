import { useState } from "preact/hooks";
import type { Page, Question } from "../../generated/study";
import type { Client } from "./client";
import { Sheet } from "./sheets";

/** As the server allows. */
const LONGEST_ANSWER = 4000;

export function Questions({ client, step, page }: { client: Client; step: number; page: Page }) {
  const [draft, setDraft] = useState(() => client.draftOf(step));
  const change = (id: string, value: string): void => {
    const changed = { ...draft, [id]: value };
    setDraft(changed);
    client.keepDraft(step, changed);
  };
  const typed = (id: string): string => (Object.hasOwn(draft, id) ? String(draft[id]) : "");
  const submit = (event: Event): void => {
    event.preventDefault();
    const given = page.questions.filter(({ id }) => typed(id).trim());
    const answers = given.map(({ id, type }) => {
      return [id, type === "likert" || type === "number" ? Number(typed(id)) : typed(id)] as const;
    });
    client.answer(step, Object.fromEntries(answers));
  };
  return (
    <Sheet
      title={page.title || (page.questions.length ? "Questions" : "Please read")}
      text={page.text}
    >
      <form class="questions" onSubmit={submit}>
        {page.questions.map((question) => (
          <Field
            key={question.id}
            question={question}
            value={typed(question.id)}
            onChange={(value) => change(question.id, value)}
          />
        ))}
        {client.complaint && (
          <p class="fault" role="alert">
            {client.complaint}
          </p>
        )}
        <div class="row">
          <button class="primary" aria-disabled={client.isBusy}>
            Continue
          </button>
        </div>
      </form>
    </Sheet>
  );
}

interface FieldProps {
  question: Question;
  value: string;
  onChange: (value: string) => void;
}

function Field({ question, value, onChange }: FieldProps) {
  const { id, type, text, optional, labels, min, max } = question;
  const onInput = (event: Event): void => onChange((event.target as HTMLInputElement).value);
  const shared = { name: `q_${id}`, required: !optional, onInput };
  const prompt = (
    <>
      {text} {optional && <span class="note">(optional)</span>}
    </>
  );
  if (type === "text" || type === "number") {
    return (
      <label class="ask">
        <span>{prompt}</span>
        {type === "text" ? (
          <textarea rows={4} maxLength={LONGEST_ANSWER} value={value} {...shared} />
        ) : (
          <input
            type="number"
            step="any"
            min={min ?? undefined}
            max={max ?? undefined}
            defaultValue={value}
            {...shared}
          />
        )}
      </label>
    );
  }
  const points = Array.from({ length: question.points ?? 0 }, (_, index) => String(index + 1));
  const isWorded = labels.length === points.length;
  const wordsOf = (index: number): string | undefined =>
    isWorded ? labels[index] : { 0: labels[0], [points.length - 1]: labels[1] }[index];
  return (
    <fieldset class="ask">
      <legend>{prompt}</legend>
      <div class={type === "choice" ? "options" : "options scale"} data-worded={isWorded}>
        {(type === "choice" ? question.options : points).map((option, index) => (
          <label key={option}>
            <input type="radio" value={option} checked={value === option} {...shared} />
            {type === "likert" && isWorded ? wordsOf(index) : option}
            {type === "likert" && !isWorded && <span class="unseen"> {wordsOf(index)}</span>}
          </label>
        ))}
      </div>
      {type === "likert" && !isWorded && (
        <p class="scale-ends" aria-hidden="true">
          <span>{labels[0]}</span>
          <span>{labels[1]}</span>
        </p>
      )}
    </fieldset>
  );
}
