import { toggled } from "../lib/lists";
import type { ForTrade, Goods, Phrase, View } from "../protocol/messages";
import { readAmount } from "../text/money";

export type Deck = NonNullable<Goods["jail_cards"]>[number];

export interface Pile {
  deeds: number[];
  cards: Deck[];
  /** As typed. */
  cash: string;
}

/** What a bot last said of a draft. */
export interface Answer {
  words: Phrase;
  /** The deal that it spoke of, and the position then. */
  to: number;
  give: Goods;
  take: Goods;
  view: View;
  /** Whether it will accept that deal. */
  promised: boolean;
  lastTurn: number;
  /** The player's deeds that it put in. */
  added?: number[];
}

/** An offer being put together. It outlives a refusal, to be edited and sent again. */
export interface Draft {
  to: number | null;
  give: Pile;
  take: Pile;
  lift: number[];
  answer?: Answer;
}

export const NO_PILE: Pile = { deeds: [], cards: [], cash: "" };
export const NO_DRAFT: Draft = {
  to: null,
  give: NO_PILE,
  take: NO_PILE,
  lift: [],
  answer: undefined,
};

export function pileOf({ deeds = [], jail_cards = [], cash }: Goods): Pile {
  return { deeds, cards: jail_cards, cash: cash ? String(cash) : "" };
}

export function counterTo(offer: ForTrade): Draft {
  return { to: offer.from, give: pileOf(offer.take), take: pileOf(offer.give), lift: [] };
}

/** Put a deed into the deal or take it out. Another player's deed makes them the partner. */
export function withDeed(draft: Draft, deed: number, owner: number, seat: number): Draft {
  if (owner === seat) {
    return { ...draft, give: { ...draft.give, deeds: toggled(draft.give.deeds, deed) } };
  }
  const take = owner === draft.to ? draft.take : NO_PILE;
  return { ...draft, to: owner, take: { ...take, deeds: toggled(take.deeds, deed) } };
}

/** The draft's terms, without whatever has changed hands since it was written. */
export function termsOf(draft: Draft, view: View, seat: number, to: number) {
  const goods = (pile: Pile, owner: number): Required<Goods> => ({
    cash: readAmount(pile.cash) ?? 0,
    deeds: pile.deeds.filter((deed) => view.deeds[deed]?.owner === owner),
    jail_cards: pile.cards.filter((deck) => view.players[owner].jail_cards.includes(deck)),
  });
  const take = goods(draft.take, to);
  const lift = draft.lift.filter((deed) => take.deeds.includes(deed) && view.deeds[deed].mortgaged);
  return { give: goods(draft.give, seat), take, lift };
}

export function isEmpty({ cash, deeds, jail_cards }: Goods): boolean {
  return !cash && !deeds?.length && !jail_cards?.length;
}

export function badlyTyped({ give, take }: Draft): boolean {
  return [give, take].some(({ cash }) => cash.trim() !== "" && readAmount(cash) === null);
}
