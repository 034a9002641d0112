import { type MessageFormatElement, TYPE } from "@formatjs/icu-messageformat-parser";
import type { Plugin } from "vite";
import { type Packed, pack } from "../src/text/packed.ts";
import { PSEUDO, pseudo } from "./pseudo.ts";
import { languages, readCatalogue, SOURCE } from "./read.ts";

const LIST = "virtual:languages";
const ONE = "virtual:catalogue/";
/** Only lazily loaded screens use these, so they are a file of their own. */
const EXTRA =
  /^(analysis|board|choice|coach|days|entry|fair|file|guide|help|hosting|invite|learn|level_help|line|lobby|me|move|personality|personality_help|push|puzzle|replay|retry|review|rule_group|space_help|speed|start|story|tip|tournament|town|tv|verify)\./;
/** The words from which the server makes up names. */
const SERVERS_OWN = /^names\./;
/** Areas that are extra too, each with the few of its messages that the first screens use. */
const MOSTLY_EXTRA: Record<string, string[]> = {
  chat: ["title"],
  manage: ["after_this", "between_rolls", "build", "mortgage", "none", "own_turn"],
  menu: ["pause", "title"],
  people: ["give_seat", "remove", "title"],
  picker: ["regional", "unnamed"],
  setting: ["board"],
};

function isExtra(key: string): boolean {
  const [area, ...name] = key.split(".");
  return EXTRA.test(key) || MOSTLY_EXTRA[area]?.includes(name.join(".")) === false;
}

/** Parses the catalogues at build time, and makes each two files that are fetched on demand. */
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
    const parts = ["main", "extra"].map(
      (part) => `${part}: () => import("${ONE}${language}_${part}")`,
    );
    return `"${language}": { name: ${JSON.stringify(name)}, ${parts.join(", ")} }`;
  });
  return `export default { ${entries.join(", ")} };`;
}

function compiled(file: string): string {
  const [language, part] = file.split("_");
  const source = readCatalogue(SOURCE);
  const messages = language === PSEUDO ? pseudo(source) : { ...source, ...readCatalogue(language) };
  const entries = Object.entries(messages)
    .filter(([key]) => !SERVERS_OWN.test(key))
    .filter(([key]) => isExtra(key) === (part === "extra"))
    .map(([key, parts]) => [key, packed(parts)]);
  return `export default ${JSON.stringify(Object.fromEntries(entries))};`;
}

/** A message with no arguments is just its text. */
function packed(parts: MessageFormatElement[]): string | Packed {
  const [first] = parts;
  return parts.length === 1 && first.type === TYPE.literal ? first.value : pack(parts);
}
