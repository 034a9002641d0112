"""Who may do what at each decision (W1, W2), and which rule checks and carries out each action."""

from collections.abc import Callable
from typing import Any, cast

from passgo.engine import actions as a
from passgo.engine.action_context import Play
from passgo.engine.actions import Action
from passgo.engine.decisions import (
    Auction,
    Bill,
    Buying,
    Decision,
    Managing,
    Move,
    Proposal,
    Rolling,
    Sale,
)
from passgo.engine.events import FellShort, TimedOut
from passgo.engine.formats.coerce import is_plain
from passgo.engine.refusal import Refusal
from passgo.engine.rules import (
    auction,
    bankruptcy,
    buildings,
    inflation,
    jail,
    mortgage,
    movement,
    purchase,
    rent,
    trade,
    turn,
)
from passgo.engine.table import Table
from passgo.text.phrase import phrase, verbatim

Kinds = tuple[type[Action], ...]

RAISE: Kinds = (a.Sell, a.Mortgage)
MANAGE: Kinds = (a.Build, a.Unmortgage, *RAISE, a.Offer)

_ON_THE_MOVE: dict[type[Decision], Kinds] = {
    Rolling: (a.Roll, a.PayFine, a.UseCard, a.Claim, *MANAGE, a.Resign, a.Timeout, a.Inflate),
    Managing: (a.EndTurn, a.Claim, *MANAGE, a.Resign, a.Timeout, a.Inflate),
    Buying: (a.Buy, a.Decline, *RAISE, a.Offer, a.Timeout),
    Bill: (*RAISE, a.SellSet, a.Offer, a.Bankrupt, a.Timeout),
    Proposal: (a.Accept, a.Reject, a.Counter, a.Timeout),
}
_OWN_MOVES = {on: frozenset(_ON_THE_MOVE.get(on, ())) for on in (*_ON_THE_MOVE, Auction)}
_BIDDING: Kinds = (a.Bid, a.Pass, a.Timeout)
_BIDDING_FOR_A_DEED: Kinds = (*_BIDDING, *RAISE)
_ANYTIME: Kinds = (a.Claim, *MANAGE)

_NOT_PLAIN = Refusal("W1", verbatim("That action holds a value of the wrong type."))

_CHOICES = frozenset((Rolling, Managing, Buying, Auction, Proposal))

_TIMEOUTS: dict[type[Decision], Callable[[int], Action]] = {
    Rolling: a.Roll,
    Managing: a.EndTurn,
    Buying: a.Decline,
    Auction: a.Pass,
    Proposal: a.Reject,
    Bill: a.Timeout,
}
_FIRST: dict[type[Decision], str] = {
    Rolling: "refusal.first.roll",
    Managing: "refusal.first.manage",
    Buying: "refusal.first.buy",
    Auction: "refusal.first.bid",
    Proposal: "refusal.first.answer",
    Bill: "refusal.first.debt",
}


def permitted(table: Table, decision: Decision, seat: int) -> Kinds:
    """The kinds of action that a seat still in the game may try now."""
    if type(decision) is Auction:
        if seat not in decision.waiting:
            return ()
        return _BIDDING_FOR_A_DEED if type(decision.lot) is int else _BIDDING
    if decision.seat == seat:
        return _ON_THE_MOVE[type(decision)]
    if isinstance(decision, (Rolling, Managing)):
        return _ANYTIME if table.settings.anytime else (a.Claim,)
    return (a.Withdraw,) if isinstance(decision, Proposal) and decision.maker == seat else ()


def check(table: Table, action: Action) -> Refusal | None:
    """The check behind `Game.check`, `options` and `apply`. It allows only plain actions."""
    if not table.stack:
        return Refusal("E1", phrase("refusal.game_over"))
    decision: Any = table.stack[-1]
    kind = type(action)
    # Fast path: a move by the seat that is waited on. `is` also proves the seat a plain int.
    if kind in _OWN_MOVES[type(decision)] and decision.seat is action.seat:
        if kind not in _CHECKS:
            return None
        return _CHECKS[kind](table, action) if is_plain(action) else _NOT_PLAIN
    if refusal := _check_permitted(table, decision, action):
        return refusal
    return _CHECKS[kind](table, action) if kind in _CHECKS else None


def _check_permitted(table: Table, decision: Decision, action: Action) -> Refusal | None:
    if not is_plain(action):
        return _NOT_PLAIN
    seat = action.seat
    if not 0 <= seat < len(table.players):
        return Refusal("W1", phrase("refusal.no_seat", count=seat))
    if table.players[seat].out:
        return Refusal("W1", phrase("refusal.out"))
    kinds = permitted(table, decision, seat)
    if type(action) in kinds:
        return None
    if a.Timeout in kinds:
        return Refusal("W1", phrase(_FIRST[type(decision)]))
    if isinstance(decision, Auction) and decision.leader == action.seat:
        return Refusal("A4", phrase("refusal.high_bid"))
    return Refusal("W1", phrase("refusal.not_your_move"))


def timeout_action(decision: Decision, seat: int) -> Action:
    """The action that a timeout plays. In debt that is `Timeout` itself (D5)."""
    return _TIMEOUTS[type(decision)](seat)


def carry_out(play: Play, action: Action) -> None:
    """Do a checked action, and then all that follows until someone must choose."""
    table = play.table
    # A debt that was already open, perhaps under an offer, is not announced again.
    before = table.stack[-1]
    if type(before) is Proposal:
        before = table.stack[-2]
    _EFFECTS[type(action)](play, action)
    while table.stack:
        frame = table.stack[-1]
        if type(frame) in _CHOICES:
            return
        if type(frame) is Bill:
            if table.players[frame.seat].cash < frame.amount:
                if frame is not before:
                    play.events.append(FellShort(frame.seat, frame.payee, frame.amount))
                return
            table.stack.pop()
            play.pay(frame.seat, frame.payee, frame.amount, frame.why, frame.space)
        elif type(frame) is Move:
            table.stack.pop()
            movement.move(play, frame.seat, frame.steps)
        elif type(frame) is Sale:
            table.stack.pop()
            auction.open_for_deed(play, frame.space)
        else:
            turn.pass_on(play)


def _time_out(play: Play, action: a.Timeout) -> None:
    decision = cast("Decision", play.table.decision)
    play.events.append(TimedOut(action.seat))
    if isinstance(decision, Bill):
        bankruptcy.force_payment(play, decision)
    else:
        meant = timeout_action(decision, action.seat)
        _EFFECTS[type(meant)](play, meant)


_CHECKS: dict[type[Action], Callable[[Table, Any], Refusal | None]] = {
    a.PayFine: jail.check_pay_fine,
    a.UseCard: jail.check_use_card,
    a.Buy: purchase.check_buy,
    a.Bid: auction.check_bid,
    a.Claim: rent.check_claim,
    a.Build: buildings.check_build,
    a.Sell: buildings.check_sell,
    a.SellSet: buildings.check_sell_set,
    a.Mortgage: mortgage.check_mortgage,
    a.Unmortgage: mortgage.check_unmortgage,
    a.Offer: trade.check_offer,
    a.Counter: trade.check_counter,
    a.Accept: trade.check_accept,
    a.Bankrupt: bankruptcy.check_bankrupt,
    a.Resign: bankruptcy.check_resign,
    a.Inflate: inflation.check_inflate,
}
_EFFECTS: dict[type[Action], Callable[[Play, Any], None]] = {
    a.Roll: turn.roll,
    a.EndTurn: turn.pass_on,
    a.PayFine: jail.pay_fine,
    a.UseCard: jail.use_card,
    a.Buy: purchase.buy,
    a.Decline: purchase.decline,
    a.Bid: auction.bid,
    a.Pass: auction.pass_,
    a.Claim: rent.claim,
    a.Build: purchase.build,
    a.Sell: buildings.sell,
    a.SellSet: buildings.sell_set,
    a.Mortgage: mortgage.mortgage,
    a.Unmortgage: mortgage.unmortgage,
    a.Offer: trade.offer,
    a.Counter: trade.counter,
    a.Accept: trade.accept,
    a.Reject: trade.reject,
    a.Withdraw: trade.withdraw,
    a.Bankrupt: bankruptcy.bankrupt,
    a.Resign: bankruptcy.resign,
    a.Timeout: _time_out,
    a.Inflate: inflation.rise,
}
