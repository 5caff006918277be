import { useState } from "preact/hooks";
import { type Fault, faultOf } from "../wasm/fault";
import { Cancelled, type Drawing } from "../wasm/room";
import { Icon } from "./Icon";
import { Message } from "./Message";

export function save(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

interface Props {
  drawing: Drawing;
  /** The file's name, less its ending. */
  name: string;
  label?: string;
  isStill?: boolean;
}

/** Buttons that write a picture as the command line's `--render` does. */
export function Downloads({ drawing, name, label = "Download", isStill = false }: Props) {
  const [work, setWork] = useState<AbortController>();
  const [fault, setFault] = useState<Fault>();
  const download = async (ending: string): Promise<void> => {
    const started = new AbortController();
    setWork(started);
    setFault(undefined);
    try {
      save(`${name}.${ending}`, await drawing.file(ending, { abandon: started.signal }));
    } catch (thrown) {
      if (!(thrown instanceof Cancelled)) setFault(faultOf(thrown));
    }
    setWork(undefined);
  };
  return (
    <div class="downloads" role="group" aria-label={label}>
      <span>
        <Icon name="download" /> {work ? "Drawing…" : label}
      </span>
      {["svg", "png", ...(isStill ? [] : ["gif"])].map((ending) => (
        <button
          key={ending}
          aria-disabled={work !== undefined}
          onClick={() => work ?? void download(ending)}
        >
          {ending.toUpperCase()}
        </button>
      ))}
      {work && <button onClick={() => work.abort()}>Cancel</button>}
      <Message fault={fault} />
    </div>
  );
}
