import { SPACES, WAYS_FROM_JAIL, WAYS_WHEN_FREE } from "../protocol/facts";
import type { Beat, View } from "../protocol/messages";

const THROWS = 36;

export interface Stop {
  space: number;
  /** The chance that the next throw moves the token here, before any card moves it on. */
  chance: number;
}

/** Who rolls next. Null while a decision comes first that could change that. */
export function rollerOf({ waiting, players, turn }: View): number | null {
  if (waiting?.for === "roll") return waiting.seats[0];
  if (waiting?.for !== "manage") return null;
  const after = players.map((_, step) => (turn + 1 + step) % players.length);
  return after.find((seat) => !players[seat].out) ?? null;
}

export function throwerOf({ event }: Beat): number | null {
  return event?.event === "threw" && ["move", "jail"].includes(event.purpose) ? event.seat : null;
}

/** The next twelve spaces. A player in jail is assumed to roll for doubles, and not to pay. */
export function roadOf({ players, waiting }: View, seat: number): Stop[] {
  const { at, jail } = players[seat];
  const doubles = waiting?.for === "roll" && waiting.seats[0] === seat ? waiting.doubles : 0;
  return (jail === null ? WAYS_WHEN_FREE[doubles] : WAYS_FROM_JAIL[jail]).map((ways, passed) => ({
    space: (at + passed + 1) % SPACES.length,
    chance: ways / THROWS,
  }));
}
