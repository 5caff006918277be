// The recording that the replay page shows. It is too long for a link, so the browser stores it.

import { get, set } from "idb-keyval";
import example from "../../../../examples/play/game-v1.jsonl?raw";
import { room } from "../../game/room";

const STORED = "minolab.recording.v1";

interface Shelved {
  name: string;
  recording: string;
}

async function stored(): Promise<Shelved | undefined> {
  const shelved = await get<Shelved>(STORED);
  if (shelved) room.call("replay", { recording: shelved.recording });
  return shelved;
}

export const shelf = {
  name: "game-v1.jsonl",
  recording: example,
  /** Whether a reload would find it. */
  isStored: Promise.resolve(true),
  ...(await stored().catch(() => undefined)),
};

export function shelve(shelved: Shelved): void {
  const store = async (): Promise<boolean> => (await set(STORED, shelved), true);
  Object.assign(shelf, shelved, { isStored: store().catch(() => false) });
}
