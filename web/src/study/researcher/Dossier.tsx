import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Replay } from "../../game";
import type { Answer, Dossier, PlayedGame } from "../../generated/study";
import { save } from "../../ui/Downloads";
import { studyLink, useText } from "./data";
import { Problem } from "./Problem";

/** One participant's answers, and a replay of any of their games. */
export function DossierDialog({ id, onClose }: { id: number; onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const { text, problem } = useText(`participants/${id}`);
  return (
    <dialog ref={dialog} class="card dossier" aria-labelledby="dossier" onClose={onClose}>
      <div class="heading">
        <h2 id="dossier">Participant {id}</h2>
        <button onClick={() => dialog.current?.close()}>Close</button>
      </div>
      <Problem text={problem} />
      {text && <Contents id={id} dossier={JSON.parse(text) as Dossier} />}
    </dialog>
  );
}

function Contents({ id, dossier }: { id: number; dossier: Dossier }) {
  const { games, answers, token } = dossier;
  const [step, setStep] = useState((games.find((game) => !game.practice) ?? games[0])?.step);
  const chosen = games.find((game) => game.step === step);
  return (
    <div class="dossier-body">
      <div class="stack">
        <ul class="games">
          {games.map((game) => (
            <li key={game.step}>
              <button aria-pressed={game === chosen} onClick={() => setStep(game.step)}>
                {game.condition}
                <span class="note">{summary(game)}</span>
              </button>
            </li>
          ))}
        </ul>
        <Answers answers={answers} />
        <label class="note resume">
          Their link, to go on in another browser
          <input readOnly value={studyLink(`#resume=${token}`)} />
        </label>
      </div>
      {chosen ? (
        <Recording key={chosen.step} id={id} game={chosen} />
      ) : (
        <p class="note">No game has begun.</p>
      )}
    </div>
  );
}

function summary({ outcome }: PlayedGame): string {
  if (!outcome) return "unfinished";
  const { lines } = outcome.score;
  return `${lines} ${lines === 1 ? "line" : "lines"} in ${Math.floor(outcome.played_ms / 1000)} s`;
}

function Recording({ id, game }: { id: number; game: PlayedGame }) {
  const { text, problem } = useText(`participants/${id}/steps/${game.step}`);
  return (
    <div class="stack">
      <Problem text={problem} />
      {text && <Replay recording={text} />}
      <div class="heading">
        <Answers answers={game.answers} />
        {text && (
          <button onClick={() => save(`participant-${id}-step-${game.step}.jsonl`, text)}>
            Download the recording
          </button>
        )}
      </div>
    </div>
  );
}

function Answers({ answers }: { answers: Answer[] }) {
  return (
    <dl class="answers">
      {answers.map(({ id, question, answer }) => (
        <div key={id}>
          <dt>{question}</dt>
          <dd>{typeof answer === "string" ? answer : JSON.stringify(answer)}</dd>
        </div>
      ))}
    </dl>
  );
}
