import type { Api } from "../../generated/tetravex";
import url from "../../generated/wasm/tetravex_bg.wasm?url";
import { Room } from "../../wasm/room";

export const room = await Room.open<Api>("tetravex", url);
