"""Moves not yet made, in words: for hints and reviews. Players stand as `{seat}`, as in `words`."""

from msgspec import UNSET

from passgo.engine import actions as a
from passgo.engine.board import SET_NAME, SPACES
from passgo.engine.words import tell_goods

_PLAIN: dict[type[a.Action], str] = {
    a.Roll: "roll",
    a.PayFine: "pay the jail fine",
    a.UseCard: "use the jail card",
    a.EndTurn: "end the turn",
    a.Buy: "buy the deed",
    a.Decline: "decline the deed",
    a.Pass: "pass",
    a.Claim: "ask for the rent",
    a.Accept: "accept the offer",
    a.Reject: "reject the offer",
    a.Withdraw: "withdraw the offer",
    a.Bankrupt: "go bankrupt",
    a.Resign: "resign",
    a.Timeout: "let the time run out",
    a.Build: "build on {}",
    a.Sell: "sell a building on {}",
    a.Mortgage: "mortgage {}",
    a.Unmortgage: "lift the mortgage on {}",
}


def phrase(action: a.Action) -> str:
    """What fits after "would".

    >>> phrase(a.Offer(0, 2, a.Goods(cash=500), a.Goods(deeds=(39,))))
    'offer {2} $500 for Boardwalk'
    """
    match action:
        case a.Bid(amount=amount, space=space):
            where = "" if space is UNSET else f" to build on {SPACES[space].name}"
            return f"bid ${amount:,}{where}"
        case a.Offer(to=to, give=give, take=take):
            return f"offer {{{to}}} {tell_goods(give)} for {tell_goods(take)}"
        case a.Counter(give=give, take=take):
            return f"counter with {tell_goods(give)} for {tell_goods(take)}"
        case a.SellSet(space=space):
            return f"sell every building in the {SET_NAME[space].replace('_', ' ')} set"
        case a.Build() | a.Sell() | a.Mortgage() | a.Unmortgage():
            return _PLAIN[type(action)].format(SPACES[action.space].name)
    return _PLAIN[type(action)]
