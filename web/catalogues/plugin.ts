import { type MessageFormatElement, TYPE } from "@formatjs/icu-messageformat-parser";
import type { Plugin } from "vite";
import { PSEUDO, pseudo } from "./pseudo.ts";
import { languages, readCatalogue, SOURCE } from "./read.ts";

const LIST = "virtual:languages";
const ONE = "virtual:catalogue/";

/** Parses the catalogues at build time, and makes each a file that is fetched by itself. */
export function catalogues(): Plugin {
  return {
    name: "catalogues",
    resolveId: (id) => (id === LIST || id.startsWith(ONE) ? `\0${id}` : null),
    load(id) {
      if (id === `\0${LIST}`) return list();
      return id.startsWith(`\0${ONE}`) ? compiled(id.slice(ONE.length + 1)) : null;
    },
  };
}

function list(): string {
  const entries = [...languages(), PSEUDO].map((language) => {
    const name = language === PSEUDO ? "" : packed(readCatalogue(language)["language.name"]);
    return `"${language}": { name: ${JSON.stringify(name)}, load: () => import("${ONE}${language}") }`;
  });
  return `export default { ${entries.join(", ")} };`;
}

function compiled(language: string): string {
  const source = readCatalogue(SOURCE);
  const messages = language === PSEUDO ? pseudo(source) : { ...source, ...readCatalogue(language) };
  const entries = Object.entries(messages).map(([key, parts]) => [key, packed(parts)]);
  return `export default ${JSON.stringify(Object.fromEntries(entries))};`;
}

/** A message with no arguments is just its text. */
function packed(parts: MessageFormatElement[]): string | MessageFormatElement[] {
  const [first] = parts;
  return parts.length === 1 && first.type === TYPE.literal ? first.value : parts;
}
