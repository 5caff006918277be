// Writes src/generated/ROOM.ts from the JSON Schemas of the Rust types, and commands.ts from the
// definitions of the jobs.

import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";
import { definitions, initSync, schemas } from "../src/generated/wasm/schemas.js";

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

const { commands, schemas: jobs } = JSON.parse(definitions());

/** An option that only overrides a key of a puzzle has that key's default. */
function optionOf({ name, key, flag, is_positional, default: own }, request) {
  const inner = request.$defs?.Puzzle?.properties?.[key]?.default;
  return [name, { flag: is_positional ? null : flag, usual: own ?? inner ?? null }];
}

const listed = {};
for (const { name, job, params, time_limit, is_search } of commands) {
  const options = params.filter((param) => param.in_shell);
  listed[name] = {
    ...Object.fromEntries(options.map((param) => optionOf(param, jobs[job].request))),
    ...(is_search && { time_limit: { flag: "time-limit", usual: time_limit } }),
    ...listed[name],
  };
}
writeFileSync(
  new URL("commands.ts", generated),
  `// Made by \`cargo xtask web\`.\nexport const COMMANDS = ${JSON.stringify(listed)} as const;\n`,
);
