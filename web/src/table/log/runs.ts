import type { Beat, Paid } from "../../protocol/messages";

export type Kind = "bids" | "built" | "sold" | "mortgaged" | "lifted";

/** Lines that follow each other. With a `kind`, one sentence can tell them all. */
export interface Run<Line> {
  kind?: Kind;
  /** Whose buildings or deeds. */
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

export function runsOf<Line extends Beat>(lines: Line[]): Run<Line>[] {
  const runs: Run<Line>[] = [];
  for (const line of lines) {
    const [last, { kind, seat }] = [runs.at(-1), likenessOf(line)];
    if (last && last.kind === kind && last.seat === seat) last.lines.push(line);
    else runs.push({ kind, seat, lines: [line] });
  }
  return runs.map((run) => (run.lines.length < SHORTEST_RUN ? { lines: run.lines } : run));
}

function likenessOf({ event }: Beat): { kind?: Kind; seat?: number } {
  if (event?.event === "bid_placed" || event?.event === "passed") return { kind: "bids" };
  if (event?.event !== "paid" || !KINDS[event.why]) return {};
  const seat = event.payer === "bank" ? event.payee : event.payer;
  return { kind: KINDS[event.why], seat: seat as number };
}
