import { expect, test } from "vitest";
import type { Option, View } from "../../protocol/messages";
import { tipsAt } from "./tipsAt";

const ROLL = { for: "roll", seats: [0] };
const OFFER: Option = { do: "offer" };

function tips(owners: Record<number, number>, waiting: object, options: Option[], built = [0]) {
  const deeds = Object.entries(owners).map(([deed, owner]) => [deed, { owner, level: 0 }]);
  const view = { waiting, deeds: Object.fromEntries(deeds) } as View;
  return tipsAt(view, 0, options, built).map(({ kind, space }) => `${kind} ${space}`);
}

test("a rival's last street is pointed out only while an offer for it can be made", () => {
  const owners = { 16: 0, 18: 0, 19: 1 };
  expect(tips(owners, ROLL, [OFFER])).toEqual(["trade 19"]);
  expect(tips(owners, ROLL, [{ ...OFFER, refusal: "No more offers." }])).toEqual([]);
  expect(tips(owners, ROLL, [OFFER], [19])).toEqual([]);
  expect(tips(owners, { for: "debt", seats: [0] }, [OFFER])).toEqual([]);
});

test("an unsold street, two missing streets and a utility are no set within reach", () => {
  expect(tips({ 16: 0, 18: 0, 21: 0, 23: 1, 12: 0, 28: 1 }, ROLL, [OFFER])).toEqual([]);
});

test("houses are pointed out only where the server allows one", () => {
  const build: Option = { do: "build", space: 3, rent: 20 };
  expect(tips({ 1: 0, 3: 0 }, ROLL, [build])).toEqual(["build 3"]);
  expect(tips({ 1: 0, 3: 0 }, ROLL, [{ ...build, refusal: "No houses left." }])).toEqual([]);
});
