import { expect, test } from "vitest";
import { inflated, rentText, shortRent } from "./rentText";

test("a tile has at most five characters for any rent", () => {
  const rents = [0, 2000, 9999, 10_000, 123_456, 999_499, 999_500, 1_250_000, 20_000_000];
  expect(rents.map((rent) => shortRent(39, rent)).join(" ")).toBe(
    "$0 $2000 $9999 $10k $123k $999k $1M $1.3M $20M",
  );
});

test("a utility shows its exact factor, which the view rounds down", () => {
  expect(rentText(12, inflated(4, 121), 121)).toBe("4.84× roll");
  expect(rentText(12, 10)).toBe("10× roll");
  expect(shortRent(12, inflated(10, 134), 134)).toBe("13.4×");
  expect(shortRent(12, inflated(10, 1_000_000), 1_000_000)).toBe("100k×");
});
