import type { Api } from "../../generated/draw";
import url from "../../generated/wasm/draw_bg.wasm?url";
import { Room } from "../../wasm/room";

export const room = await Room.open<Api>("draw", url);
