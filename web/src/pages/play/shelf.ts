import example from "../../../../examples/play/game-v1.jsonl?raw";

/** The recording that the replay page shows. It is too long for a link, so it lasts for one visit. */
export const shelf = { name: "game-v1.jsonl", recording: example };
