import { useEffect, useState } from "preact/hooks";
import { messageOf, send } from "../server";

/** The secret is in the link's fragment, which browsers send to no server or proxy. */
export function get(path: string): Promise<Response> {
  return send(`researcher/${path}`, { token: location.hash.slice(1) });
}

/** The participants' address, with something added. */
export function studyLink(ending: string): string {
  return new URL(`./${ending}`, location.href).href;
}

export interface Fetched {
  text?: string;
  problem?: string;
}

/** A reply's text, fetched again every `everyMs` while the page is visible. */
export function useText(path: string, everyMs?: number): Fetched {
  const [fetched, setFetched] = useState<Fetched>({});
  useEffect(() => {
    let isWanted = true;
    const refresh = async (): Promise<void> => {
      try {
        const text = await (await get(path)).text();
        if (isWanted) setFetched({ text });
      } catch (thrown) {
        if (isWanted) setFetched(({ text }) => ({ text, problem: messageOf(thrown) }));
      }
    };
    void refresh();
    const timer = everyMs && setInterval(() => document.hidden || void refresh(), everyMs);
    return () => {
      isWanted = false;
      clearInterval(timer);
    };
  }, [path, everyMs]);
  return fetched;
}
