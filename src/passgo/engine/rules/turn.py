"""Who starts, rolling, and passing the turn (S3, T1 to T3, J2, J3, H4)."""

from passgo.engine.action_context import Play
from passgo.engine.actions import EndTurn, Roll
from passgo.engine.decisions import Bill, Managing, Move, Rolling
from passgo.engine.events import Stayed, Threw, TurnBegan
from passgo.engine.formats.invalid import Invalid
from passgo.engine.rules import inflation, jail, movement, rent
from passgo.engine.rules.throws import outcome_of
from passgo.engine.settings import Settings

#: Only a record's own dice can tie for this long. A stored room holds fewer throws.
_MOST_THROWS_FOR_START = 30_000
_SEATS = range(Settings().most_players)
_ROLLING = tuple(map(Rolling, _SEATS))
_MANAGING = tuple(map(Managing, _SEATS))


def throw_for_start(play: Play) -> int:
    rivals = play.table.seats_in()
    while len(rivals) > 1:
        if play.luck.thrown > _MOST_THROWS_FOR_START:
            tied = f"after {_MOST_THROWS_FOR_START:,} throws, it is still a tie for who begins"
            raise Invalid("dice", tied)
        totals = {}
        for seat in rivals:
            dice = play.luck.throw()
            play.events.append(Threw(seat, dice, "start"))
            totals[seat] = sum(dice)
        rivals = [seat for seat in rivals if totals[seat] == max(totals.values())]
    return rivals[0]


def begin(play: Play, seat: int) -> None:
    table = play.table
    table.turn = seat
    table.turns += 1
    table.doubles = 0
    table.stack = [_ROLLING[seat]]
    play.events.append(TurnBegan(seat, table.turns))


def pass_on(play: Play, _action: EndTurn | None = None) -> None:
    players = play.table.players
    seat = (play.table.turn + 1) % len(players)
    while players[seat].out:
        seat = (seat + 1) % len(players)
    begin(play, seat)
    inflation.on_new_turn(play)


def roll(play: Play, action: Roll) -> None:
    table, seat = play.table, action.seat
    if table.claims:
        _lapse_others(play, seat)
    table.dice = first, second = dice = play.luck.throw()
    misses = table.players[seat].jail
    outcome = outcome_of(dice, misses, table.doubles)
    play.events.append(Threw(seat, dice, "move" if misses is None else "jail"))
    if first == second == 1:
        play.pay("bank", seat, table.settings.snake_eyes, "snake_eyes")
    if outcome.rolls_again or outcome.goes_to_jail:
        table.doubles += 1
    else:
        table.stack[0] = _MANAGING[seat]

    if outcome.goes_to_jail:
        jail.lock_up(play, seat, "doubles")
    elif misses is None:
        movement.move(play, seat, outcome.steps)
    elif outcome.freed_by:
        jail.free(play, seat, outcome.freed_by)
        table.stack.append(Move(seat, outcome.steps))
        if outcome.fine:
            table.stack.append(Bill(seat, play.taxman, outcome.fine, "fine"))
    else:
        table.players[seat].jail = misses + 1
        play.events.append(Stayed(seat, misses + 1))


def _lapse_others(play: Play, roller: int) -> None:
    rent.lapse(play, lambda claim: claim.payer != roller)
