import { expect, test } from "vitest";
import { regionalEdition } from "./region";

test.each([
  ["en-GB en", "uk"],
  ["en en-NZ", "uk"],
  ["en-US de-DE", "us"],
  ["en-CA", "us"],
  ["en-DE", "de"],
  ["de-AT", "de"],
  ["de", "de"],
  ["de-CH", "de"],
  ["fr-CH", "fr"],
  ["en-CH", "de"],
  ["nl-BE", "fr"],
  ["fr-CA", "fr"],
  ["es-419", "es"],
  ["ca", "es"],
  ["pl-PL en-GB", "uk"],
  ["ja-JP", "us"],
  ["en-US@posix fr", "fr"],
  ["", "us"],
])("a browser set to %s is offered %s", (tags, edition) => {
  expect(regionalEdition(tags.split(" "))).toBe(edition);
});
