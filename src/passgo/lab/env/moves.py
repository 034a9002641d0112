"""The fixed list of an agent's moves, which of them are open, and the action that each stands for.

There are too many deals to number, so an agent drafts one over several moves and then sends it.
"""

from typing import NamedTuple

from msgspec.structs import replace

from passgo.engine import actions as a
from passgo.engine.board import DECKS, DEEDS, SETS, SPACES
from passgo.engine.decisions import Proposal
from passgo.engine.options import Option, options
from passgo.engine.rules import rulebook
from passgo.engine.table import Table

DRAFTS_A_TURN = 3
_MOST_COUNTERS = 6
_PLAIN = ("roll", "pay_fine", "use_card", "end_turn", "buy", "decline", "pass", "accept", "reject")
_RAISES = (0, 10, 25, 50, 100, 200, 400, 800)
_SUMS = (10, 50, 200, 1000)
_STREETS = tuple(deed for deed in DEEDS if SPACES[deed].house_price)
_DECKS = tuple(DECKS)


class AgentMove(NamedTuple):
    verb: str
    number: int | None = None

    def __str__(self) -> str:
        return self.verb if self.number is None else f"{self.verb} {self.number}"


#: The order is public: trained policies depend on it.
MOVES = (
    *(AgentMove(verb) for verb in (*_PLAIN, "bankrupt")),
    *(AgentMove(verb, street) for verb in ("build", "sell") for street in _STREETS),
    *(AgentMove("sell_set", deeds[0]) for deeds in SETS.values() if deeds[0] in _STREETS),
    *(AgentMove(verb, deed) for verb in ("mortgage", "unmortgage") for deed in DEEDS),
    *(AgentMove("bid_up", more) for more in _RAISES),
    *(AgentMove("bid_to_build", street) for street in _STREETS),
    *(AgentMove("deal_with", ahead) for ahead in range(1, 8)),
    *(AgentMove("add_deed", deed) for deed in DEEDS),
    *(AgentMove("add_card", deck) for deck in range(len(_DECKS))),
    *(AgentMove(verb, cash) for verb in ("give_cash", "take_cash") for cash in _SUMS),
    AgentMove("send"),
    AgentMove("cancel"),
)


class DealDraft(NamedTuple):
    """A deal being put together. It only grows, so drafting always ends."""

    offer: a.Offer


#: What a move leads to: an action, a new state of the draft, or None for giving the draft up.
Open = dict[AgentMove, a.Action | DealDraft | None]


def open_moves(table: Table, seat: int, draft: DealDraft | None, *, may_draft: bool) -> Open:
    if draft:
        return _drafting(table, draft.offer)
    found: Open = {}
    for option in options(table, seat):
        if option.refusal or option.do in ("claim", "resign"):
            continue
        if option.do == "bid":
            found |= _bids(option, seat)
        elif option.do in ("offer", "counter"):
            for other in _partners(table, seat) if may_draft else ():
                ahead = (other - seat) % len(table.players)
                found[AgentMove("deal_with", ahead)] = DealDraft(a.Offer(seat, other))
        else:
            found[AgentMove(option.do, option.space)] = option.action(seat)
    return found


def _bids(option: Option, seat: int) -> Open:
    if option.space is not None:
        return {AgentMove("bid_to_build", option.space): option.action(seat)}
    least, most = option.least or 0, option.most or 0
    return {
        AgentMove("bid_up", up): a.Bid(seat, least + up) for up in _RAISES if least + up <= most
    }


def _partners(table: Table, seat: int) -> list[int]:
    offer = table.decision
    if isinstance(offer, Proposal):
        return [offer.maker] if offer.counters < _MOST_COUNTERS else []
    return table.seats_after(seat)


def _drafting(table: Table, offer: a.Offer) -> Open:
    found: Open = {AgentMove("cancel"): None}
    countering = isinstance(table.decision, Proposal)
    deal = a.Counter(offer.seat, offer.give, offer.take) if countering else offer
    if not rulebook.check(table, deal):
        found[AgentMove("send")] = deal
    for side, seat, facing in (("give", offer.seat, offer.take), ("take", offer.to, offer.give)):
        goods: a.Goods = getattr(offer, side)
        for move, more in _additions(table, seat, goods, side, with_cash=not facing.cash).items():
            found[move] = DealDraft(replace(offer, **{side: more}))
    return found


def _additions(
    table: Table, seat: int, goods: a.Goods, side: str, *, with_cash: bool
) -> dict[AgentMove, a.Goods]:
    player, more = table.players[seat], {}
    for deed in table.deeds_of(seat):
        if deed not in goods.deeds and not table.set_is_built(deed):
            more[AgentMove("add_deed", deed)] = replace(goods, deeds=(*goods.deeds, deed))
    for card in player.jail_cards:
        if card not in goods.jail_cards:
            cards = (*goods.jail_cards, card)
            more[AgentMove("add_card", _DECKS.index(card))] = replace(goods, jail_cards=cards)
    for cash in _SUMS if with_cash else ():
        if goods.cash + cash <= player.cash:
            more[AgentMove(f"{side}_cash", cash)] = replace(goods, cash=goods.cash + cash)
    return more
