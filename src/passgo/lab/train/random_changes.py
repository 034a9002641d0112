"""Moves forced at random. Bots alone would never show the model what a bad deal leads to."""

from passgo.bots.heuristic import building
from passgo.bots.search.gain_by_price import COARSE, my_limit
from passgo.bots.search.swap_gains import by_own_heuristics
from passgo.engine.board import LIFT
from passgo.lab.simulator.bot_game import BotGame
from passgo.lab.simulator.games import any_of
from passgo.playout import moves
from passgo.playout.deed_masks import ALL_SETS, SET_AT, DeedMask, bits, price_of, set_numbers
from passgo.playout.dice_and_decks import Stream, below, fraction
from passgo.playout.flat_table import (
    AT_LARGE,
    HOUSE_PRICES,
    PRICES,
    FlatTable,
    rivals_of,
    spare_deeds,
    worth,
)
from passgo.playout.rules.deals import Swap, carry_out


def vary(game: BotGame, stream: Stream) -> None:
    """It may leave a player with less than no cash, but never more than they can raise."""
    table, kind = game.table, below(stream, 100)
    seat = any_of(stream, table.seats_in)
    if kind < 25 and table.free:
        deed = any_of(stream, table.free)
        table.cash[seat] -= min(worth(table, seat), int(PRICES[deed] * 2.5 * fraction(stream)))
        moves.hand_over(table, 1 << deed, seat)
    elif kind < 45 and table.all_sets:
        _vary_buildings(game, stream, any_of(stream, table.all_sets))
    elif 45 <= kind < 52:
        table.cash[seat] += max(-worth(table, seat), below(stream, 600) - 300)
    elif 52 <= kind < 58 and table.held[seat] & ~table.built_sets:
        deed = any_of(stream, table.held[seat] & ~table.built_sets)
        if not table.mortgaged >> deed & 1:
            moves.mortgage(table, deed)
        elif table.cash[seat] >= LIFT[deed]:
            moves.lift(table, deed)
    elif 58 <= kind < 70 and table.jail[table.turn] != AT_LARGE and not table.thrown:
        table.jail[table.turn] = AT_LARGE
    else:
        on_turn = table.thrown and not game.cut_short
        _force_deal(game, stream, table.turn if on_turn else seat)
    table.moved = 0


def _vary_buildings(game: BotGame, stream: Stream, street: int) -> None:
    """Build more on a set, or less: as if the last buildings had not been bought."""
    table = game.table
    seat, more = table.owner[street], below(stream, 2)
    for _ in range(1 + below(stream, 5)):
        site = building.next_site(table, SET_AT[street], 0.0, True)
        if more or not table.built_sets >> street & 1:
            if not site:
                return
            while table.cash[seat] < HOUSE_PRICES[site] + LIFT[site] and spare_deeds(table, seat):
                moves.mortgage(table, any_of(stream, spare_deeds(table, seat)))
            if not building.spend_on(table, game.bots[seat], site, 0):
                return
        elif table.houses >= 4:
            for each in bits(SET_AT[street]):
                if table.level[each] > table.level[street]:
                    street = each
            moves.set_level(table, street, table.level[street] - 1)
            table.cash[seat] += HOUSE_PRICES[street]


def _force_deal(game: BotGame, stream: Stream, seat: int) -> None:
    table, bot = game.table, game.bots[seat]
    swap = random_swap(table, stream, seat)
    other, take = swap.other, swap.take
    curve = by_own_heuristics(table, bot, swap, COARSE)
    least = moves.transfer_fees(table, swap.give) - table.cash[other]
    most = table.cash[seat] - moves.transfer_fees(table, take)
    spread = (100 + price_of(take | swap.give)) * (fraction(stream) - fraction(stream))
    cash = min(most, max(least, int(my_limit(curve, 0.5) + spread)))
    if (take or swap.give) and least <= most:
        carry_out(game.table, seat, swap, cash, 0)


def random_swap(table: FlatTable, stream: Stream, seat: int) -> Swap:
    other = any_of(stream, rivals_of(table, seat))
    take = _wanted(table, stream, seat, other, 0)
    return Swap(other, take, _wanted(table, stream, other, seat, set_numbers(take)))


def _wanted(table: FlatTable, stream: Stream, seat: int, other: int, barred: int) -> DeedMask:
    """Some of the other's deeds: most often their part of a set that the seat has part of."""
    theirs, wanted = table.held[other] & ~table.built_sets, 0
    shared = set_numbers(theirs) & set_numbers(table.held[seat]) & ~barred
    split = 0
    for number in bits(shared):
        if not ALL_SETS[number] & ~theirs & ~table.held[seat]:
            split |= 1 << number
    kind = below(stream, 10)
    if kind < 7 and shared:
        wanted = theirs & ALL_SETS[any_of(stream, split if split and kind < 5 else shared)]
    elif kind == 7 and theirs:
        wanted = theirs & SET_AT[any_of(stream, theirs)]
    for _ in range(2):
        if theirs and below(stream, 5) == 0:
            wanted |= 1 << any_of(stream, theirs)
    return wanted
