import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { Game } from "../../game";
import type { GameTask, MarkKind } from "../../generated/study";
import type { Client } from "./client";
import type { Outbox } from "./outbox";
import { Paragraphs } from "./sheets";

interface Props {
  client: Client;
  outbox: Outbox;
  step: number;
  game: GameTask;
  isReloaded: boolean;
}

/** One game of a study, and all that is recorded of it. */
export function Trial({ client, outbox, step, game, isReloaded }: Props) {
  const root = useRef<HTMLElement>(null);
  /** The page's time at the game's 0, once play has started. */
  const origin = useRef<number>();
  const isAway = useRef(false);
  const mark = useCallback(
    (event: Event, kind: MarkKind) => {
      if (origin.current === undefined) return;
      outbox.mark(Math.round(event.timeStamp - origin.current), kind);
    },
    [outbox],
  );

  // Not an effect: those of `Game` come first, and tell at once of a game that had already ended.
  useState(() => {
    outbox.begin(step, game.batches, game.until_ms);
    if (isReloaded && game.batches > 0) outbox.mark(game.until_ms, "reload");
  });
  useEffect(() => {
    const note = (event: Event): void =>
      mark(event, document.fullscreenElement ? "full-screen-on" : "full-screen-off");
    root.current?.querySelector<HTMLElement>("button.primary")?.focus({ preventScroll: true });
    document.addEventListener("fullscreenchange", note);
    return () => document.removeEventListener("fullscreenchange", note);
  }, [mark]);

  const fillScreen = (): void => {
    if (!game.full_screen || !document.fullscreenEnabled || document.fullscreenElement) return;
    // A browser may say no, and the data then shows no change of screen.
    document.documentElement.requestFullscreen().catch(() => {});
  };
  const onFocusIn = (event: Event): void => {
    if (isAway.current) mark(event, "focus");
    isAway.current = false;
  };
  const name = game.practice ? "Practice" : "Game";
  return (
    <main ref={root} class="trial" onFocusIn={onFocusIn}>
      <h1>{game.games > 1 ? `${name} ${game.number} of ${game.games}` : name}</h1>
      <Paragraphs text={game.instructions} />
      <Game
        header={game.header}
        inputs={game.inputs}
        untilMs={game.until_ms}
        aids={game}
        onStart={(time) => {
          origin.current = time;
          fillScreen();
        }}
        onInput={(timed) => {
          outbox.input(timed);
          if (timed.input === "resume") fillScreen();
        }}
        onTouch={() => outbox.touch()}
        onSettle={(ms) => outbox.reach(ms)}
        onLateFrame={(ms, gapMs) => outbox.mark(ms, "late-frame", gapMs)}
        onFocusLoss={(ms) => {
          outbox.mark(ms, "blur");
          isAway.current = true;
        }}
        onEnd={(_, ms) => {
          outbox.reach(ms);
          outbox.close(true);
        }}
      >
        <button class="primary" aria-disabled={client.isBusy} onClick={() => client.proceed()}>
          {client.isBusy ? "Saving…" : "Continue"}
        </button>
      </Game>
    </main>
  );
}
