import type { ComponentChildren } from "preact";
import type { Fault } from "../wasm/fault";
import { Command } from "./Command";
import { Message } from "./Message";
import { useRefused } from "./refusals";

interface Props {
  /** What is wrong with the link as a whole. */
  notice?: Fault;
  inputs: ComponentChildren;
  /** The command lines that do the same. */
  commands: string[];
  /** Whether a phone shows the inputs last. */
  playFirst?: boolean;
  children: ComponentChildren;
}

/** The layout of every page: inputs beside the answer, and the command line under it. */
export function Bench({ notice, inputs, commands, playFirst = false, children }: Props) {
  const isRefused = useRefused() !== undefined;
  const question = (
    <section class="card stack question" aria-label="Question">
      {inputs}
    </section>
  );
  return (
    <>
      <Message fault={notice} />
      <div class="bench" data-play-first={playFirst}>
        {!playFirst && question}
        <section class="card stack result" aria-label="Answer">
          {children}
        </section>
        {playFirst && question}
        <section
          class="commands"
          aria-label="Command line"
          hidden={isRefused || commands.length === 0}
        >
          <h2>The same in a terminal</h2>
          {commands.map((command, index) => (
            <Command key={index} text={command} />
          ))}
        </section>
      </div>
    </>
  );
}

/** Scrolls back to the answer, which on a phone may lie above the control that replaced it. */
export function showAnswer(): void {
  const answer = document.querySelector(".result");
  if (answer && answer.getBoundingClientRect().top < 0) answer.scrollIntoView();
}
