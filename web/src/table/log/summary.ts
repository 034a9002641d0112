// Sums over the engine's events. It imports only types, so that a test can run it on random games.
import type { Beat, GameEvent, Paid, Phrase } from "../../protocol/messages";

/** One row of a recap. */
export interface Entry {
  label: Phrase;
  /** What it did to the reader's cash. */
  cash: number;
  /** It matters more than any sum. */
  grave?: boolean;
}

const LABELS: Partial<Record<Paid["why"], string>> = {
  salary: "recap.salary",
  fine: "recap.fine",
  pot: "recap.pot",
  snake_eyes: "recap.snake_eyes",
  house: "recap.buildings",
  hotel: "recap.buildings",
  house_sale: "recap.sales",
  hotel_sale: "recap.sales",
  set_sale: "recap.sales",
  mortgage: "recap.mortgages",
  unmortgage: "recap.lifts",
  interest: "recap.interest",
};

export function cashChange(lines: Beat[], seat: number): number {
  return lines.reduce((sum, { event }) => sum + paidTo(event, seat), 0);
}

function paidTo(event: GameEvent | null | undefined, seat: number): number {
  if (event?.event !== "paid") return 0;
  return (event.payee === seat ? event.amount : 0) - (event.payer === seat ? event.amount : 0);
}

export const beginsTurn = ({ event }: Beat) => event?.event === "turn_began";

/**
 * In the seat's turn: everything since its last roll of the turn before, or else since the game
 * began. Empty if the log does not go back that far, since a part would have the wrong total.
 */
export function sinceLastTurn<Line extends Beat>(lines: Line[], seat: number): Line[] {
  const now = lines.findLastIndex(beginsTurn);
  const began = lines[now]?.event;
  if (began?.event !== "turn_began" || began.seat !== seat) return [];
  const start = lines.slice(0, now).findLastIndex(({ event }) => {
    if (event?.event === "turn_began") return event.number === 1;
    const rolled = event?.event === "threw" && ["move", "jail"].includes(event.purpose);
    return rolled && event.seat === seat;
  });
  return start < 0 ? [] : lines.slice(start);
}

/** What the lines did to a seat, weightiest first. `estates` has the deeds that each player left. */
export function entriesOf(lines: Beat[], seat: number, estates: number[][]): Entry[] {
  const entries = new Map<string, Entry>();
  let card: Phrase = { key: "recap.card" };
  for (const line of lines) {
    const { event } = line;
    if (event?.event === "card_drawn") {
      // A card's words speak to whoever drew it.
      const words = line.phrase?.args?.card as Phrase | undefined;
      const theirs = { key: "recap.card_of", args: { other: event.seat } };
      card = (event.seat === seat && words) || theirs;
    }
    const label = event && labelOf(event, seat, card, estates);
    if (!label) continue;
    const id = JSON.stringify(label);
    const { cash = 0, grave = false } = entries.get(id) ?? {};
    entries.set(id, {
      label,
      cash: cash + paidTo(event, seat),
      grave: grave || ["jailed", "traded", "went_out"].includes(event.event),
    });
  }
  const weight = ({ cash, grave }: Entry) => (grave ? Number.MAX_SAFE_INTEGER : Math.abs(cash));
  return [...entries.values()].sort((a, b) => weight(b) - weight(a));
}

function labelOf(event: GameEvent, seat: number, card: Phrase, estates: number[][]) {
  const about = (key: string, other: Paid["payer"], more = {}): Phrase => ({
    key,
    args: { other, ...more },
  });
  const estate = (of: number) => about("recap.estate", of, { count: estates[of].length });
  switch (event.event) {
    case "jailed":
    case "stayed":
    case "timed_out":
      return event.seat === seat && { key: `recap.own.${event.event}` };
    case "card_drawn":
      return event.seat === seat && card;
    case "rent_lapsed":
      return event.owner === seat && about("recap.lapsed", event.payer);
    case "went_out":
      return event.heir === seat && estate(event.seat);
    case "traded":
      if (event.maker === seat) return about("recap.deal", event.taker);
      return event.taker === seat && about("recap.deal", event.maker);
    case "paid": {
      if (!paidTo(event, seat)) return false;
      const { why, payer, payee, space } = event;
      const other = payer === seat ? payee : payer;
      if (why === "rent") return about(payer === seat ? "recap.rent_paid" : "recap.rent", other);
      if (why === "trade") return about("recap.deal", other);
      if (why === "estate") return estate(payer as number);
      if (why === "card") return card;
      const key = LABELS[why];
      if (key) return { key };
      return { key: why === "tax" ? "recap.tax" : "recap.bought", args: { space: space ?? 0 } };
    }
    default:
      return false;
  }
}
