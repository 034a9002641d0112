import { toggled } from "../../lib/lists";
import type { ForTrade, Goods, Phrase, View } from "../../protocol/messages";
import { readAmount } from "../../text/money";

export type Deck = NonNullable<Goods["jail_cards"]>[number];
export type Side = "give" | "take";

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
  give: Pile;
  take: Pile;
  lift: number[];
  answer?: Answer;
}

const NO_PILE: Pile = { deeds: [], cards: [], cash: "" };
export const NO_DRAFT: Draft = { give: NO_PILE, take: NO_PILE, lift: [] };

export function pileOf({ deeds = [], jail_cards = [], cash }: Goods): Pile {
  return { deeds, cards: jail_cards, cash: cash ? String(cash) : "" };
}

export function counterTo(offer: ForTrade): Draft {
  return { give: pileOf(offer.take), take: pileOf(offer.give), lift: [] };
}

/** Put a deed into the deal, or take it out. */
export function withDeed(draft: Draft, side: Side, deed: number): Draft {
  return { ...draft, [side]: { ...draft[side], deeds: toggled(draft[side].deeds, deed) } };
}

/** Keeps deeds that have since changed hands, so that the deal is refused and not silently changed. */
export function termsOf(draft: Draft, view: View) {
  const goods = ({ cash, deeds, cards }: Pile): Required<Goods> => ({
    cash: readAmount(cash) ?? 0,
    deeds,
    jail_cards: cards,
  });
  const lift = mortgagedOf(draft.take, view).filter((deed) => draft.lift.includes(deed));
  return { give: goods(draft.give), take: goods(draft.take), lift };
}

export function mortgagedOf({ deeds = [] }: { deeds?: number[] }, view: View): number[] {
  return deeds.filter((deed) => view.deeds[deed]?.mortgaged);
}

export function isEmpty({ cash, deeds, jail_cards }: Goods): boolean {
  return !cash && !deeds?.length && !jail_cards?.length;
}

export function badlyTyped({ give, take }: Draft): boolean {
  return [give, take].some(({ cash }) => cash.trim() !== "" && readAmount(cash) === null);
}
