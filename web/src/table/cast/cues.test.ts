import { expect, test } from "vitest";
import type { Beat, GameEvent, Moment, Paid } from "../../protocol/messages";
import { type Cued, cuesOf, Pace } from "./cues";

const NOTHING = { cash: 0, deeds: [] };
const paid = (why: Paid["why"], payer: Paid["payer"], payee: Paid["payee"], amount: number) =>
  ({ event: "paid", why, payer, payee, amount, space: 39 }) as const;
const cues = (event: GameEvent, ...moments: [Moment["kind"], number][]) => {
  const beat: Beat = {
    text: "",
    event,
    moments: moments.map(([kind, seat]) => ({ kind, seat, stake: 1 })),
  };
  return cuesOf(beat).map(({ seat, cue }) => `${seat} ${cue}`);
};

test("a rent is talked of only if it is big, and thanked for only once it is paid", () => {
  expect(cues(paid("rent", 0, 1, 50))).toEqual([]);
  expect(cues(paid("rent", 0, 1, 200))).toEqual(["1 collect"]);
  expect(cues(paid("rent", 0, 1, 120), ["rent", 0])).toEqual(["0 pay", "1 collect"]);
  expect(cues({ event: "fell_short", seat: 0, payee: 1, amount: 900 }, ["rent", 0])).toEqual([
    "0 pay",
  ]);
  expect(cues(paid("estate", 0, 1, 900))).toEqual([]);
});

test("a set comes before the auction or deal that completed it", () => {
  expect(cues(paid("auction", 2, "bank", 90), ["set", 2])).toEqual(["2 set", "2 auction"]);
  const deal = { event: "traded", maker: 0, taker: 1, give: NOTHING, take: NOTHING } as const;
  expect(cues(deal as never, ["set", 0])).toEqual(["0 set", "1 deal", "0 deal"]);
});

test("however much happens, the bots say little, and never the same thing soon again", () => {
  const pace = new Pace();
  const spoken: number[] = [];
  const all = [0, 1, 2].flatMap((seat): Cued[] => [
    { seat, cue: "hotel" },
    { seat, cue: "jail" },
  ]);
  for (let second = 0; second < 240; second++) {
    if (pace.choose(all, second * 1000)) spoken.push(second);
  }
  expect(spoken).toEqual([0, 8, 16, 41, 66, 91]);
});

test("going out and winning are always spoken", () => {
  const pace = new Pace();
  const last: Cued[] = [
    { seat: 0, cue: "pay" },
    { seat: 0, cue: "out" },
    { seat: 1, cue: "win" },
  ];
  expect(last.map((each) => pace.choose([each], 0))).toEqual(last);
});
