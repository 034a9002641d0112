import { expect, test } from "vitest";
import { arrange } from "./arrange";

const ITEM = { width: 10, height: 8 };

test.each([
  { width: 1800, height: 860 },
  { width: 620, height: 600 },
])("any number of items fit in $width by $height, and stay legible", (box) => {
  for (let count = 0; count <= 256; count++) {
    const { columns, perPage, fontSize } = arrange(count, ITEM, box, [24, 60]);
    expect(fontSize).toBeGreaterThanOrEqual(24);
    expect(fontSize).toBeLessThanOrEqual(60);
    expect(columns * ITEM.width * fontSize).toBeLessThanOrEqual(box.width + 0.01);
    expect(Math.ceil(perPage / columns) * ITEM.height * fontSize).toBeLessThan(box.height + 0.01);
  }
});

test("pages are used only when needed, and are evenly filled", () => {
  const box = { width: 1000, height: 400 };
  expect(arrange(8, ITEM, box, [25, 60])).toEqual({ columns: 4, perPage: 8, fontSize: 25 });
  expect(arrange(9, ITEM, box, [25, 60]).perPage).toBe(5);
});
