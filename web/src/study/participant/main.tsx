import { render } from "preact";
import "./participant.css";
import { App } from "./App";
import { Client } from "./client";
import { LINK_KEY, resumeToken } from "./shelf";

const start = (): void => render(<App client={new Client()} />, document.body);

// A link that is pasted into this tab changes only its fragment.
addEventListener("hashchange", () => resumeToken() && location.reload());

// Two tabs would number different batches alike, so the second waits for the first to close.
if ("locks" in navigator) {
  const waiting = (
    <main class="sheet card">
      <p>This study is open in another tab. Go on there, or close it to go on here.</p>
    </main>
  );
  const notice = setTimeout(() => render(waiting, document.body), 1000);
  const hold = (): Promise<never> => {
    clearTimeout(notice);
    start();
    return new Promise(() => {});
  };
  // A browser that forbids storage forbids locks too.
  void navigator.locks.request(LINK_KEY, hold).catch(hold);
} else start();
