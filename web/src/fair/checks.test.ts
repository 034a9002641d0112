import { expect, test } from "vitest";
import { DECKS, DEEDS } from "../protocol/facts";
import { findingsOf, type Revealed } from "./checks";
import type { Witnessed } from "./diceEvidence";
import { fingerprintOf, seedFrom, shuffled, throwOf } from "./method";

test("the method gives the published values", () => {
  expect(fingerprintOf("pass go")).toMatch(/^de04c6377a03a333.*843527711$/);
  expect(seedFrom("pass go", ["abc", "", "xyz"])).toMatch(/^ef4d35704c35c58d.*49a4ce91ed$/);
  expect([0, 1, 2, 31, 32].map((n) => throwOf("pass go", n).join(""))).toEqual([
    "61",
    "64",
    "13",
    "45",
    "26",
  ]);
  expect(shuffled("pass go", "chance", DECKS.chance).slice(0, 3)).toEqual([
    "next_utility",
    "back_3",
    "advance_0",
  ]);
  expect(shuffled("pass go", "deal", DEEDS).slice(0, 3)).toEqual([14, 32, 18]);
});

function recordOf(secret: string, texts: string[]): Revealed {
  const seed = seedFrom(secret, texts);
  return {
    players: [{}, { bot: {} }],
    seed,
    fairness: { secret, texts, fingerprint: fingerprintOf(secret) },
    dice: [0, 1, 2].map((number) => throwOf(seed, number)),
    chance: shuffled(seed, "chance", DECKS.chance),
    chest: shuffled(seed, "chest", DECKS.chest),
  };
}

const honest = recordOf("secret", ["mine", ""]);
const round = honest.chance?.filter((card) => card !== "jail_card") ?? [];
const seen: Witnessed = {
  code: "BCDFGH",
  fingerprint: fingerprintOf("secret"),
  text: "mine",
  taken: true,
  seat: 0,
  throws: { 2: throwOf(honest.seed ?? "", 2) },
  cards: { chance: [...(honest.chance ?? []), ...round.slice(0, 2)], chest: [] },
  step: 90,
};
const failure = (record: Revealed, eyes: Witnessed = seen) =>
  findingsOf(record, eyes).find(({ verdict }) => verdict === "fails")?.text;

test("an honest game holds in every part", () => {
  expect(findingsOf(honest, seen).map(({ verdict }) => verdict)).toEqual(Array(5).fill("holds"));
});

test("a record that agrees with itself is still held to what this browser saw", () => {
  expect(failure(recordOf("another", ["mine", ""]))).toMatch("does not match the fingerprint");
  expect(failure(recordOf("secret", ["theirs", ""]))).toMatch("text was left out");
  expect(failure(recordOf("secret", ["mine", "picked"]))).toMatch("its own bots");
  expect(failure({ ...honest, fairness: undefined })).toMatch("not revealed");
  expect(failure(honest, { ...seen, throws: { 40: [7, 7] } })).toMatch("Throw 41");
  expect(failure(honest, { ...seen, cards: { chance: round.slice(1), chest: [] } })).toMatch(
    "Chance cards",
  );
});

test("a browser that never saw the lobby does not claim to have", () => {
  expect(findingsOf(honest)[0].verdict).toBe("unknown");
});

test("a deal is held to the seed, and to the hands that this browser saw", () => {
  const deal = shuffled(honest.seed ?? "", "deal", DEEDS);
  const quick: Revealed = { ...honest, settings: { preset: "quick" }, deal };
  const hands = [0, 1].map((seat) => [0, 2, 4].map((at) => deal[at + seat]));
  expect(findingsOf(quick, { ...seen, hands }).map(({ verdict }) => verdict)).toEqual(
    Array(6).fill("holds"),
  );
  expect(failure({ ...quick, deal: [...deal].reverse() })).toMatch("Deed 1 of the deal");
  expect(failure(quick, { ...seen, hands: [hands[1], hands[0]] })).toMatch("saw dealt");
  expect(failure(quick, { ...seen, hands: [hands[0], hands[1].slice(0, 2)] })).toMatch("saw dealt");
  expect(failure(honest, { ...seen, hands })).toMatch("saw dealt");
  expect(findingsOf({ ...quick, position: {} })).toHaveLength(5);
});

test("a game that was played on from another is not called false, unless it has a fingerprint", () => {
  const { dice, chance } = recordOf("the earlier game", ["mine", ""]);
  const playedOn = { ...honest, dice, chance };
  expect(findingsOf({ ...playedOn, fairness: undefined }).map(({ verdict }) => verdict)).toEqual([
    "unknown",
  ]);
  expect(findingsOf(playedOn).map(({ verdict }) => verdict)).toContain("fails");
});
