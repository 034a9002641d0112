import { expect, test } from "vitest";
import type { NamedLine } from "../game/log";
import type { Beat, GameEvent, Paid, Threw } from "../protocol/messages";
import { type Story, storyOf } from "./story";

/** Seats from 2 on are bots. */
const story = (told: NamedLine[], beat: Beat | null = null) =>
  storyOf(told, beat, (seat) => seat > 1);
const eventsOf = ({ news }: Story) => news.map((each) => each.lines.map(({ event }) => event));
const lines = (...events: GameEvent[]): NamedLine[] =>
  events.map((event, id) => ({ id, event, text: "", players: [] }));
const threw = (seat: number, purpose: Threw["purpose"] = "move"): GameEvent => ({
  event: "threw",
  seat,
  dice: [seat + 1, 4],
  purpose,
});
const moved: GameEvent = { event: "moved", seat: 0, to: 5, steps: 5 };
const rent: Paid = { event: "paid", payer: 0, payee: 1, amount: 25, why: "rent", space: 5 };
const rejected: GameEvent = { event: "rejected", seat: 1, maker: 0 };

const drew: GameEvent = { event: "card_drawn", seat: 0, deck: "chance", card: "collect_50" };

test("a throw for who starts is not shown as a move", () => {
  expect(story(lines(threw(0, "start")))).toEqual({ news: [] });
});

test("a landing and its payment stay while the next player throws", () => {
  const told = story(lines(threw(0), moved, rent), { text: "", event: threw(1) });
  expect(told.thrown?.seat).toBe(1);
  expect(told.landing).toEqual({ seat: 0, space: 5, jailed: false, past: true });
  expect(told.news).toMatchObject([{ lines: [{ event: rent }], past: true }]);
});

test("other news does not push this throw's payment away", () => {
  const told = story(lines(threw(0), moved, rent, rejected, rejected));
  expect(eventsOf(told)).toEqual([[rent], [rejected], [rejected]]);
});

test("bots' haggling with each other is no news", () => {
  expect(story(lines({ event: "rejected", seat: 2, maker: 3 })).news).toEqual([]);
});

test("a card lies face up for its turn, and is then told among the news", () => {
  const turn = [threw(0), moved, drew];
  expect(story(lines(...turn))).toMatchObject({ card: { event: drew }, news: [] });
  for (const next of [{ event: "turn_began", seat: 1, number: 2 } as const, threw(0, "utility")]) {
    const later = story(lines(...turn, next));
    expect([later.card, eventsOf(later)]).toEqual([undefined, [[drew]]]);
  }
});

test("a card's payments to every player are one piece of news", () => {
  const each = [1, 2, 3].map((payee): GameEvent => ({ ...rent, payee, why: "card" }));
  const told = story(lines(threw(0), moved, drew, ...each));
  expect([told.news[0].kind, eventsOf(told)]).toEqual(["paid_each", [each]]);
});
