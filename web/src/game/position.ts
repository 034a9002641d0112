import { DEFAULT_BOARD, PAR } from "../protocol/facts";
import type * as m from "../protocol/messages";
import { inFull, type Rules } from "../settings/rules";
import type { Board } from "../text/board";
import type { TableInfo } from "./source";

export type Deck = m.PlayerView["jail_cards"][number];
export type Deed = Omit<m.DeedView, "rent">;

export interface Entrant extends Omit<Required<m.PlayerView>, "assets" | "worth" | "out"> {
  /** With none, they go by their token. */
  name: string;
  token: m.Token;
}

/** Each deed and card goes from its holder to the other of the two `seats`. */
export interface Deal {
  /** The first pays the `cash`. There are fewer than two while they are being chosen. */
  seats: number[];
  deeds: number[];
  cards: Deck[];
  cash: number;
}

/** What the analysis board holds: the start of a turn as it was entered, possible or not. */
export interface Position {
  players: Entrant[];
  deeds: Record<number, Deed>;
  turn: number;
  turns: number;
  pot: number;
  rent_percent: number;
  rules: Rules;
  board: Board;
  /** The deal that is being checked. */
  deal: Deal | null;
}

/** A position cannot hold an open sale, auction or debt, or a game that is over. */
export function isBetweenMoves({ waiting }: m.View): boolean {
  return waiting?.for === "roll" || waiting?.for === "manage";
}

/**
 * The position at the last of a game's views, without those who are out, or null if it cannot be
 * held. A turn that has had its throw is over, rent that could be claimed is paid, and an open
 * offer becomes the deal.
 */
export function positionOf(views: m.View[], { seats, rules, board }: TableInfo): Position | null {
  const view = views[views.length - 1];
  const { waiting } = view;
  // An offer's view does not say what it interrupts.
  const interrupted = views.findLast((each) => each.waiting?.for !== "trade");
  if (!interrupted || !isBetweenMoves(interrupted)) return null;
  const stillIn = view.players.flatMap(({ out }, seat) => (out ? [] : [seat]));
  const place = (seat: number) => stillIn.indexOf(seat);
  const cash = view.players.map((player) => player.cash);
  for (const { owner, payer, amount } of view.claims) {
    const paid = Math.min(amount, cash[payer]);
    cash[payer] -= paid;
    cash[owner] += paid;
  }
  const over = Number(interrupted.waiting?.for === "manage");
  return {
    players: stillIn.map((seat) => {
      const { at, jail, jail_cards, first_lap = false } = view.players[seat];
      const { name, token } = seats[seat];
      return { name, token, cash: cash[seat], at, jail, jail_cards, first_lap };
    }),
    deeds: Object.fromEntries(
      Object.entries(view.deeds).map(([space, { owner, level, mortgaged }]) => [
        space,
        { owner: place(owner), level, mortgaged },
      ]),
    ),
    turn: (Math.max(0, place(view.turn)) + over) % stillIn.length,
    turns: view.turns + over,
    pot: view.pot,
    rent_percent: view.rent_percent ?? PAR,
    rules: inFull(rules),
    board: board ?? DEFAULT_BOARD,
    deal: waiting?.for === "trade" ? dealOf(waiting, place) : null,
  };
}

function dealOf({ from, seats, give, take }: m.ForTrade, place: (seat: number) => number): Deal {
  return {
    seats: (take.cash ? [seats[0], from] : [from, seats[0]]).map(place),
    deeds: [...(give.deeds ?? []), ...(take.deeds ?? [])],
    cards: [...(give.jail_cards ?? []), ...(take.jail_cards ?? [])],
    cash: give.cash || take.cash || 0,
  };
}
