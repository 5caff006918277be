import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { defineConfig } from "vite";

/** Puts NAME.gz and NAME.br beside each file. The binary embeds those, and many hosts serve them. */
const compress = {
  name: "compress",
  writeBundle({ dir }, bundle) {
    const params = { [constants.BROTLI_PARAM_QUALITY]: 9 };
    for (const path of Object.keys(bundle).map((name) => join(dir, name))) {
      const plain = readFileSync(path);
      writeFileSync(`${path}.gz`, gzipSync(plain, { level: 9 }));
      writeFileSync(`${path}.br`, brotliCompressSync(plain, { params }));
    }
  },
};

export default defineConfig({
  base: "./",
  plugins: [compress],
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
