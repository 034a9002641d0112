import type { Line } from "../../game/log";

/** Lines from a turn's start, without the events that were `seen` after its `turn_began`. */
export function unseen(lines: Line[], seen: number): Line[] {
  if (!seen) return lines;
  const last = lines.filter(({ event }) => event).at(seen);
  return last ? lines.slice(lines.indexOf(last) + 1) : [];
}
