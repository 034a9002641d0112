import { JAIL_THROWS, SPACES } from "../protocol/facts";
import type { Beat, View } from "../protocol/messages";

const FACES = [1, 2, 3, 4, 5, 6];
const LONGEST_THROW = 12;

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
  const needsDoubles = jail !== null && jail < JAIL_THROWS - 1;
  const speeding = waiting?.for === "roll" && waiting.doubles === 2;
  const moves = FACES.flatMap((first) =>
    FACES.filter((second) => (first === second ? !speeding : !needsDoubles)).map(
      (second) => first + second,
    ),
  );
  return Array.from({ length: LONGEST_THROW }, (_, passed) => ({
    space: (at + passed + 1) % SPACES.length,
    chance: moves.filter((steps) => steps === passed + 1).length / FACES.length ** 2,
  }));
}
