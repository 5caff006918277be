import type * as play from "../generated/wasm/play";

/** What every room's module exports. */
export type Glue = Pick<typeof play, "default" | "call" | "Picture">;
export type Picture = play.Picture;

const loaders = import.meta.glob<Glue>(["../generated/wasm/*.js", "!**/schemas.js"]);

/** Loads a room's JavaScript side, and starts its compiled module. */
export async function start(room: string, module: Promise<WebAssembly.Module>): Promise<Glue> {
  const load = loaders[`../generated/wasm/${room}.js`];
  if (!load) throw new Error(`there is no room ${room}`);
  const glue = await load();
  await glue.default({ module_or_path: await module });
  return glue;
}
