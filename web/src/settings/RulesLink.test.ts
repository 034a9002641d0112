import { expect, test } from "vitest";
import { PRESETS } from "../protocol/facts";
import { queryOf, rulesIn } from "./RulesLink";

test("a rule of the preset that is turned off, and so not sent, still reaches the link", () => {
  const { dealt_deeds, ...sent } = PRESETS.quick;
  expect(queryOf(sent)).toBe("preset=quick&dealt_deeds=0");
  expect(rulesIn(queryOf(sent))).toEqual({ ...PRESETS.quick, dealt_deeds: 0 });
});
