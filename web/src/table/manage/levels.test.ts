import { expect, test } from "vitest";
import type { View } from "../../protocol/messages";
import { changesOf, stepDeed, stepSet, tallyOf } from "./levels";

function holding(levels: Record<number, number>): View {
  const deeds = Object.entries(levels).map(([deed, level]) => [
    deed,
    { owner: 0, level: Math.max(0, level), mortgaged: level < 0, rent: 0 },
  ]);
  return { deeds: Object.fromEntries(deeds) } as View;
}

test("a set's plus raises its lowest streets, and its minus lowers its highest", () => {
  const view = holding({ 16: 1, 18: 1, 19: 2 });
  expect(stepSet({}, view, 16, 1)).toEqual({ 16: 2, 18: 2 });
  expect(stepSet({}, view, 16, -1)).toEqual({ 19: 1 });
});

test("the rest of a set follows one street as far as even building needs", () => {
  const view = holding({ 16: 1, 18: 1, 19: 2 });
  expect(stepDeed({}, view, 19, 1, true)).toEqual({ 16: 2, 18: 2, 19: 3 });
  expect(stepDeed({}, view, 19, 1, false)).toEqual({ 16: 1, 18: 1, 19: 3 });
});

test("a house lifts its set's mortgages, and a mortgage sells its set's houses", () => {
  expect(stepDeed({}, holding({ 1: -1, 3: 0 }), 3, 1, true)).toEqual({ 1: 0, 3: 1 });
  expect(stepDeed({}, holding({ 1: 0, 3: 1 }), 1, -1, true)).toEqual({ 1: -1, 3: 0 });
});

test("nothing is built on part of a set, or past a hotel", () => {
  expect(stepDeed({}, holding({ 16: 0, 18: 0 }), 16, 1, true)[16]).toBe(0);
  expect(stepSet({}, holding({ 1: 5, 3: 5 }), 1, 1)).toEqual({ 1: 5, 3: 5 });
});

test("a plan leaves out what is so already, and deeds that have gone", () => {
  expect(changesOf({ 1: 0, 3: 1, 5: -1 }, holding({ 1: 0, 3: 0 }), 0)).toEqual({ 3: 1 });
});

test("the tally counts buildings and mortgages", () => {
  const view = holding({ 1: 2, 5: 0, 12: -1, 16: 0 });
  expect(tallyOf({ 1: 0, 5: -1, 12: 0, 16: 3 }, view)).toEqual({
    built: 3,
    sold: 2,
    mortgaged: 1,
    lifted: 1,
  });
});
