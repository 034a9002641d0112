import type { Beat } from "../../protocol/messages";

/** Each personality has a line for each of these. */
export type Cue = keyof typeof QUIET_MS;

export interface Cued {
  seat: number;
  cue: Cue;
}

/** How long all the bots must have been quiet before one speaks. A farewell is never left out. */
const QUIET_MS = {
  win: 0,
  out: 0,
  set: 8000,
  hotel: 8000,
  collect: 8000,
  pay: 8000,
  jail: 25_000,
  auction: 25_000,
  deal: 25_000,
};
/** A bot does not say the same thing again for this long. */
const REPEAT_MS = 240_000;
/** This is a big rent to collect, even from someone who can easily pay it. */
const BIG_RENT = 200;

/** Who has something to say about a beat, the weightiest first. */
export function cuesOf({ event, moments = [] }: Beat): Cued[] {
  const cues = moments.map(
    ({ kind, seat }): Cued => ({ seat, cue: kind === "rent" ? "pay" : kind }),
  );
  if (event?.event === "traded") {
    cues.push({ seat: event.taker, cue: "deal" }, { seat: event.maker, cue: "deal" });
  }
  if (event?.event !== "paid") return cues;
  const { why, payer, payee, amount } = event;
  if (why === "auction" && typeof payer === "number") cues.push({ seat: payer, cue: "auction" });
  if (why === "rent" && typeof payee === "number" && (moments.length || amount >= BIG_RENT)) {
    cues.push({ seat: payee, cue: "collect" });
  }
  return cues;
}

/** Keeps the bots' talk rare: one line at a time, with a pause between, and few repeats. */
export class Pace {
  private spoke = -Infinity;
  private readonly said = new Map<string, number>();

  /** The one of these that is spoken now, if any. */
  choose(cues: Cued[], now: number): Cued | undefined {
    const chosen = cues.find(
      ({ seat, cue }) =>
        now - this.spoke >= QUIET_MS[cue] &&
        now - (this.said.get(cue + seat) ?? -Infinity) >= REPEAT_MS,
    );
    if (chosen) {
      this.spoke = now;
      this.said.set(chosen.cue + chosen.seat, now);
    }
    return chosen;
  }
}
