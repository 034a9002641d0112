"""How a haggler finds its next offer. The simulator compiles this too.

It asks what each rival would take for many swaps, as a person may at the table, and offers exactly
that for the one that its model likes best.
"""

from passgo.bots.bot_context import NO_MODEL, BotContext
from passgo.bots.learned.evaluator import Outlook
from passgo.bots.memory import MOST_ASKS, past_asks
from passgo.bots.search import deal_conditions
from passgo.bots.search.candidate_swaps import list_swaps_with
from passgo.bots.search.gain_by_price import FINE, my_limit
from passgo.bots.search.offering import NO_SWAP, deeds_to_look_at, note_look
from passgo.bots.search.shortlist import (
    NO_DEAL,
    append,
    keep_best,
    keep_some,
    most_promising,
    put,
    swap_at,
)
from passgo.bots.search.swap_gains import by_own_heuristics, forget_no_deal
from passgo.lab.yardsticks.haggler_bundles import extend, gain_at, their_price
from passgo.playout.deed_masks import SET_AT, bits
from passgo.playout.flat_table import FlatTable, rivals_of
from passgo.playout.moves import transfer_fees
from passgo.playout.rules.deals import Swap

#: As many as a room allows in a round.
_MOST_OFFERS = 5
#: The swaps for which it asks Smartest itself, after a guess by Smartest's heuristics.
_MOST_ASKED = 8


def next_haggle(
    table: FlatTable, bot: BotContext, players: list[BotContext], outlook: Outlook
) -> tuple[Swap, int]:
    """`players` are the bots that it takes its rivals for, by seat."""
    shortlist = bot.shortlist
    if bot.memory.offers >= _MOST_OFFERS:
        return NO_SWAP, 0
    if deeds_to_look_at(table, bot):
        _look(table, bot, players, outlook)
    while shortlist.count and shortlist.looked_in == table.turns:
        at = most_promising(shortlist, 0)
        if shortlist.promise[at] <= bot.style.deal_margin:
            break
        swap, shortlist.promise[at] = swap_at(shortlist, at), NO_DEAL
        return swap, their_price(table, bot, players[swap.other], outlook, swap)
    return NO_SWAP, 0


def _look(table: FlatTable, bot: BotContext, players: list[BotContext], outlook: Outlook) -> None:
    shortlist, seat = bot.shortlist, bot.seat
    shortlist.count = 0
    for other in bits(rivals_of(table, seat)):
        if players[other].trades:
            bot.memory.soft[other] = 1
            list_swaps_with(table, bot, other)
            # Also try selling each unbuilt set, since a rival may overpay for it.
            for street in bits(table.sets[seat] & ~table.built_sets):
                if not SET_AT[street] & (1 << street) - 1:
                    append(shortlist, Swap(other, 0, SET_AT[street]))
    if not shortlist.count:
        note_look(table, bot, bot.style.rounds_between_looks)
        return
    keep_some(shortlist, bot.style.max_swaps_priced, table.turns)
    judged = False
    forget_no_deal(bot)
    for at in range(shortlist.count):
        swap = swap_at(shortlist, at)
        rival, shortlist.promise[at] = players[swap.other], NO_DEAL
        mirrored = Swap(seat, swap.give, swap.take)
        if past_asks(bot.memory, table, seat, swap, True)[0] >= MOST_ASKS:
            continue
        if deal_conditions.objection(table, rival, mirrored):
            continue
        if rival.model == NO_MODEL:
            cash = their_price(table, bot, rival, outlook, swap)
        else:
            judged, guess = True, by_own_heuristics(table, rival, mirrored, FINE)
            cash = -min(int(my_limit(guess, 0.5)), deal_conditions.ceiling(table, rival, mirrored))
            cash = max(cash, transfer_fees(table, swap.give) - table.cash[swap.other])
            cash = min(cash, table.cash[seat] - transfer_fees(table, swap.take))
        shortlist.promise[at] = gain_at(table, bot, outlook, swap, cash)
    keep_best(shortlist, _MOST_ASKED)
    for at in range(shortlist.count if judged else 0):
        swap = swap_at(shortlist, at)
        if shortlist.promise[at] > NO_DEAL / 2:
            cash = their_price(table, bot, players[swap.other], outlook, swap)
            shortlist.promise[at] = gain_at(table, bot, outlook, swap, cash)
    if shortlist.count:
        at = most_promising(shortlist, 0)
        rival = players[shortlist.other[at]]
        if shortlist.promise[at] > -bot.style.max_price_gap:
            swap = extend(table, bot, rival, outlook, swap_at(shortlist, at))
            cash = their_price(table, bot, rival, outlook, swap)
            put(shortlist, at, swap, gain_at(table, bot, outlook, swap, cash))
    note_look(table, bot, bot.style.rounds_between_looks)
