import { expect, test } from "vitest";
import type { Goods, View } from "../../protocol/messages";
import { standingOf } from "./botTerms";
import type { Answer } from "./deal";

const deed = (owner: number, mortgaged = false) => ({ owner, mortgaged, level: 0, rent: 0 });

function at({ turns = 5, cash = 300, cards = ["chest"], deeds = {}, sale = 0 } = {}): View {
  const players = [
    { cash: 500, jail_cards: [] },
    { cash, jail_cards: cards },
  ];
  const held = { 1: deed(0, true), 3: deed(0), 6: deed(1), 8: deed(1), ...deeds };
  const waiting = sale ? { for: "buy", space: sale } : null;
  return { turns, players, deeds: held, waiting } as unknown as View;
}

const give: Goods = { deeds: [1, 3] };
const take: Goods = { cash: 100, deeds: [6], jail_cards: ["chest"] };
const words = { key: "bot.terms" };
const promise: Answer = { words, to: 1, give, take, view: at(), promised: true, lastTurn: 6 };

test("terms hold in any order, to the end of their last turn, while the bot can pay", () => {
  const deal = { give: { cash: 0, deeds: [3, 1], jail_cards: [] }, take };
  const later = at({ turns: 6, cash: 103, deeds: { 8: deed(1, true) }, sale: 39 });
  expect(standingOf(promise, deal, later, [8])).toBe("holds");
});

test.each([
  ["the turn is over", at({ turns: 7 })],
  ["any deed changes hands", at({ deeds: { 39: deed(2) } })],
  ["one of their deeds is mortgaged", at({ deeds: { 6: deed(1, true) } })],
  ["one of their deeds is lifted", at({ deeds: { 1: deed(0) } })],
  ["a deed of one of their sets is up for purchase", at({ sale: 9 })],
  ["the bot cannot pay the cash and the fee", at({ cash: 102 })],
  ["the bot has used its card", at({ cards: [] })],
])("terms lapse when %s", (_, view) => {
  expect(standingOf(promise, promise, view)).toBe("lapsed");
});

test("terms lapse when one of their sets is built on", () => {
  expect(standingOf(promise, promise, at(), [6])).toBe("lapsed");
});

test("other cash ends a promise but not a refusal, and other deeds end both", () => {
  const answers = [promise, { ...promise, promised: false }];
  const standings = (deal: Goods) =>
    answers.map((one) => standingOf(one, { give, take: deal }, at()));
  expect(standings({ ...take, cash: 90 })).toEqual(["changed", "holds"]);
  expect(standings({ ...take, deeds: [8] })).toEqual(["changed", "changed"]);
});
