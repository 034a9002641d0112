import { expect, test } from "vitest";
import type { NamedLine } from "../game/log";
import type { GameEvent } from "../protocol/messages";
import { storyOf } from "./story";

const lines = (...events: GameEvent[]): NamedLine[] =>
  events.map((event, id) => ({ id, event, text: "", players: [] }));
const threw = (seat: number, purpose: "start" | "move" = "move"): GameEvent => ({
  event: "threw",
  seat,
  dice: [seat + 1, 4],
  purpose,
});
const moved: GameEvent = { event: "moved", seat: 0, to: 5, steps: 5 };
const rent: GameEvent = { event: "paid", payer: 0, payee: 1, amount: 25, why: "rent", space: 5 };
const rejected: GameEvent = { event: "rejected", seat: 1, maker: 0 };

test("a throw for who starts is not shown as a move", () => {
  expect(storyOf(lines(threw(0, "start")), null)).toEqual({ news: [] });
});

test("a landing and its payment stay while the next player throws", () => {
  const story = storyOf(lines(threw(0), moved, rent), { text: "", event: threw(1) });
  expect(story.thrown?.seat).toBe(1);
  expect(story.landing).toEqual({ seat: 0, space: 5, jailed: false, past: true });
  expect(story.news).toMatchObject([{ event: rent, past: true }]);
});

test("other news does not push this throw's payment away", () => {
  const { news } = storyOf(lines(threw(0), moved, rent, rejected, rejected), null);
  expect(news.map(({ event }) => event)).toEqual([rent, rejected, rejected]);
});

test("a card lies face up for its turn, and is then told among the news", () => {
  const drew: GameEvent = { event: "card_drawn", seat: 0, deck: "chance", card: "collect_50" };
  const turn = [threw(0), moved, drew];
  expect(storyOf(lines(...turn), null)).toMatchObject({ card: { event: drew }, news: [] });
  const later = storyOf(lines(...turn, { event: "turn_began", seat: 1, number: 2 }), null);
  expect(later).toMatchObject({ card: undefined, news: [{ event: drew }] });
});
