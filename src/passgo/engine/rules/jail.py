"""Going to jail and getting out (T4, J1)."""

from typing import Literal

from passgo.engine.action_context import Play
from passgo.engine.actions import PayFine, UseCard
from passgo.engine.board import JAIL, JAIL_FINE
from passgo.engine.decisions import NextTurn
from passgo.engine.events import Freed, Jailed
from passgo.engine.refusal import Refusal, short_of
from passgo.engine.table import Table
from passgo.text.phrase import phrase

MOST_MISSES = 3
_NOT_JAILED = Refusal("J1", phrase("refusal.not_in_jail"))


def lock_up(play: Play, seat: int, cause: Literal["doubles", "space", "card"]) -> None:
    player = play.table.players[seat]
    player.at = JAIL
    player.jail = 0
    play.table.stack[0] = NextTurn()
    play.events.append(Jailed(seat, cause))


def check_pay_fine(table: Table, action: PayFine) -> Refusal | None:
    player = table.players[action.seat]
    return _NOT_JAILED if player.jail is None else short_of("J1", JAIL_FINE, player.cash)


def pay_fine(play: Play, action: PayFine) -> None:
    play.pay(action.seat, play.taxman, JAIL_FINE, "fine")
    free(play, action.seat, "fine")


def check_use_card(table: Table, action: UseCard) -> Refusal | None:
    player = table.players[action.seat]
    if player.jail is None:
        return _NOT_JAILED
    return None if player.jail_cards else Refusal("J1", phrase("refusal.no_jail_card"))


def use_card(play: Play, action: UseCard) -> None:
    player = play.table.players[action.seat]
    play.luck.piles[player.jail_cards[0]].return_jail_card()
    player.jail_cards = player.jail_cards[1:]
    free(play, action.seat, "card")


def free(play: Play, seat: int, by: Literal["fine", "card", "doubles", "time"]) -> None:
    play.table.players[seat].jail = None
    play.events.append(Freed(seat, by))
