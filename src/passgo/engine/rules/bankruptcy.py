"""Going out of the game, and its end (D2 to D6, E1)."""

from typing import cast

from passgo.engine.action_context import Play
from passgo.engine.actions import Bankrupt, Goods, Mortgage, Resign, SellSet
from passgo.engine.decisions import Bill, Frame, Move, NextTurn, Sale
from passgo.engine.events import WentOut, Won
from passgo.engine.refusal import Refusal
from passgo.engine.rules import buildings, mortgage, rent, trade
from passgo.engine.table import Table
from passgo.text.phrase import phrase


def check_bankrupt(table: Table, action: Bankrupt) -> Refusal | None:
    worth = table.worth(action.seat)
    if worth < cast("Bill", table.stack[-1]).amount:
        return None
    return Refusal("D2", phrase("refusal.can_pay", amount=worth))


def bankrupt(play: Play, action: Bankrupt) -> None:
    payee = cast("Bill", play.table.stack[-1]).payee
    _go_out(play, action.seat, payee if isinstance(payee, int) else None, resigned=False)


def check_resign(table: Table, action: Resign) -> Refusal | None:
    if any(claim.payer == action.seat for claim in table.claims):
        return Refusal("R7", phrase("refusal.claim_open"))
    return None


def resign(play: Play, action: Resign) -> None:
    _go_out(play, action.seat, None, resigned=True)


def force_payment(play: Play, bill: Bill) -> None:
    """A timeout in debt (D5). Sell and mortgage everything, and go bankrupt if still short."""
    _liquidate(play, bill.seat)
    if play.table.players[bill.seat].cash < bill.amount:
        bankrupt(play, Bankrupt(bill.seat))


def _liquidate(play: Play, seat: int) -> None:
    table = play.table
    held = table.deeds_of(seat)
    for deed in held:
        if table.level[deed]:
            buildings.sell_set(play, SellSet(seat, deed))
    for deed in held:
        if not table.mortgaged[deed]:
            mortgage.mortgage(play, Mortgage(seat, deed))


def _go_out(play: Play, seat: int, heir: int | None, *, resigned: bool) -> None:
    table = play.table
    _liquidate(play, seat)
    aftermath = _leave_to_bank(play, seat) if heir is None else _leave_to(play, seat, heir)
    player = table.players[seat]
    player.out = True
    player.jail = None
    player.first_lap = False
    player.left = sum(other.out for other in table.players)
    play.events.append(WentOut(seat, heir, resigned))
    rent.lapse(play, lambda claim: seat in (claim.owner, claim.payer))

    remaining = table.seats_in()
    if len(remaining) == 1:
        table.winner = remaining[0]
        table.stack = []
        play.events.append(Won(table.winner))
        return
    table.stack = [frame for frame in table.stack if not _needs(frame, seat)] + aftermath
    if table.turn == seat:
        table.stack[0] = NextTurn()


def _needs(frame: Frame, seat: int) -> bool:
    if isinstance(frame, Bill):
        return seat in (frame.seat, frame.payee)
    return isinstance(frame, Move) and frame.seat == seat


def _leave_to(play: Play, seat: int, heir: int) -> list[Frame]:
    player, held = play.table.players[seat], play.table.deeds_of(seat)
    play.pay(seat, heir, player.cash, "estate")
    trade.hand_over(play.table, seat, heir, Goods(0, tuple(held), player.jail_cards))
    return [Bill(heir, "bank", mortgage.transfer_fees(play.table, held), "interest")]


def _leave_to_bank(play: Play, seat: int) -> list[Frame]:
    table = play.table
    player, held = table.players[seat], table.deeds_of(seat)
    play.pay(seat, "bank", player.cash, "estate")
    for deck in player.jail_cards:
        play.luck.piles[deck].return_jail_card()
    player.jail_cards = ()
    for deed in held:
        table.owner[deed] = None
        table.mortgaged[deed] = False
    return [Sale(deed) for deed in reversed(held)]
