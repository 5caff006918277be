// Writes src/generated/ROOM.ts from the JSON Schemas of the Rust types.

import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";
import { initSync, schemas } from "../src/generated/wasm/schemas.js";

const generated = new URL("../src/generated/", import.meta.url);
initSync({ module: readFileSync(new URL("wasm/schemas_bg.wasm", generated)) });

/** A described reference would become a numbered copy of its type. */
const bareReference = (_, value) => {
  const [only, ...others] = value?.allOf ?? [];
  return only?.$ref && others.length === 0 ? only : value;
};

// The study's server does not build for WebAssembly, so a test keeps its schema in a file.
const study = readFileSync(new URL("../../crates/study/api.schema.json", import.meta.url), "utf8");
const all = { ...JSON.parse(schemas(), bareReference), study: JSON.parse(study, bareReference) };

for (const [room, schema] of Object.entries(all)) {
  const options = { additionalProperties: false, bannerComment: "// Made by `cargo xtask web`." };
  writeFileSync(new URL(`${room}.ts`, generated), await compile(schema, "Api", options));
}
