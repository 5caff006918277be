import type { Api } from "../../generated/tetris";
import url from "../../generated/wasm/tetris_bg.wasm?url";
import { Room } from "../../wasm/room";

export const room = await Room.open<Api>("tetris", url);
