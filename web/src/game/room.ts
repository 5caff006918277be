import type { Api } from "../generated/play";
import url from "../generated/wasm/play_bg.wasm?url";
import { Room } from "../wasm/room";

export const room = await Room.open<Api>("play", url);
export { Game as RustGame, Replay as RustReplay } from "../generated/wasm/play";
