"""When a bot looks for a deal, and which one it offers."""

from passgo.bots.bot_context import BotContext
from passgo.bots.heuristic.raising_cash import cheapest_mortgage, sell_buildings
from passgo.bots.learned.evaluator import Outlook
from passgo.bots.memory import MOST_ASKS, MOST_DEBT_OFFERS, NOBODY, may_ask
from passgo.bots.profiles import BY_MODEL
from passgo.bots.search.appraisal import LOOK, STUDY, appraise, pledges
from passgo.bots.search.bundles import search
from passgo.bots.search.candidate_swaps import list_sales, list_swaps_with
from passgo.bots.search.deal_conditions import possible_rescuers
from passgo.bots.search.gain_by_price import gains_at
from passgo.bots.search.rival_prices import is_hunting, likeliest_pricing, sound_out
from passgo.bots.search.shortlist import keep_some, keep_those_with, most_promising, swap_at
from passgo.bots.search.stalemate import stalemate
from passgo.bots.search.swap_gains import edge_after_building, forget_no_deal
from passgo.playout import moves
from passgo.playout.deed_masks import ALL_DEEDS, SET_AT, DeedMask, bits, mortgage_value
from passgo.playout.flat_table import FlatTable, is_ruined, rivals_of, spare_deeds
from passgo.playout.rules.deals import Swap

NO_SWAP = Swap(NOBODY, 0, 0)
#: From this round on little changes, so a look that finds nothing doubles the wait for the next.
_SETTLED = 30


def next_offer(table: FlatTable, bot: BotContext, outlook: Outlook | None) -> tuple[Swap, int]:
    """A swap and its cash, or `NO_SWAP`. It has made the mortgages that the cash needs."""
    shortlist = bot.shortlist
    if bot.memory.offers >= bot.style.max_offers:
        return NO_SWAP, 0
    if shortlist.looked_in != table.turns:
        shortlist.count = 0
    deeds, rivals = deeds_to_look_at(table, bot), _rivals_to_look_at(table, bot)
    if deeds or rivals:
        _look(table, bot, outlook, deeds, rivals)
    return _best_offer(table, bot, outlook) if shortlist.count else (NO_SWAP, 0)


def debt_offer(table: FlatTable, bot: BotContext, outlook: Outlook | None) -> tuple[Swap, int]:
    """For the `table.debtor`: a deal that saves its buildings, or keeps it in the game.

    With `NO_SWAP` it may have sold its buildings, to free their deeds. Then ask it again.
    """
    seat, shortlist = bot.seat, bot.shortlist
    at_hand = table.cash[seat] + mortgage_value(spare_deeds(table, seat))
    if at_hand >= table.owed[seat] or bot.memory.debt_offers >= MOST_DEBT_OFFERS:
        return NO_SWAP, 0
    ruined = is_ruined(table, seat)
    if not (ruined or bot.style.deals_to_keep_buildings):
        return NO_SWAP, 0
    shortlist.count, buyers, offer = 0, 0, (NO_SWAP, 0)
    for other in bits(possible_rescuers(table, seat) if ruined else rivals_of(table, seat)):
        if _may_ask(table, bot, other):
            buyers += 1
            shortlist.pricing[other] = likeliest_pricing(table, bot, other)
            list_sales(table, bot, other)
    if shortlist.count:
        search(table, bot, outlook)
        offer = _best_offer(table, bot, outlook)
        shortlist.count = 0
    if ruined and buyers and offer[0].other == NOBODY:
        sell_buildings(table, seat)
    return offer


def _may_ask(table: FlatTable, bot: BotContext, other: int) -> bool:
    person = bot.people >> other & 1 == 1
    if table.debtor == bot.seat and not person:
        return True
    if is_ruined(table, bot.seat):
        # This is its last chance, so past refusals do not lengthen the wait.
        return table.turns - bot.memory.offered_in[other] >= table.playing
    return may_ask(bot.memory, table, other, person)


def deeds_to_look_at(table: FlatTable, bot: BotContext) -> DeedMask:
    """All when a look is due. Between looks, the sets in which a deed has changed hands."""
    shortlist, moved, touched = bot.shortlist, 0, 0
    if table.turns >= shortlist.next_look:
        return ALL_DEEDS
    # One deal may open the way to another.
    if bot.style.looks_on_transfer or shortlist.looked_in == table.turns:
        for seat in range(table.seats):
            moved |= shortlist.held[seat] ^ table.held[seat]
        for deed in bits(moved):
            touched |= SET_AT[deed]
    return touched


def _rivals_to_look_at(table: FlatTable, bot: BotContext) -> int:
    """Those for whom the last look is out of date, by their answers or by the cash in hand."""
    shortlist, seat, rivals = bot.shortlist, bot.seat, 0
    if bot.memory.offers:
        for other in bits(rivals_of(table, seat)):
            asked = bot.memory.offered_in[other] == table.turns
            if asked and likeliest_pricing(table, bot, other) != shortlist.pricing[other]:
                rivals |= 1 << other
    if bot.style.cash_between_looks and shortlist.counted_in != table.turns:
        shortlist.counted_in = table.turns
        for other in bits(rivals_of(table, seat)):
            drift = abs(table.cash[other] - shortlist.their_cash[other])
            drift += abs(table.cash[seat] - shortlist.own_cash[other])
            if drift >= bot.style.cash_between_looks:
                rivals |= 1 << other
    return rivals


def note_look(table: FlatTable, bot: BotContext, rounds: float) -> None:
    shortlist, later = bot.shortlist, table.turns + max(1, int(rounds * table.playing))
    due = table.turns >= shortlist.next_look
    shortlist.next_look = later if due else min(later, shortlist.next_look)
    shortlist.looked_in = table.turns
    for seat in range(table.seats):
        shortlist.held[seat] = table.held[seat]


def _look(
    table: FlatTable, bot: BotContext, outlook: Outlook | None, deeds: DeedMask, rivals: int
) -> None:
    """At all swaps with those rivals, and at the swaps of those deeds with the others."""
    shortlist, rounds = bot.shortlist, float(bot.style.rounds_between_looks)
    shortlist.count = 0
    if shortlist.looked_in != table.turns:
        due, stuck = (
            table.turns >= shortlist.next_look,
            shortlist.fruitless and stalemate(table) > 0,
        )
        shortlist.second_guess = due and stuck and not shortlist.second_guess
    for other in bits(rivals_of(table, bot.seat)):
        wanted, first = ALL_DEEDS if rivals >> other & 1 else deeds, shortlist.count
        if wanted == ALL_DEEDS:
            shortlist.own_cash[other] = table.cash[bot.seat]
            shortlist.their_cash[other] = table.cash[other]
        shortlist.pricing[other] = likeliest_pricing(table, bot, other)
        if is_hunting(table, bot, other):
            rounds = min(rounds, 1.0)
        if not _may_ask(table, bot, other):
            # Look again soon, or the wait that this rival is owed would grow by chance.
            rounds = min(rounds, 1.0)
        elif wanted & (table.held[other] | table.held[bot.seat]):
            list_swaps_with(table, bot, other)
            keep_those_with(shortlist, first, wanted)
    if shortlist.count:
        keep_some(shortlist, bot.style.max_swaps_priced, table.turns)
        search(table, bot, outlook)
    shortlist.fruitless = (
        not shortlist.count or shortlist.promise[most_promising(shortlist, 0)] <= 0
    )
    if not shortlist.fruitless:
        rounds = min(rounds, 1.0 + bot.memory.refusals // MOST_ASKS)
    elif table.turns > _SETTLED * table.seats:
        rounds *= 2
    note_look(table, bot, rounds)


def _best_offer(table: FlatTable, bot: BotContext, outlook: Outlook | None) -> tuple[Swap, int]:
    """Study the best on the shortlist, until one is still the best once it has been studied."""
    shortlist, studied = bot.shortlist, 0
    while True:
        at = most_promising(shortlist, 0)
        if shortlist.promise[at] <= 0:
            shortlist.count = 0
            return NO_SWAP, 0
        swap, shortlist.promise[at] = swap_at(shortlist, at), 0.0
        if not _may_ask(table, bot, swap.other):
            continue
        cash, promise = _study(table, bot, outlook, swap)
        rest = shortlist.promise[most_promising(shortlist, 0)]
        if promise > 0 and (promise >= rest or studied >> at & 1):
            # If this is refused, it may be worth a better offer.
            shortlist.promise[at] = promise / 2
            return swap, sound_out(table, bot, swap, cash)
        shortlist.promise[at], studied = promise, studied | 1 << at
        while table.moved:
            moves.cancel(table, table.moved - 1)


def _study(
    table: FlatTable, bot: BotContext, outlook: Outlook | None, swap: Swap
) -> tuple[int, float]:
    """The exact price, with the mortgages for it made on the table. They change it a little."""
    seat, fees = bot.seat, moves.transfer_fees(table, swap.take)
    forget_no_deal(bot)
    cash, promise = appraise(table, bot, outlook, swap, STUDY)
    if table.cash[seat] < cash + fees and pledges(table, bot, swap):
        # A study covers only the cash in hand, so it is a poor guide to a price beyond that.
        cash, promise = appraise(table, bot, outlook, swap, LOOK)
        cash = max(cash, table.cash[seat] - fees + 1)
    while promise > 0 and table.cash[seat] < cash + fees:
        need, deeds = cash + fees - table.cash[seat], pledges(table, bot, swap)
        if not deeds:
            return cash, 0.0
        moves.mortgage(table, cheapest_mortgage(table, deeds, need))
        if table.cash[seat] >= cash + fees:
            forget_no_deal(bot)
            cash, promise = appraise(table, bot, outlook, swap, STUDY)
    if outlook is not None:  # noqa: SIM102
        if promise > 0 and bot.style.building_ahead and table.debtor != seat:
            promise *= _factor_for_building(table, bot, outlook, swap, cash)
    return cash, promise


def _factor_for_building(
    table: FlatTable, bot: BotContext, outlook: Outlook, swap: Swap, cash: int
) -> float:
    """By which a studied swap's gain changes, judged after the building that would follow."""
    built = edge_after_building(table, bot, outlook, swap, cash)
    built -= edge_after_building(table, bot, outlook, Swap(swap.other, 0, 0), 0)
    unbuilt, gain = gains_at(bot.work.gains[BY_MODEL], cash)[0], gains_at(bot.work.curve, cash)[0]
    return 1 + bot.style.building_ahead * (built - unbuilt) / max(gain, 1.0)
