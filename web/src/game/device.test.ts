import { expect, test } from "vitest";
import type { SeatView, View } from "../protocol/messages";
import { Device } from "./device";

test("once its players are all out, a device stays with the last to go", () => {
  const players = [0, 1, 2].map((seat) => ({ member: seat + 1, seat }));
  const view = {
    players: [true, true, true, false, false].map((out) => ({ out })),
    ranking: [3, 4, 1, 2, 0],
    waiting: { for: "roll", seats: [3] },
  } as View;
  const device = new Device();
  device.follow(players, view, [] as SeatView[]);
  expect(device.active.value.seat).toBe(1);
});
