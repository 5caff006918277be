import type { Api } from "../../generated/theory";
import url from "../../generated/wasm/theory_bg.wasm?url";
import { Room } from "../../wasm/room";

export const room = await Room.open<Api>("theory", url);
export { Reel } from "../../generated/wasm/theory";
