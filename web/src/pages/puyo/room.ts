import type { Api } from "../../generated/puyo";
import url from "../../generated/wasm/puyo_bg.wasm?url";
import { Room } from "../../wasm/room";

export const room = await Room.open<Api>("puyo", url);
