import { type MessageFormatElement, TYPE } from "@formatjs/icu-messageformat-parser";
import { describe, expect, test } from "vitest";
import { pseudo } from "./pseudo.ts";
import { argumentsOf, type Catalogue, languages, readCatalogue, SOURCE } from "./read.ts";

const source = readCatalogue(SOURCE);

/** The branches that the code can ask for by name. A plural's are the language's own affair. */
function choicesOf(message: MessageFormatElement[]): string[] {
  const choices = message.flatMap((part) => {
    if (!("options" in part)) return [];
    return Object.entries(part.options).flatMap(([choice, { value }]) => [
      ...(part.type === TYPE.select || choice.startsWith("=") ? [`${part.value}:${choice}`] : []),
      ...choicesOf(value),
    ]);
  });
  return [...new Set(choices)].sort();
}

function lengthOf(catalogue: Catalogue): number {
  const literals = Object.values(catalogue)
    .flat()
    .filter((part) => part.type === TYPE.literal);
  return literals.map(({ value }) => value).join("").length;
}

describe.each(languages())("%s", (language) => {
  const catalogue = readCatalogue(language);

  test("has every key, and no other", () => {
    expect(Object.keys(catalogue).sort()).toEqual(Object.keys(source).sort());
  });

  test("has every argument and branch of each message", () => {
    const shared = Object.keys(source).filter((key) => key in catalogue);
    const shapes = (of: Catalogue) =>
      shared.map((key) => {
        const needed = choicesOf(of[key]).filter((each) => choicesOf(source[key]).includes(each));
        return `${key}: ${argumentsOf(of[key])} ${needed}`;
      });
    expect(shapes(catalogue)).toEqual(shapes(source));
  });
});

test("the pseudo-language is 40% longer", () => {
  expect(lengthOf(pseudo(source)) / lengthOf(source)).toBeCloseTo(1.4, 1);
});
