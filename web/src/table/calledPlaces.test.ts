import { expect, test } from "vitest";
import { calledPlaces } from "./calledPlaces";

test("equal assets share a place, and giving up forfeits one", () => {
  const seats = [900, 500, 500, 400, 0].map((assets, at) => ({
    assets,
    out: at === 4,
    resigning: at === 0,
  }));
  const rows = calledPlaces([0, 1, 2, 3, 4], seats);
  expect(rows.map(([at]) => at)).toEqual([1, 2, 3, 0, 4]);
  expect(rows.map(([, place]) => place)).toEqual([1, 1, 3, 4, 5]);
});
