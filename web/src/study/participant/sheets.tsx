// The pages that are mostly the researcher's own words.

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Welcome } from "../../generated/study";
import type { Client } from "./client";

/** Plain text, in which an empty line starts a paragraph and "- " an item of a list. */
export function Paragraphs({ text }: { text: string }) {
  const blocks = text.split(/\n\s*\n/).filter((block) => block.trim());
  return (
    <>
      {blocks.flatMap((block) => {
        const [lead, ...items] = block.split(/^\s*- /m);
        const list = items.map((item, index) => <li key={index}>{item}</li>);
        return [lead?.trim() && <p>{lead.trim()}</p>, list.length > 0 && <ul>{list}</ul>];
      })}
    </>
  );
}

interface SheetProps {
  title: string;
  text: string;
  children?: ComponentChildren;
}

export function Sheet({ title, text, children }: SheetProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, [title]);
  return (
    <main class="sheet card stack">
      <h1 ref={heading} tabIndex={-1}>
        {title}
      </h1>
      <Paragraphs text={text} />
      {children}
    </main>
  );
}

export function Consent({ client, welcome }: { client: Client; welcome: Welcome }) {
  return (
    <Sheet title={welcome.title} text={welcome.consent}>
      {client.isRunUnknown && (
        <p class="fault" role="alert">
          You began this study in this browser, but the server has no record of that, so it could
          not save or delete anything just now. Please ask the researcher before you begin again.
        </p>
      )}
      <div class="row actions">
        <button
          class="primary"
          aria-disabled={client.isBusy}
          onClick={() => client.consent(welcome)}
        >
          I agree to take part
        </button>
        <button aria-disabled={client.isBusy} onClick={() => client.decline()}>
          I do not agree
        </button>
      </div>
    </Sheet>
  );
}
