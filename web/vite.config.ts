import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { gzipAsync } from "@gfx/zopfli";
import subsetFont from "subset-font";
import type { Plugin } from "vite";
import { defineConfig } from "vitest/config";
import { catalogues } from "./catalogues/plugin.ts";
import { OLDEST_BROWSERS } from "./compat/browsers.ts";

const PARSER = "@formatjs/icu-messageformat-parser";
const outDir = join(import.meta.dirname, "../src/passgo/server/static");

/** Browsers ask for Brotli only over HTTPS, so a home network needs a small gzip copy too. */
function precompress(): Plugin {
  return {
    name: "precompress",
    apply: "build",
    async writeBundle() {
      for (const name of readdirSync(join(outDir, "assets"))) {
        if (!/\.(js|css|svg)$/.test(name)) continue;
        const path = join(outDir, "assets", name);
        const content = readFileSync(path);
        writeFileSync(`${path}.gz`, await gzipAsync(content, { numiterations: 1 }));
        writeFileSync(`${path}.br`, brotliCompressSync(content));
      }
    },
  };
}

/** Lilita One is left as it is, since its licence reserves the name. */
const TRIMMED_FONTS = /(figtree|barlow).*\.woff2$/;

/** Signs that the site's own text never has. In a name or a chat line, a system font draws them. */
const RARE_SIGNS = /[¢¤¦§¨©¬®¯±²³´µ¶¸¹¼½¾÷ˆ˚˜ˇ˘˙˛˝™†‡‰⁄∕↑↓]/gu;
/** Tiles have only names and amounts. */
const NOT_ON_TILES = /[\\^_`{|}~@#<>*=[\]]/g;

/** Drops the hinting, rare signs, and the features that no style asks for. Every letter stays. */
function trimFonts(): Plugin {
  // Without the tables that place them, combining accents would land on the next letter. Left
  // out, they come from a system font that has the whole letter.
  const letters = Array.from({ length: 0x2300 }, (_, code) => String.fromCodePoint(code))
    .join("")
    .replace(/\p{M}/gu, "")
    .replace(RARE_SIGNS, "");
  const options = {
    targetFormat: "woff2" as const,
    noHinting: true,
    keepFeatures: ["kern", "tnum"],
  };
  return {
    name: "trim-fonts",
    async generateBundle(_, bundle) {
      for (const file of Object.values(bundle)) {
        if (file.type !== "asset" || !TRIMMED_FONTS.test(file.fileName)) continue;
        const kept = file.fileName.includes("barlow") ? letters.replace(NOT_ON_TILES, "") : letters;
        file.source = await subsetFont(Buffer.from(file.source), kept, options);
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
  "hucre",
  "jschardet",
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
  // The server puts the site's own path in the page.
  base: "./",
  resolve: {
    // Messages are parsed at build time, so the formatter needs no parser.
    alias: process.env.VITEST ? {} : { [PARSER]: `${PARSER}/no-parser.js` },
  },
  test: { setupFiles: ["catalogues/test-setup.ts"] },
  plugins: [catalogues(), trimFonts(), precompress(), licences()],
  build: {
    outDir,
    emptyOutDir: true,
    target: Object.entries(OLDEST_BROWSERS).map(([browser, version]) => browser + version),
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    // The detector of encodings is this large, and is fetched only when a text file is opened.
    chunkSizeWarningLimit: 1300,
    modulePreload: { polyfill: false },
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
});
