// Writes each message's key and arguments as a type, so that the compiler checks every use.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { argumentsOf, readCatalogue, SOURCE } from "./read.ts";

const lines = Object.entries(readCatalogue(SOURCE)).map(([key, message]) => {
  const names = argumentsOf(message).map((name) => `"${name}"`);
  return `  "${key}": ${names.join(" | ") || "never"};\n`;
});
writeFileSync(
  join(import.meta.dirname, "../src/text/keys.d.ts"),
  `export interface Arguments {\n${lines.join("")}}\n`,
);
