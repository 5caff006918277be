import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { defineConfig } from "vite";

/** Puts NAME.gz beside each file. The binary embeds those, and many hosts serve them. */
const gzip = {
  name: "gzip",
  writeBundle({ dir }, bundle) {
    for (const path of Object.keys(bundle).map((name) => join(dir, name))) {
      writeFileSync(`${path}.gz`, gzipSync(readFileSync(path), { level: 9 }));
    }
  },
};

export default defineConfig({
  base: "./",
  plugins: [gzip],
  worker: { format: "es" },
  server: { fs: { allow: [".", "../examples"] } },
  build: {
    outDir: "../crates/pages/site",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    modulePreload: { polyfill: false },
    // Each HTML file in this folder is a page.
    rolldownOptions: {
      checks: { bundlerTimings: false },
      input: readdirSync(import.meta.dirname).filter((f) => f.endsWith(".html")),
    },
  },
});
