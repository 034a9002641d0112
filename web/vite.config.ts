import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import type { Plugin } from "vite";
import { defineConfig } from "vitest/config";
import { catalogues } from "./catalogues/plugin.ts";
import { OLDEST_BROWSERS } from "./compat/browsers.ts";

const PARSER = "@formatjs/icu-messageformat-parser";
const outDir = join(import.meta.dirname, "../src/passgo/server/static");

/** Browsers ask for Brotli only over HTTPS, so a home network needs the gzip copy too. */
function precompress(): Plugin {
  return {
    name: "precompress",
    apply: "build",
    writeBundle() {
      for (const name of readdirSync(join(outDir, "assets"))) {
        if (!/\.(js|css|svg)$/.test(name)) continue;
        const path = join(outDir, "assets", name);
        const content = readFileSync(path);
        writeFileSync(`${path}.gz`, gzipSync(content, { level: 9 }));
        writeFileSync(`${path}.br`, brotliCompressSync(content));
      }
    },
  };
}

const BUNDLED = [
  "preact",
  "@preact/signals",
  "@noble/hashes",
  "intl-messageformat",
  "papaparse",
  "fflate",
  "uqr",
  "@rgrove/parse-xml",
  "@phosphor-icons/core",
  "@fontsource-variable/figtree",
  "@fontsource/lilita-one",
  "@fontsource/barlow-semi-condensed",
];

/** The bundled code, icons and fonts may be passed on only with their licences. */
function licences(): Plugin {
  return {
    name: "licences",
    generateBundle() {
      const source = BUNDLED.map((name) => {
        const folder = join(import.meta.dirname, "node_modules", name);
        const file = readdirSync(folder).find((each) => each.startsWith("LICENSE")) ?? "LICENSE";
        return `${name}\n\n${readFileSync(join(folder, file))}`;
      }).join("\n\n");
      this.emitFile({ type: "asset", fileName: "licences.txt", source });
    },
  };
}

export default defineConfig({
  resolve: {
    // Messages are parsed at build time, so the formatter needs no parser.
    alias: process.env.VITEST ? {} : { [PARSER]: `${PARSER}/no-parser.js` },
  },
  test: { setupFiles: ["catalogues/test-setup.ts"] },
  plugins: [catalogues(), precompress(), licences()],
  build: {
    outDir,
    emptyOutDir: true,
    target: Object.entries(OLDEST_BROWSERS).map(([browser, version]) => browser + version),
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
});
