import { setOf } from "../../board/spaces";
import { HOTEL, MORTGAGED, SETS, SPACES } from "../../protocol/facts";
import type { DeedView, Plan, View } from "../../protocol/messages";

/** By deed: `MORTGAGED`, 0 for bare, then houses, then `HOTEL`. */
export type Levels = Record<number, number>;

/** The levels that a player wants. With a `stop`, the server has cut them short. */
export interface Wish extends Partial<Pick<Plan, "stop" | "space">> {
  levels: Levels;
  /** The last levels that the server could play whole. A cut leaves these alone. */
  first?: Levels;
}

export const NO_WISH: Wish = { levels: {} };

export function levelOf({ level, mortgaged }: DeedView): number {
  return mortgaged ? MORTGAGED : level;
}

/** Those of the levels that would change one of the seat's deeds. */
export function changesOf(levels: Levels, view: View, seat: number): Levels {
  const changed = Object.entries(levels).filter(([deed, level]) => {
    const now = view.deeds[Number(deed)];
    return now?.owner === seat && levelOf(now) !== level;
  });
  return Object.fromEntries(changed);
}

function heldWith(view: View, deed: number): number[] {
  return SETS[setOf(deed)].filter((each) => view.deeds[each]?.owner === view.deeds[deed].owner);
}

export function topLevel(view: View, deed: number): number {
  const whole = heldWith(view, deed).length === SETS[setOf(deed)].length;
  return whole && SPACES[deed].house_price ? HOTEL : 0;
}

/** One level up or down. The rest of the set follows as far as it must, to save taps. */
export function stepDeed(levels: Levels, view: View, deed: number, by: 1 | -1, even: boolean) {
  const at = (each: number) => levels[each] ?? levelOf(view.deeds[each]);
  const level = Math.max(MORTGAGED, Math.min(topLevel(view, deed), at(deed) + by));
  const least = level > 0 ? (even ? level - 1 : 0) : MORTGAGED;
  const most = level === MORTGAGED ? 0 : even ? level + 1 : HOTEL;
  const set = heldWith(view, deed).map((each) => [each, Math.max(least, Math.min(most, at(each)))]);
  return { ...levels, ...Object.fromEntries(set), [deed]: level } as Levels;
}

/** Raises the set's lowest streets by one, or lowers its highest. */
export function stepSet(levels: Levels, view: View, deed: number, by: 1 | -1): Levels {
  const at = (each: number) => levels[each] ?? levelOf(view.deeds[each]);
  const set = heldWith(view, deed);
  const edge = by > 0 ? Math.min(...set.map(at)) : Math.max(...set.map(at));
  const level = Math.max(MORTGAGED, Math.min(topLevel(view, deed), edge + by));
  const moved = set.filter((each) => at(each) === edge).map((each) => [each, level]);
  return { ...levels, ...Object.fromEntries(moved) };
}

/** How many of each thing a plan does. What that comes to is for the server to say. */
export function tallyOf(changes: Levels, view: View) {
  const tally = { built: 0, sold: 0, mortgaged: 0, lifted: 0 };
  for (const [deed, level] of Object.entries(changes)) {
    const now = view.deeds[Number(deed)];
    const more = Math.max(0, level) - now.level;
    tally[more > 0 ? "built" : "sold"] += Math.abs(more);
    if (now.mortgaged !== (level === MORTGAGED)) tally[now.mortgaged ? "lifted" : "mortgaged"]++;
  }
  return tally;
}
