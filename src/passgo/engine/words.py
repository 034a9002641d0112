"""Events told in words, for the log and for `passgo replay`.

A player stands in the text as `{seat}`, so that names, which are users' text, never pass through.
"""

import re
from collections.abc import Sequence
from typing import assert_never

from passgo.engine import events as e
from passgo.engine.actions import Goods
from passgo.engine.board import JAIL, SET_NAME, SPACES
from passgo.engine.card_texts import card_text

_DECK_NAMES = {"chance": "Chance", "chest": "Community Chest"}
_PAYMENTS: dict[e.Why, str] = {
    "salary": "{payee} collected a salary of {amount}.",
    "rent": "{payer} paid {payee} {amount} rent for {space}.",
    "tax": "{payer} paid {amount} {space} to {payee}.",
    "fine": "{payer} paid the {amount} jail fine to {payee}.",
    "card": "{payer} paid {payee} {amount} for the card.",
    "pot": "{payee} took the pot of {amount}.",
    "purchase": "{payer} bought {space} for {amount}.",
    "auction": "{payer} won {space} for {amount}.",
    "house": "{payer} built a house on {space} for {amount}.",
    "hotel": "{payer} built a hotel on {space} for {amount}.",
    "house_sale": "{payee} sold a house on {space} for {amount}.",
    "hotel_sale": "{payee} sold the hotel on {space} for {amount}.",
    "set_sale": "{payee} sold every building in the {set} set for {amount}.",
    "mortgage": "{payee} mortgaged {space} for {amount}.",
    "unmortgage": "{payer} lifted the mortgage on {space} for {amount}.",
    "interest": "{payer} paid the bank {amount} interest on {space}.",
    "trade": "{payer} paid {payee} {amount} in the deal.",
    "estate": "{payer} handed their last {amount} to {payee}.",
}
_JAILED = {
    "doubles": "{} threw doubles three times and went to jail.",
    "space": "{} went to jail.",
    "card": "{} went to jail.",
}
_FREED = {
    "fine": "{} left jail.",
    "card": "{} used a jail card and left jail.",
    "doubles": "{} left jail on doubles.",
    "time": "{} missed a third time, and must pay the fine and leave.",
}
_THROWN = {
    "start": " to see who starts",
    "move": "",
    "jail": " in jail",
    "utility": " for the rent",
}


def tell(event: e.Event, turn: int) -> str:
    """One sentence. `turn` is the number of the turn in which the event happened."""
    match event:
        case e.TurnBegan(seat):
            return f"{_who(seat)}'s turn"
        case e.Threw(seat, (first, second), purpose):
            doubles = first == second and purpose in ("move", "jail")
            throw = f"double {first}s" if doubles else f"{first} and {second}"
            return f"{_who(seat)} threw {throw}{_THROWN[purpose]}."
        case e.Moved(seat, to, steps):
            where = "Just Visiting" if to == JAIL else SPACES[to].name
            return f"{_who(seat)} moved {'back ' if steps < 0 else ''}to {where}."
        case e.Jailed(seat, cause):
            return _JAILED[cause].format(_who(seat))
        case e.Stayed(seat, misses):
            return f"{_who(seat)} stays in jail (miss {misses} of 3)."
        case e.Freed(seat, by):
            return _FREED[by].format(_who(seat))
        case e.CardDrawn(seat, deck, card):
            return f"{_who(seat)} drew {_DECK_NAMES[deck]}: “{card_text(deck, card, turn)}”"
        case e.Paid():
            return _payment(event)
        case e.RentNoted(owner, payer, amount, space):
            return f"{_who(owner)} may ask {_who(payer)} for ${amount:,} rent for {_lot(space)}."
        case e.RentLapsed(owner, payer, amount):
            return f"{_who(owner)} can no longer ask {_who(payer)} for the ${amount:,} rent."
        case e.FellShort(seat, payee, amount):
            return f"{_who(seat)} owes {_who(payee)} ${amount:,} and is short of cash."
        case e.Declined(seat, space):
            return f"{_who(seat)} declined {_lot(space)}."
        case e.AuctionOpened(lot):
            return _capital(f"{_lot(lot)} is up for auction.")
        case e.BidPlaced(bidder, amount):
            return _capital(f"{_who(bidder)} bid ${amount:,}.")
        case e.Passed(seat):
            return f"{_who(seat)} passed."
        case e.WentUnsold(space):
            return f"{_lot(space)} stays with the bank."
        case e.Offered(seat, to, give, take, counter):
            verb = f"countered, offering {_who(to)}" if counter else f"offered {_who(to)}"
            return f"{_who(seat)} {verb} {tell_goods(give)} for {tell_goods(take)}."
        case e.Rejected(seat, maker):
            return f"{_who(seat)} rejected {_who(maker)}'s offer."
        case e.Withdrew(seat):
            return f"{_who(seat)} withdrew the offer."
        case e.Traded(maker, taker, give, take):
            got = f"{tell_goods(give)} from {_who(maker)}"
            return f"{_who(taker)} accepted {got} for {tell_goods(take)}."
        case e.TimedOut(seat):
            return f"{_who(seat)} ran out of time."
        case e.WentOut(seat, heir, resigned):
            how = "resigned" if resigned else "went bankrupt"
            gainer = _who("bank" if heir is None else heir)
            return f"{_who(seat)} {how}, leaving everything to {gainer}."
        case e.Won(seat):
            return f"{_who(seat)} won the game."
        case _:
            assert_never(event)


def with_names(text: str, names: Sequence[str]) -> str:
    return re.sub(r"\{(\d)\}", lambda found: names[int(found[1])], text)


def _payment(paid: e.Paid) -> str:
    space = paid.space
    sentence = _PAYMENTS[paid.why].format(
        payer=_who(paid.payer),
        payee=_who(paid.payee),
        amount=f"${paid.amount:,}",
        space="the inherited mortgages" if space is None else _lot(space),
        set="" if space is None else SET_NAME[space].replace("_", " "),
    )
    return _capital(sentence)


def _who(party: e.Party) -> str:
    return f"{{{party}}}" if isinstance(party, int) else f"the {party}"


def _lot(lot: e.Lot) -> str:
    return SPACES[lot].name if isinstance(lot, int) else f"the last {lot}"


def tell_goods(goods: Goods) -> str:
    items = [_lot(deed) for deed in goods.deeds]
    items += [f"the {_DECK_NAMES[deck]} jail card" for deck in goods.jail_cards]
    if goods.cash:
        items.append(f"${goods.cash:,}")
    *rest, last = items or ["nothing"]
    return f"{', '.join(rest)} and {last}" if rest else last


def _capital(sentence: str) -> str:
    return sentence[0].upper() + sentence[1:]
