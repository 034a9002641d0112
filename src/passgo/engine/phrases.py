"""Which phrase tells each event, card and move."""

from typing import assert_never

from msgspec import UNSET

from passgo.engine import actions as a
from passgo.engine import events as e
from passgo.engine.board import DECKS, JAIL, SET_NAME, Deck
from passgo.text.phrase import Argument, Phrase, phrase

_CARD_ARGUMENTS = {"advance": ("space",), "repairs": ("house", "hotel"), "back": ()}
#: Releases 0.1 and 0.2 stored a card's English, and not which of its copies it was. These are their
#: words, copy by copy. They are part of that format, so they stay when a catalogue changes.
_RELEASED_WORDS = {
    ("chance", "next_railroad"): ("Catch the express", "Only first class"),
    ("chest", "collect_100"): ("runaway parrot", "street fair", "old friend"),
    ("chest", "pay_50"): ("ate a sock", "sponsored a runner"),
}


def of_event(event: e.Event, turn: int) -> Phrase:
    """`turn` is the number of the turn in which the event happened."""
    match event:
        case e.Paid():
            return _payment(event)
        case e.TurnBegan(seat):
            return phrase("event.turn", player=seat)
        case e.Threw(seat, (first, second), purpose):
            if first == second and purpose in ("move", "jail"):
                return phrase(f"event.doubles.{purpose}", player=seat, first=first)
            return phrase(f"event.threw.{purpose}", player=seat, first=first, second=second)
        case e.Moved(seat, to, steps):
            if to == JAIL:
                return phrase("event.visiting", player=seat)
            return phrase("event.moved_back" if steps < 0 else "event.moved", player=seat, space=to)
        case e.Jailed(seat, cause):
            return phrase("event.speeding" if cause == "doubles" else "event.jailed", player=seat)
        case e.Stayed(seat, misses):
            return phrase("event.stayed", player=seat, count=misses)
        case e.Freed(seat, by):
            return phrase(f"event.freed.{by}", player=seat)
        case e.CardDrawn(seat, deck, card):
            return phrase(f"event.drew.{deck}", player=seat, card=of_card(deck, card, turn))
        case e.RentNoted(owner, payer, amount, space):
            return phrase("event.rent_due", payee=owner, payer=payer, amount=amount, space=space)
        case e.RentLapsed(owner, payer, amount):
            return phrase("event.rent_lapsed", payee=owner, payer=payer, amount=amount)
        case e.FellShort(seat, payee, amount):
            return phrase("event.fell_short", payer=seat, payee=payee, amount=amount)
        case e.Declined(seat, space):
            return phrase("event.declined", player=seat, space=space)
        case e.AuctionOpened(lot):
            if isinstance(lot, int):
                return phrase("event.auction.deed", space=lot)
            return phrase(f"event.auction.{lot}")
        case e.BidPlaced(bidder, amount):
            return phrase("event.bid", player=bidder, amount=amount)
        case e.Passed(seat):
            return phrase("event.passed", player=seat)
        case e.WentUnsold(space):
            return phrase("event.unsold", space=space)
        case e.Offered(seat, to, give, take, counter):
            key = "event.countered" if counter else "event.offered"
            return phrase(key, player=seat, other=to, **of_terms(give, take))
        case e.Rejected(seat, maker):
            return phrase("event.rejected", player=seat, other=maker)
        case e.Withdrew(seat):
            return phrase("event.withdrew", player=seat)
        case e.Traded(maker, taker, give, take):
            return phrase("event.traded", player=taker, other=maker, **of_terms(give, take))
        case e.TimedOut(seat):
            return phrase("event.timed_out", player=seat)
        case e.WentOut(seat, heir, resigned):
            key = "event.resigned" if resigned else "event.bankrupt"
            return phrase(key, player=seat, payee="bank" if heir is None else heir)
        case e.Won(seat):
            return phrase("event.won", player=seat)
        case e.Dealt(seat, deeds):
            return phrase("event.dealt", player=seat, deeds=[*deeds])
        case e.RentWaived(owner, payer, space):
            return phrase("event.rent_waived", payee=owner, payer=payer, space=space)
        case e.TooEarlyToBuy(seat, space):
            return phrase("event.too_early", player=seat, space=space)
        case e.FirstLapEnded(seat):
            return phrase("event.first_lap_ended", player=seat)
        case e.RentsRose(percent):
            return phrase("event.rents_rose", count=percent)
        case _:
            assert_never(event)


def has_several_phrases(event: e.Event) -> bool:
    """If so, the event alone does not show how it was told."""
    return isinstance(event, e.CardDrawn) and DECKS[event.deck].count(event.card) > 1


def of_told_event(event: e.Event, text: str) -> Phrase:
    """For a line of the log that was stored without its phrase."""
    if not isinstance(event, e.CardDrawn):
        return of_event(event, 0)
    copies = _RELEASED_WORDS.get((event.deck, event.card), ())
    return of_event(event, next((at for at, words in enumerate(copies) if words in text), 0))


def of_card(deck: Deck, card: str, turn: int) -> Phrase:
    """Copies of a card are alike to the rules, so the turn's number picks among their texts."""
    verb, *words = card.split("_")
    numbers = [int(word) for word in words if word.isdigit()]
    copies = DECKS[deck].count(card)
    key = f"card.{deck}.{card}" + (f".{turn % copies + 1}" if copies > 1 else "")
    return Phrase(key, dict(zip(_CARD_ARGUMENTS.get(verb, ("amount",)), numbers, strict=False)))


def of_move(action: a.Action) -> Phrase:
    """A move not yet made, for a hint or a review."""
    key = f"move.{a.verb(type(action))}"
    match action:
        case a.Bid(amount=amount, space=space):
            if space is UNSET:
                return phrase(key, amount=amount)
            return phrase("move.bid_to_build", amount=amount, space=space)
        case a.Offer(to=to, give=give, take=take):
            return phrase(key, other=to, **of_terms(give, take))
        case a.Counter(give=give, take=take):
            return phrase(key, **of_terms(give, take))
        case a.SellSet(space=space):
            return phrase(key, set=of_set(space))
        case a.Build() | a.Sell() | a.Mortgage() | a.Unmortgage():
            return phrase(key, space=action.space)
    return phrase(key)


def _payment(paid: e.Paid) -> Phrase:
    args: dict[str, Argument] = {"payer": paid.payer, "payee": paid.payee, "amount": paid.amount}
    if paid.space is None:
        why = "inherited_interest" if paid.why == "interest" else paid.why
        return Phrase(f"event.paid.{why}", args)
    if paid.why == "set_sale":
        args["set"] = of_set(paid.space)
    else:
        args["space"] = paid.space
    return Phrase(f"event.paid.{paid.why}", args)


def of_set(space: int) -> Phrase:
    return Phrase(f"set.{SET_NAME[space]}")


def of_terms(give: a.Goods, take: a.Goods) -> dict[str, Argument]:
    return {"give": _items(give), "take": _items(take)}


def _items(goods: a.Goods) -> list[int | Phrase]:
    items: list[int | Phrase] = [*goods.deeds]
    items += [Phrase(f"goods.jail_card.{deck}") for deck in goods.jail_cards]
    if goods.cash:
        items.append(phrase("goods.cash", amount=goods.cash))
    return items or [Phrase("goods.nothing")]
