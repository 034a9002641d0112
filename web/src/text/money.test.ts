import { expect, test } from "vitest";
import { prefer } from "../lib/prefs";
import { money, readAmount } from "./money";

test.each([
  "1200",
  "1,200",
  "$1200",
  " 1200 ",
  "£ 1,200",
  "1.200 €",
  "M1200",
  "1200.00",
  "１２００",
])("%s is 1,200", (typed) => expect(readAmount(typed)).toBe(1200));

test.each(["", "lots", "-5", "12.5", "1,20", "1e3", "0x10", "12345678901"])(
  "%s is no amount",
  (typed) => expect(readAmount(typed)).toBeNull(),
);

test("amounts take the chosen sign", () => {
  prefer({ sign: "£" });
  expect(money(-1200)).toBe("−£1,200");
});
