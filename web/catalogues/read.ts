import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type MessageFormatElement, parse, TYPE } from "@formatjs/icu-messageformat-parser";

export const FOLDER = join(import.meta.dirname, "../../src/passgo/text/catalogues");
/** The language that the others are translated from. */
export const SOURCE = "en";

export type Catalogue = Record<string, MessageFormatElement[]>;

export function languages(): string[] {
  return readdirSync(FOLDER)
    .flatMap((name) => /^(.+)\.json$/.exec(name)?.[1] ?? [])
    .sort();
}

export function readCatalogue(language: string): Catalogue {
  const file = readFileSync(join(FOLDER, `${language}.json`), "utf8");
  const entries = Object.entries<string>(JSON.parse(file));
  return Object.fromEntries(
    entries.map(([key, message]) => {
      try {
        return [key, parse(message, { ignoreTag: true })];
      } catch (error) {
        throw new Error(`${language}.json, ${key}: ${(error as Error).message}`);
      }
    }),
  );
}

export function argumentsOf(message: MessageFormatElement[]): string[] {
  const names = message.flatMap((part) => {
    if (part.type === TYPE.literal || part.type === TYPE.pound) return [];
    const options = "options" in part ? Object.values(part.options) : [];
    return [part.value, ...options.flatMap(({ value }) => argumentsOf(value))];
  });
  return [...new Set(names)].sort();
}
