import { useEffect, useMemo, useState } from "preact/hooks";
import { command } from "../../app/command";
import { Replay } from "../../game";
import { clockText } from "../../game/paint";
import { room } from "../../game/room";
import { Bench, showAnswer } from "../../ui/Bench";
import { Downloads, save } from "../../ui/Downloads";
import { FileButton } from "../../ui/fields";
import { Message, sentence, Warning } from "../../ui/Message";
import { useFileDrop } from "../../ui/useFileDrop";
import { figure } from "../../ui/words";
import { type Fault, faultOf } from "../../wasm/fault";
import { shelf, shelve } from "./shelf";

const MOST_BYTES = 64 << 20;

export default function Watch() {
  const [{ fault }, setOpened] = useState<{ fault?: Fault }>({});
  const { name, recording, isStored } = shelf;
  const [isPassing, setPassing] = useState(false);
  useEffect(() => void isStored.then((is) => setPassing(!is)), [isStored]);
  const { header, score, played_ms, ending } = useMemo(
    () => room.call("replay", { recording }).report,
    [recording],
  );
  const read = async (file: File): Promise<void> => {
    if (file.size > MOST_BYTES) throw new Error("a recording may have at most 64 MiB");
    const recording = await file.text();
    room.call("replay", { recording });
    shelve({ name: file.name, recording });
    showAnswer();
  };
  const onFile = (file: File): void =>
    void read(file).then(
      () => setOpened({}),
      (thrown) => setOpened({ fault: faultOf(thrown) }),
    );
  useFileDrop(onFile);

  const facts = {
    File: name,
    Player: header.player || "Unnamed",
    Dealer: header.settings.dealer,
    Seed: header.seed,
    Score: figure(score.points),
    Lines: figure(score.lines),
    Pieces: figure(score.pieces),
    Time: clockText(played_ms),
    Ending: sentence(ending?.replace("-", " ") ?? "unfinished"),
  };
  const inputs = (
    <>
      <div class="row">
        <FileButton label="Open a recording" onFile={onFile} />
        <span class="note">or drop one here</span>
      </div>
      <Message fault={fault} />
      <table>
        <tbody>
          {Object.entries(facts).map(([label, fact]) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              <td class="comment">{fact}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
  return (
    <Bench inputs={inputs} commands={[command("replay", { recording: name })]} playFirst>
      {isPassing && (
        <Warning text="this browser would not store the recording, so a reload loses it" />
      )}
      <Replay recording={recording} />
      <div class="row apart">
        <Downloads drawing={room.drawing("replay", { recording })} name="game" />
        <button onClick={() => save(name, recording)}>Download the recording</button>
      </div>
    </Bench>
  );
}
