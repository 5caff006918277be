import type { Fault } from "../wasm/fault";

/** Text in which Rust has put `code` between backticks. */
export function Prose({ text }: { text: string }) {
  return (
    <>
      {text
        .split(/`([^`]*)`/)
        .map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
    </>
  );
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A sentence of Rust's about something that could be overlooked. */
export function Warning({ text }: { text: string }) {
  return (
    <p class="warning">
      <Prose text={`${sentence(text)}.`} />
    </p>
  );
}

/** What is wrong with some input, with the place marked. */
export function Message({ fault, id }: { fault: Fault | undefined; id?: string }) {
  if (!fault) return null;
  const [before, wrong, after] = fault.excerpt ?? [];
  return (
    <div class="fault" role="alert" id={id}>
      <p>
        <Prose text={sentence(fault.place ? `${fault.place}: ${fault.message}` : fault.message)} />
      </p>
      {fault.excerpt && (
        <code class="excerpt">
          {before}
          <mark>{wrong || " "}</mark>
          {after}
        </code>
      )}
    </div>
  );
}
