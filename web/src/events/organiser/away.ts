import { useEvent } from "../Following";

/** The players whom a new round would not find: their page is closed, or their phone asleep. */
export function useAway(): number[] {
  const { event, pulse, live } = useEvent();
  // A table knows better who is at it. Until it has said, nobody is called away.
  if (event.phase === "playing" && !live) return [];
  const tables = live?.tables.filter(({ state }) => state !== "over") ?? [];
  const atTable = tables.flatMap(({ seats }) => seats.filter(({ away }) => !away));
  return pulse.away.filter((id) => atTable.every(({ player }) => player !== id));
}
