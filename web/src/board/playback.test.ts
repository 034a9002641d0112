import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Beat, View } from "../protocol/messages";
import { Playback } from "./playback";
import { wayTo } from "./Tokens";

const at = (space: number, cash = 1500) =>
  ({ players: [{ at: space, cash, assets: cash, jail: null }], deeds: {}, pot: 0 }) as View;
const walk = (to: number): Beat => ({
  text: `to ${to}`,
  ms: 1000,
  event: { event: "moved", seat: 0, to, steps: 3 },
});
const tax: Beat = {
  text: "tax",
  ms: 300,
  event: { event: "paid", payer: 0, payee: "pot", amount: 200, why: "tax", space: 4 },
};

function table(still = false) {
  const playback = new Playback(() => still);
  const told: string[] = [];
  playback.play({ view: at(0), beats: [] });
  const play = (view: View, ...beats: Beat[]) =>
    playback.play({ view, beats, onTell: ({ text }) => told.push(text) });
  return { playback, told, play, player: () => playback.view.value?.players[0] };
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("the cash and the log wait for the token", () => {
  const { playback, told, play, player } = table();
  play(at(4, 1300), walk(4), tax);
  expect([player()?.at, player()?.cash, told]).toEqual([4, 1500, []]);
  vi.advanceTimersByTime(1000);
  expect([player()?.cash, playback.view.value?.pot, told]).toEqual([1300, 200, ["to 4", "tax"]]);
  vi.advanceTimersByTime(300);
  expect(playback.beat.value).toBeNull();
});

test("a tab that has fallen behind jumps ahead, and loses no line of the log", () => {
  const { told, play, player } = table();
  for (let space = 1; space <= 30; space++) play(at(space), walk(space));
  vi.advanceTimersByTime(4000);
  expect(player()?.at).toBe(30);
  expect(told).toEqual(Array.from({ length: 30 }, (_, step) => `to ${step + 1}`));
});

test.each([false, true])("an outdated update is logged, but not shown (still: %s)", (still) => {
  const { playback, player } = table(still);
  const [onShow, onTell] = [vi.fn(), vi.fn()];
  playback.outdated = true;
  playback.play({ view: at(4, 1300), beats: [walk(4), tax], onShow, onTell });
  expect([player()?.cash, onShow.mock.calls.length, onTell.mock.calls.length]).toEqual([
    1300, 0, 2,
  ]);
});

test("with reduced motion nothing waits", () => {
  const { playback, told, play, player } = table(true);
  play(at(4, 1300), walk(4), tax);
  expect([player()?.cash, playback.beat.value, told.length]).toEqual([1300, null, 2]);
});

test("a token walks each space, round GO and backward", () => {
  expect(wayTo(1, 4)).toEqual([38, 39, 0]);
  expect(wayTo(4, -3)).toEqual([6, 5]);
});
