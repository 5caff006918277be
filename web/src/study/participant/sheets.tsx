// The pages that are mostly the researcher's own words.

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { End, Exit, Welcome } from "../../generated/study";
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

const ENDINGS: Record<Exit, [title: string, note: string]> = {
  finished: ["You have finished", "All your data is saved."],
  screened_out: ["The study ends here", "Your answers are saved."],
  declined: ["You are not taking part", "Nothing about you was recorded."],
  withdrawn: ["You have withdrawn", "Your data has been deleted."],
};

export function Ending({ end, onAgain }: { end: End; onAgain?: () => void }) {
  const [[title, note], { text, code, url }] = [ENDINGS[end.exit], end.farewell];
  useEffect(() => void (document.fullscreenElement && document.exitFullscreen()), []);
  return (
    <Sheet {...{ title, text }}>
      {code && (
        <dl class="completion">
          <dt>Your completion code</dt>
          <dd>{code}</dd>
        </dl>
      )}
      {(url || onAgain) && (
        <div class="row actions">
          {url && (
            <a class="button primary" href={url} rel="noreferrer">
              Continue to {URL.canParse(url) ? new URL(url).host : url}
            </a>
          )}
          {onAgain && <button onClick={onAgain}>Start again</button>}
        </div>
      )}
      <p class="note">{note}</p>
    </Sheet>
  );
}
