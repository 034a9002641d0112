import { throwerOf } from "../../board/nextThrow";
import { setLabel, setOf, stopName } from "../../board/spaces";
import type { NamedLine } from "../../game/log";
import type { GameEvent, Moment, Paid } from "../../protocol/messages";
import { shortName } from "../../text/board";
import { money } from "../../text/money";
import { cardText } from "../../text/phrase";
import { isolated, t } from "../../text/t";
import type { Player } from "../../ui/Name";

/** Something worth telling. The lower its rank, the sooner it is told. */
export interface Fact {
  rank: number;
  text: string;
  /** What it did to the reader's cash. */
  cash?: number;
}

const COUNTED: Partial<Record<Paid["why"], "built" | "sold" | "mortgaged" | "lifted">> = {
  house: "built",
  hotel: "built",
  house_sale: "sold",
  hotel_sale: "sold",
  mortgage: "mortgaged",
  unmortgage: "lifted",
};

export function cashChange(lines: NamedLine[], seat: number): number {
  return lines.reduce((sum, { event }) => sum + paidTo(event, seat), 0);
}

function paidTo(event: GameEvent | null | undefined, seat: number): number {
  if (event?.event !== "paid") return 0;
  return (event.payee === seat ? event.amount : 0) - (event.payer === seat ? event.amount : 0);
}

/** Where each throw of a turn ended up. */
export function stopsOf(lines: NamedLine[]): string[] {
  const stops: string[] = [];
  for (const line of lines) {
    if (throwerOf(line) !== null) stops.push("");
    const stop = stopOf(line.event);
    if (stop && stops.length) stops[stops.length - 1] = stop;
  }
  return stops.filter(Boolean);
}

function stopOf(event?: GameEvent | null): string | null {
  if (event?.event === "jailed" || event?.event === "stayed") return t("seat.in_jail");
  return event?.event === "moved" ? stopName(event.to) : null;
}

export function setText({ seat, space }: Moment, players: Player[]): string {
  const name = isolated(players[seat].name);
  return t("turn.set", { name, set: setLabel(setOf(space ?? 1)) });
}

/** What came of a turn of `seat`, weightiest first. */
export function factsOf(lines: NamedLine[], seat: number | null): string[] {
  const counts = new Map<NonNullable<(typeof COUNTED)[Paid["why"]]>, number>();
  const facts = lines.flatMap((line) => {
    const { event } = line;
    const counted = event?.event === "paid" && paidTo(event, seat ?? -1) && COUNTED[event.why];
    if (counted) counts.set(counted, (counts.get(counted) ?? 0) + 1);
    return [...newsOf(line), ...factOf(line, seat)];
  });
  for (const [kind, count] of counts) facts.push({ rank: 4, text: t(`plan.${kind}`, { count }) });
  return [...new Set(facts.sort((a, b) => a.rank - b.rank).map(({ text }) => text))];
}

/** What concerns the whole table. */
function newsOf({ event, moments = [], players }: NamedLine): Fact[] {
  const sets = moments.filter(({ kind }) => kind === "set");
  const facts = sets.map((moment) => ({ rank: 1, text: setText(moment, players) }));
  if (event?.event !== "went_out" && event?.event !== "won") return facts;
  const key = event.event === "won" ? "won" : event.resigned ? "resigned" : "bankrupt";
  return [{ rank: 0, text: t(`moment.${key}`, { name: isolated(players[event.seat].name) }) }];
}

function factOf(line: NamedLine, seat: number | null): Fact[] {
  const { event, players } = line;
  const named = (at: Paid["payer"]) => (typeof at === "number" ? isolated(players[at].name) : "");
  if (event?.event === "traded") {
    return [
      { rank: 2, text: t("turn.deal", { name: named(event.maker), other: named(event.taker) }) },
    ];
  }
  if (event?.event === "card_drawn") return [{ rank: 5, text: cardText(line) }];
  if (event?.event === "timed_out") return [{ rank: 5, text: t("turn.timed_out") }];
  if (event?.event !== "paid") return [];
  const [amount, space] = [money(event.amount), shortName(event.space ?? 0)];
  if (event.why === "purchase") return [{ rank: 3, text: t("turn.bought", { space }) }];
  if (event.why === "auction") {
    return [{ rank: 3, text: t("turn.auction", { name: named(event.payer), space, amount }) }];
  }
  if (event.why !== "rent") return [];
  const [name, other] = [named(event.payee), named(event.payer)];
  const own = event.payer === seat;
  const text = own ? t("turn.rent", { name, amount }) : t("turn.rent_of", { name, other, amount });
  return [{ rank: 2, text }];
}

/** The others' turns since the seat's last, and any deal since. Empty at the start of a game. */
export function sinceLastTurn(lines: NamedLine[], seat: number): NamedLine[] {
  const starts = lines.flatMap(({ event }, at) =>
    event?.event === "turn_began" ? [{ at, own: event.seat === seat }] : [],
  );
  const now = starts.pop();
  const first = starts[starts.findLastIndex(({ own }) => own) + 1];
  if (!now?.own || !first) return [];
  return lines.filter(({ event }, at) => (at < now.at ? at >= first.at : isDeal(event)));
}

function isDeal(event?: GameEvent | null): boolean {
  return event?.event === "traded" || (event?.event === "paid" && event.why === "trade");
}

/** What those turns did to the seat, and then the table's news. */
export function recapOf(lines: NamedLine[], seat: number): Fact[] {
  const facts = lines.flatMap((line) => [
    ...ownFactOf(line, seat),
    ...newsOf(line),
    ...builtOf(line, seat),
  ]);
  const merged = new Map<string, Fact>();
  for (const fact of facts) {
    const cash = (merged.get(fact.text)?.cash ?? 0) + (fact.cash ?? 0);
    merged.set(fact.text, { ...fact, cash });
  }
  return [...merged.values()].sort((a, b) => a.rank - b.rank);
}

function ownFactOf({ event, players }: NamedLine, seat: number): Fact[] {
  const named = (...parties: Paid["payer"][]) => {
    const other = parties.find((at) => at !== seat);
    return typeof other === "number" ? isolated(players[other].name) : "";
  };
  if (event?.event === "traded" && [event.maker, event.taker].includes(seat)) {
    return [{ rank: -2, text: t("recap.deal", { name: named(event.maker, event.taker) }) }];
  }
  const cash = paidTo(event, seat);
  if (event?.event !== "paid" || !cash) return [];
  const [name, space] = [named(event.payer, event.payee), shortName(event.space ?? 0)];
  const texts: Partial<Record<Paid["why"], string>> = {
    rent: cash > 0 ? t("recap.rent", { name, space }) : t("recap.rent_paid", { name }),
    auction: t("recap.auction", { space }),
    trade: t("recap.deal", { name }),
    card: t("recap.card", { name }),
    estate: t("recap.estate", { name }),
  };
  return [{ rank: -1, text: texts[event.why] ?? t("recap.own"), cash }];
}

function builtOf({ event, players }: NamedLine, seat: number): Fact[] {
  if (event?.event !== "paid" || COUNTED[event.why] !== "built" || event.payer === seat) return [];
  const name = isolated(players[event.payer as number].name);
  return [{ rank: 2, text: t("recap.built", { name, set: setLabel(setOf(event.space ?? 1)) }) }];
}
