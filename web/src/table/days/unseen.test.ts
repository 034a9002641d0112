import { expect, test } from "vitest";
import type { Line } from "../../game/log";
import { unseen } from "./unseen";

const lines = ["turn_began", null, "traded", "paid", null, "threw"].map(
  (event, id) => ({ id, text: "", event: event && { event } }) as Line,
);

test("the news begins after the last event that was seen, and notices are not counted", () => {
  const shown = [0, 1, 2, 3].map((seen) => unseen(lines, seen).map(({ id }) => id));
  expect(shown).toEqual([[0, 1, 2, 3, 4, 5], [3, 4, 5], [4, 5], []]);
});
