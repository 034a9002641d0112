import { type MessageFormatElement, TYPE } from "@formatjs/icu-messageformat-parser";
import type { Catalogue } from "./read.ts";

export const PSEUDO = "en-XA";

/** All in the fonts' Latin set, so that they are as wide as real text. */
const ACCENTED = "áßçðéíñóþúýÁÇÐÉÍÑÓÞÚÝ";
const PLAIN = "abcdeinopuyACDEINOPUY";
const GROWTH = 1.4;

/** English with accents in every word, and 40% longer. It shows what is left out or cut off. */
export function pseudo(source: Catalogue): Catalogue {
  return Object.fromEntries(Object.entries(source).map(([key, parts]) => [key, disguised(parts)]));
}

function disguised(parts: MessageFormatElement[]): MessageFormatElement[] {
  return parts.map((part) => {
    if (part.type === TYPE.literal) return { ...part, value: longer(part.value) };
    if (!("options" in part)) return part;
    const options = Object.entries(part.options).map(([choice, { value }]) => [
      choice,
      { value: disguised(value) },
    ]);
    return { ...part, options: Object.fromEntries(options) };
  });
}

/** Each word grows by its share, and that of the spaces before it. */
function longer(text: string): string {
  let added = 0;
  return text.replace(/[a-z]+/gi, (word, at: number) => {
    const extra = Math.round((at + word.length) * (GROWTH - 1)) - added;
    added += extra;
    const grown = word + word.toLowerCase().repeat(extra).slice(0, extra);
    const accented = [...grown].map((letter) => ACCENTED[PLAIN.indexOf(letter)] ?? letter).join("");
    return accented === grown ? `${grown.slice(0, -1)}ø` : accented;
  });
}
