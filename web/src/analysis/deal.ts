import { setOf } from "../board/spaces";
import type { Deal, Position } from "../game/position";
import { toggled } from "../lib/lists";
import { MORTGAGE, SETS } from "../protocol/facts";
import type { DealSide, Goods, Offer } from "../protocol/messages";
import { holderOf, withCard, withDeed, withPlayer } from "./edits";

export function newDeal({ players }: Position): Deal {
  return { seats: players.length === 2 ? [0, 1] : [], deeds: [], cards: [], cash: 0 };
}

export function isBuiltOn({ deeds }: Position, space: number): boolean {
  return SETS[setOf(space)].some((street) => deeds[street]?.level);
}

export function goodsOf(position: Position, deal: Deal, seat: number): Required<Goods> {
  return {
    cash: seat === deal.seats[0] ? deal.cash : 0,
    deeds: deal.deeds.filter((space) => position.deeds[space]?.owner === seat),
    jail_cards: deal.cards.filter((deck) => holderOf(position, deck) === seat),
  };
}

/** Null until there are two players, and something besides cash. */
export function offerOf(position: Position): Offer | null {
  const { deal } = position;
  if (deal?.seats.length !== 2) return null;
  const [seat, to] = deal.seats;
  const [give, take] = deal.seats.map((giver) => goodsOf(position, deal, giver));
  const moves = [give, take].some(({ deeds, jail_cards }) => deeds.length + jail_cards.length);
  return moves ? { do: "offer", seat, to, give, take } : null;
}

/** The player leaves the deal with their part of it, or joins it. Null if it has two already. */
export function withParty(position: Position, deal: Deal, seat: number): Deal | null {
  if (!deal.seats.includes(seat)) {
    return deal.seats.length < 2 ? { ...deal, seats: [...deal.seats, seat] } : null;
  }
  const seats = toggled(deal.seats, seat);
  const { deeds, jail_cards: cards } = goodsOf(position, deal, seats[0]);
  return { seats, deeds, cards, cash: 0 };
}

/** A deed brings its owner into the deal. */
export function withDealt(position: Position, deal: Deal, space: number): Deal | null {
  const { owner } = position.deeds[space];
  const joined = deal.seats.includes(owner) ? deal : withParty(position, deal, owner);
  return joined && { ...joined, deeds: toggled(deal.deeds, space) };
}

/** Until cash is named, a player who gives no deed is taken to be the one who pays. */
export function withBuyerPaying(position: Position, deal: Deal): Deal {
  const [first, second] = deal.seats.map((seat) => goodsOf(position, deal, seat).deeds.length);
  return !deal.cash && first && second === 0 ? withOtherPaying(deal) : deal;
}

export function withOtherPaying(deal: Deal): Deal {
  return { ...deal, seats: [...deal.seats].reverse() };
}

/** A negative amount is paid the other way. */
export function withCash(deal: Deal, cash: number): Deal {
  return { ...(cash < 0 ? withOtherPaying(deal) : deal), cash: Math.abs(cash) };
}

/** The position once the deal is made. `sides` are the server's, with the mortgages and fees. */
export function afterDeal(position: Position, deal: Deal, sides: DealSide[]): Position {
  let next: Position = { ...position, deal: null };
  for (const [at, { seat, fees, mortgages }] of sides.entries()) {
    const [mine, theirs] = [seat, sides[1 - at].seat].map((one) => goodsOf(position, deal, one));
    const borrowed = mortgages.reduce((sum, space) => sum + MORTGAGE[space], 0);
    const cash = position.players[seat].cash + borrowed + theirs.cash - mine.cash - fees;
    next = withPlayer(next, seat, { cash });
    for (const space of mortgages) next = withDeed(next, space, { mortgaged: true });
    for (const space of theirs.deeds) next = withDeed(next, space, { owner: seat });
    for (const deck of theirs.jail_cards) next = withCard(next, deck, seat);
  }
  return next;
}
