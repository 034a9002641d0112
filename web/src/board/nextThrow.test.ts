import { expect, test } from "vitest";
import type { View } from "../protocol/messages";
import { roadOf, rollerOf } from "./nextThrow";

function ways({ jail = null as number | null, doubles = 0 }): number[] {
  const view = {
    players: [{ at: 10, jail }],
    waiting: { for: "roll", seats: [0], doubles },
  } as View;
  return roadOf(view, 0).map(({ chance }) => Math.round(chance * 36));
}

test("the road has the odds of two dice", () => {
  expect(ways({})).toEqual([0, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]);
});

test("a prisoner moves only on doubles, until the last try", () => {
  expect(ways({ jail: 0 })).toEqual([0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1]);
  expect(ways({ jail: 2 })).toEqual(ways({}));
});

test("third doubles lead to no space", () => {
  expect(ways({ doubles: 2 })).toEqual([0, 0, 2, 2, 4, 4, 6, 4, 4, 2, 2, 0]);
});

test("the road goes on past GO", () => {
  const view = { players: [{ at: 38, jail: null }], waiting: null } as View;
  expect(roadOf(view, 0).map(({ space }) => space)).toEqual([39, ...Array(11).keys()]);
});

test("at the end of a turn, it is the road of the next player still in", () => {
  const players = [{ out: true }, { out: false }, { out: false }];
  expect(rollerOf({ players, turn: 2, waiting: { for: "manage" } } as View)).toBe(1);
});
