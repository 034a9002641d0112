import type { Beat, Paid } from "../../protocol/messages";

export type Kind =
  "bids" | "built" | "sold" | "mortgaged" | "lifted" | "paid_each" | "collected_each";

/** Lines that follow each other. With a `kind`, one sentence can tell them all. */
export interface Run<Line> {
  kind?: Kind;
  /** Whose buildings, deeds or card. */
  seat?: number;
  lines: Line[];
}

const SHORTEST_RUN = 3;
const KINDS: Partial<Record<Paid["why"], Kind>> = {
  house: "built",
  hotel: "built",
  house_sale: "sold",
  hotel_sale: "sold",
  mortgage: "mortgaged",
  unmortgage: "lifted",
};

export function runsOf<Line extends Beat>(lines: Line[], shortest = SHORTEST_RUN): Run<Line>[] {
  const runs: Run<Line>[] = [];
  let drawer: number | undefined;
  for (const line of lines) {
    if (line.event?.event === "card_drawn") drawer = line.event.seat;
    const [last, { kind, seat }] = [runs.at(-1), likenessOf(line, drawer)];
    if (last && last.kind === kind && last.seat === seat) last.lines.push(line);
    else runs.push({ kind, seat, lines: [line] });
  }
  return runs.map((run) => (run.lines.length < shortest ? { lines: run.lines } : run));
}

function likenessOf({ event }: Beat, drawer?: number): { kind?: Kind; seat?: number } {
  if (event?.event === "bid_placed" || event?.event === "passed") return { kind: "bids" };
  if (event?.event !== "paid") return {};
  const amongPlayers = typeof event.payer === "number" && typeof event.payee === "number";
  if (event.why === "card" && amongPlayers && drawer !== undefined) {
    return { kind: event.payer === drawer ? "paid_each" : "collected_each", seat: drawer };
  }
  if (!KINDS[event.why]) return {};
  const seat = event.payer === "bank" ? event.payee : event.payer;
  return { kind: KINDS[event.why], seat: seat as number };
}
