export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Something that a bubble had better not cover, and the cost of each pixel if it does. */
export interface Obstacle {
  box: Box;
  cost: number;
}

const SIDES = ["above", "below", "right", "left"] as const;
export type Side = (typeof SIDES)[number];

export interface Place extends Box {
  side: Side;
}

/** Room for the bubble's tail. */
const GAP = 9;
const MARGIN = 4;
/** A bubble stays on its side unless another is better by this share of its own area. */
const LOYALTY = 0.5;

function overlap(a: Box, b: Box): number {
  const across = Math.min(a.left + a.width, b.left + b.width) - Math.max(a.left, b.left);
  const down = Math.min(a.top + a.height, b.top + b.height) - Math.max(a.top, b.top);
  return Math.max(0, across) * Math.max(0, down);
}

/**
 * The place on the screen, beside the speaker, at which a bubble hides the least. There is none if
 * each would cover something of infinite cost. `was` is the side that it has now.
 */
export function placeBubble(
  { width, height }: Pick<Box, "width" | "height">,
  speaker: Box,
  screen: Box,
  obstacles: Obstacle[],
  was?: Side,
): Place | undefined {
  const centred = {
    left: speaker.left + (speaker.width - width) / 2,
    top: speaker.top + (speaker.height - height) / 2,
  };
  const beside: Record<Side, Partial<Box>> = {
    above: { top: speaker.top - GAP - height },
    below: { top: speaker.top + speaker.height + GAP },
    right: { left: speaker.left + speaker.width + GAP },
    left: { left: speaker.left - GAP - width },
  };
  const within = (value: number, most: number) => Math.max(MARGIN, Math.min(value, most - MARGIN));
  const priced = SIDES.map((side) => {
    const wanted = { ...centred, ...beside[side] };
    const left = within(wanted.left, screen.width - width);
    const top = within(wanted.top, screen.height - height);
    const place = { side, left, top, width, height };
    let price = side === was ? -LOYALTY * width * height : 0;
    // The screen's edge may push it back over its own speaker.
    for (const { box, cost } of [...obstacles, { box: speaker, cost: 100 }]) {
      const covered = overlap(place, box);
      if (covered) price += covered * cost;
    }
    return { place, price };
  });
  return priced.filter(({ price }) => price < Infinity).sort((a, b) => a.price - b.price)[0]?.place;
}
