import { signal } from "@preact/signals";
import { readStored, store } from "../../lib/prefs";
import type { ForTrade, Phrase, Traded, View } from "../../protocol/messages";
import { counterTo, type Draft, NO_DRAFT, termsOf } from "./deal";

interface Kept {
  code: string;
  /** By seat and partner, so players who share a device do not share a draft. */
  offers: Record<string, Draft>;
  /** For the one offer that it answers. */
  counter?: { to: string; draft: Draft };
  partners: Record<number, number>;
}

/** A room's drafts, which outlive a reload. */
export class Drafts {
  private readonly kept;

  constructor(code: string) {
    const stored = readStored<Kept>("drafts");
    this.kept = signal<Kept>(stored?.code === code ? stored : { code, offers: {}, partners: {} });
  }

  offer(seat: number, to: number): Draft {
    return this.kept.value.offers[`${seat} ${to}`] ?? NO_DRAFT;
  }

  setOffer(seat: number, to: number, draft: Draft): void {
    this.change({ offers: { ...this.kept.value.offers, [`${seat} ${to}`]: draft } });
  }

  counter(offer: ForTrade): Draft {
    const { counter } = this.kept.value;
    return counter?.to === JSON.stringify(offer) ? counter.draft : counterTo(offer);
  }

  setCounter(offer: ForTrade, draft: Draft): void {
    this.change({ counter: { to: JSON.stringify(offer), draft } });
  }

  dropCounter(): void {
    if (this.kept.value.counter) this.change({ counter: undefined });
  }

  /** The rival last chosen, if they are still in, or else the first. */
  partner(seat: number, view: View): number {
    const [rivals, chosen] = [rivalsOf(seat, view), this.kept.value.partners[seat]];
    return rivals.includes(chosen) ? chosen : rivals[0];
  }

  choose(seat: number, partner: number): void {
    this.change({ partners: { ...this.kept.value.partners, [seat]: partner } });
  }

  /** A bot's reason for rejecting a draft stays with it, to be read while it is edited. */
  keepRefusal(seat: number, to: number, words: Phrase, view: View): void {
    const draft = this.offer(seat, to);
    const { give, take } = termsOf(draft, view);
    const lastTurn = view.turns + view.players.length - 1;
    const answer = { words, to, give, take, view, promised: false, lastTurn };
    this.setOffer(seat, to, { ...draft, answer });
  }

  /** A deal ends the two players' drafts to each other, if they were about the same things. */
  settle({ maker, taker, give, take }: Traded): void {
    const dealt = [give, take].flatMap(({ deeds = [], jail_cards = [] }) => [
      ...deeds,
      ...jail_cards,
    ]);
    for (const [seat, to] of [
      [maker, taker],
      [taker, maker],
    ]) {
      const draft = this.offer(seat, to);
      const drafted = [draft.give, draft.take].flatMap(({ deeds, cards }) => [...deeds, ...cards]);
      if (drafted.some((item) => dealt.includes(item))) this.setOffer(seat, to, NO_DRAFT);
    }
  }

  private change(part: Partial<Kept>): void {
    this.kept.value = { ...this.kept.value, ...part };
    store("drafts", this.kept.value);
  }
}

export function rivalsOf(seat: number, { players }: View): number[] {
  return players.flatMap(({ out }, at) => (out || at === seat ? [] : [at]));
}
