import { expect, test } from "vitest";
import { type Box, placeBubble } from "./placement";

const box = (left: number, top: number, width: number, height: number) => ({
  left,
  top,
  width,
  height,
});
const apart = (a: Box, b: Box) =>
  a.left >= b.left + b.width ||
  b.left >= a.left + a.width ||
  a.top >= b.top + b.height ||
  b.top >= a.top + a.height;
const [SCREEN, SIZE] = [box(0, 0, 360, 550), { width: 170, height: 56 }];

test("wherever the token is, its bubble is on the screen and off both it and the main button", () => {
  const button = box(8, 450, 344, 50);
  for (let left = 0; left <= 340; left += 20) {
    for (let top = 0; top <= 420; top += 20) {
      const token = box(left, top, 20, 24);
      const at = placeBubble(SIZE, token, SCREEN, [{ box: button, cost: Infinity }]) as Box;
      expect([apart(at, button), apart(at, token)]).toEqual([true, true]);
      expect(Math.min(at.left, at.top, 360 - at.left - 170, 550 - at.top - 56)).toBeGreaterThan(0);
    }
  }
});

test("it keeps off the stage where it can, and has no place if each covers a button", () => {
  const token = box(20, 380, 20, 24);
  const around = [box(0, 0, 360, 360), box(0, 425, 360, 125)].map((each) => ({
    box: each,
    cost: 1,
  }));
  expect(placeBubble(SIZE, token, SCREEN, around)?.side).toBe("right");
  expect(placeBubble(SIZE, token, SCREEN, [{ box: SCREEN, cost: Infinity }])).toBeUndefined();
});
