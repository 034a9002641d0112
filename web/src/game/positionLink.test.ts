import { expect, test } from "vitest";
import { PRESETS } from "../protocol/facts";
import type { SeatView, View } from "../protocol/messages";
import type { Entrant, Position } from "./position";
import { BadCode, codeOf, pathAfter, readCode } from "./positionLink";

const free: Omit<Entrant, "name" | "token"> = {
  cash: 0,
  at: 0,
  jail: null,
  jail_cards: [],
  first_lap: false,
};
const FULL: Position = {
  players: [
    { ...free, name: '<b>"Ада"</b> 🎲 #&%', token: "cactus", cash: 999_999_999_999, at: 39 },
    { ...free, name: "", token: "rocket", at: 10, jail: 2, jail_cards: ["chance", "chest"] },
    { ...free, name: "Cy", token: "cat", cash: 128, first_lap: true },
  ],
  deeds: {
    1: { owner: 0, level: 0, mortgaged: true },
    16: { owner: 1, level: 2, mortgaged: false },
    39: { owner: 2, level: 5, mortgaged: true },
  },
  ...{ turn: 2, turns: 310, pot: 450, rent_percent: 1_000_000 },
  rules: { ...PRESETS.rulebook, free_parking: "pot", go_salary: 400, buy_on_first_lap: false },
  board: { name: "Köln", currency: "EUR", spaces: { 39: "Dom" } },
  deal: { seats: [2, 1], deeds: [16, 39], cards: ["chest"], cash: 250 },
};

test("a code holds all of a position, in letters that no chat breaks a link at", () => {
  expect(readCode(codeOf(FULL))).toEqual(FULL);
  expect(codeOf(FULL)).toMatch(/^1\.[\w-]+$/);
  expect(readCode(`${codeOf(FULL)}).`)).toEqual(FULL);
});

test("a code of version 1 still opens", () => {
  const { players, deeds, deal } = readCode(
    "1.BAABAGQAB4AFAAEY1wEAAiPqCAADCuADCAUFARMRExkaGSUlAQENGSUlDQEAJgAOJQAAGRkDAQCAQAAAe318XvQ",
  );
  expect(players.map(({ cash }) => cash)).toEqual([640, 215, 1130, 480]);
  expect(players[3]).toMatchObject({ token: "sailboat", at: 10, jail: 0 });
  expect(deeds[6]).toEqual({ owner: 1, level: 3, mortgaged: false });
  expect(deeds[12]).toEqual({ owner: 2, level: 0, mortgaged: true });
  expect(deal).toEqual({ seats: [1, 0], deeds: [19], cards: [], cash: 0 });
});

test("a code that is cut short or has a letter changed is never read as another position", () => {
  const code = codeOf(FULL);
  for (let at = 0; at < code.length; at++) {
    const changed = code.slice(0, at) + (code[at] === "A" ? "g" : "A") + code.slice(at + 1);
    expect(() => readCode(code.slice(0, at))).toThrow(BadCode);
    expect(() => readCode(changed)).toThrow(BadCode);
  }
});

test("a sound code of something that cannot be drawn is refused", () => {
  const [ada] = FULL.players;
  const wrong: Partial<Position>[] = [
    { turn: 3 },
    { players: [ada, ada, ada] },
    { deeds: { 1: { owner: 3, level: 0, mortgaged: false } } },
    { deal: { seats: [1, 1], deeds: [], cards: [], cash: 0 } },
    { board: "nowhere" },
    { board: { name: {} as string, currency: "EUR", spaces: {} } },
  ];
  for (const change of wrong)
    expect(() => readCode(codeOf({ ...FULL, ...change }))).toThrow(BadCode);
});

test("a game opens at its last position between moves, without those who are out", () => {
  const seats = FULL.players as unknown as SeatView[];
  const players = [0, 300, 500].map((cash) => ({ ...free, cash, out: !cash }));
  const deeds = { 5: { owner: 2, level: 0, mortgaged: false, rent: 25 } };
  const at = (waiting: object, more = {}) =>
    ({
      turn: 2,
      turns: 9,
      pot: 0,
      claims: [],
      players,
      deeds,
      waiting,
      ...more,
    }) as unknown as View;
  const path = (...views: View[]) =>
    pathAfter(views, { phase: "over", seats, rules: PRESETS.standard }).split("#");
  const opened = (...views: View[]) => readCode(path(...views)[1]);

  expect(opened(at({ for: "roll" }), at({ for: "debt" }, { turns: 10 }))).toMatchObject({
    players: [{ token: "rocket" }, { name: "Cy" }],
    deeds: { 5: { owner: 1 } },
    turn: 1,
    turns: 9,
  });
  const claims = [{ owner: 1, payer: 2, amount: 40 }];
  expect(opened(at({ for: "manage" }, { claims }))).toMatchObject({
    players: [{ cash: 340 }, { cash: 460 }],
    turn: 0,
  });
  const offer = { for: "trade", from: 2, seats: [1], give: { deeds: [5] }, take: { cash: 90 } };
  const [roll, manage, debt] = ["roll", "manage", "debt"].map((kind) => at({ for: kind }));
  const deal = { seats: [0, 1], deeds: [5], cards: [], cash: 90 };
  expect(opened(roll, at(offer))).toMatchObject({ deal, turn: 1 });
  // An offer gives nobody a second throw, and wipes out no debt.
  expect(opened(roll, manage, at(offer), at(offer))).toMatchObject({ deal, turn: 0 });
  expect(path(roll, debt, at(offer))).toEqual(["/analysis?earlier", path(roll)[1]]);
  expect(path(roll, debt, manage)[0]).toBe("/analysis");
});
