"""What a bot remembers of its own moves. A bot with an empty memory still plays soundly."""

import msgspec

from passgo.bots.profiles import PRICINGS
from passgo.engine.board import SIZE
from passgo.playout.deed_masks import STREETS, DeedMask, bits, completed, first_bit, price_of
from passgo.playout.fixed_lists import filled
from passgo.playout.flat_table import SEATS, FlatTable
from passgo.playout.moves import BUILD, REPAY, SPACE_BITS
from passgo.playout.rules.deals import Swap

#: Cash in offers goes in steps of this.
ROUND_SUM = 10
#: How often a bot asks for one swap in a game, counters included.
MOST_ASKS = 3
#: The most offers in one turn's debts.
MOST_DEBT_OFFERS = 3
#: It asks for no new swap once it has asked for this many.
_MOST_SWAPS = 160
_MOST_ROUNDS_OF_QUIET = 16
_SOFTEST = 4
#: Sorts of swap: it completes no colour set, one for the bot alone, or one for the other player.
NO_SET, MY_SET, THEIR_SET = range(3)
SORTS = 3
NOBODY, NEVER = -1, -10_000
_NO_CASH = -(10**9)


def core_of(table: FlatTable, seat: int, swap: Swap) -> Swap:
    """The deeds that complete colour sets, or all if none does."""
    other, take, give = swap
    mine = completed(table.held[seat], take, give) & STREETS
    theirs = completed(table.held[other], give, take) & STREETS
    return Swap(other, take & mine, give & theirs) if mine | theirs else swap


def sort_of(table: FlatTable, seat: int, swap: Swap) -> int:
    other, take, give = swap
    if completed(table.held[other], give, take) & STREETS:
        return THEIR_SET
    return MY_SET if completed(table.held[seat], take, give) & STREETS else NO_SET


def opening_price(swap: Swap) -> int:
    """The cash that makes a swap a small gain for someone who goes by printed prices."""
    return ((price_of(swap.take) * 9 // 8 - price_of(swap.give)) // ROUND_SUM + 2) * ROUND_SUM


class Memory(msgspec.Struct, omit_defaults=True):
    """Saved rooms hold these fields by name, so a new name needs a new `SAVE_FORMAT`."""

    #: The turn of its last move.
    turn: int = 0
    #: In that turn: the deeds that it raised cash from, those that it spent on, and its offers.
    raised: DeedMask = 0
    spent: DeedMask = 0
    offers: int = 0
    debt_offers: int = 0
    #: Offers turned down since its last deal.
    refusals: int = 0
    #: The swaps that it has asked for: how many, and for each its key, the deeds that it would
    #: give, how often, and the last cash.
    swaps: int = 0
    keys: list[int] = filled(_MOST_SWAPS)
    given: list[DeedMask] = filled(_MOST_SWAPS)
    asks: list[int] = filled(_MOST_SWAPS)
    asked_cash: list[int] = filled(_MOST_SWAPS)
    #: For each deed: with whom it last dealt in it and in which turn, and what it paid and when.
    dealt_with: list[int] = filled(SIZE, NOBODY)
    dealt_in: list[int] = filled(SIZE)
    paid: list[int] = filled(SIZE)
    paid_in: list[int] = filled(SIZE, NEVER)
    #: For each player, how readily they take an `opening_price`: +2 for a yes and -1 for a no.
    soft: list[int] = filled(SEATS)
    #: For each player: its deals with them, the turn of its last offer, and refusals in a row.
    deals: list[int] = filled(SEATS)
    offered_in: list[int] = filled(SEATS, NEVER)
    refused: list[int] = filled(SEATS)
    #: By player and then by sort of swap: their refusals in a row.
    spurned: list[int] = filled(SEATS * SORTS)
    #: By player and then by way of pricing: how often that has foretold their answer wrongly.
    misses: list[int] = filled(SEATS * PRICINGS)
    #: Its last offer, counters aside.
    offer_take: DeedMask = 0
    offer_give: DeedMask = 0
    offer_cash: int = 0
    #: The terms that it last put forward or accepted, until it has seen what came of them.
    open_with: int = NOBODY
    open_take: DeedMask = 0
    open_give: DeedMask = 0
    open_cash: int = 0
    open_sort: int = 0
    #: For an offer: a bit for each way of pricing by which it would be accepted, and
    #: the price by each.
    open_takers: int = 0
    open_prices: list[int] = filled(PRICINGS)


def refresh_memory(memory: Memory, table: FlatTable) -> None:
    """Note how its last offer ended, and forget an earlier turn. Call it before each decision."""
    if memory.open_with != NOBODY:
        _catch_up(memory, table)
    if memory.turn != table.turns:
        memory.turn = table.turns
        memory.raised = memory.spent = memory.offers = memory.debt_offers = 0


def note_move(memory: Memory, move: int) -> None:
    """A move of `playout.moves`."""
    space = move & SPACE_BITS
    if move - space == BUILD or move - space == REPAY:
        memory.spent |= 1 << space
    else:
        memory.raised |= 1 << space


def note_price(memory: Memory, deed: int, price: int) -> None:
    memory.paid[deed], memory.paid_in[deed] = price, memory.turn


def note_terms(memory: Memory, table: FlatTable, seat: int, swap: Swap, cash: int) -> None:
    memory.open_with, memory.open_cash = swap.other, cash
    memory.open_sort = swap.other * SORTS + sort_of(table, seat, swap)
    memory.open_take, memory.open_give = swap.take, swap.give


def note_offer(memory: Memory, swap: Swap, cash: int, in_debt: bool) -> None:
    memory.offers += not in_debt
    memory.debt_offers += in_debt
    memory.offered_in[swap.other] = memory.turn
    memory.offer_take, memory.offer_give, memory.offer_cash = swap.take, swap.give, cash


def has_just_offered(memory: Memory, swap: Swap) -> bool:
    """Whether these are the deeds of its last offer, and it made that in this turn."""
    same = memory.offer_take == swap.take and memory.offer_give == swap.give
    return same and memory.offered_in[swap.other] == memory.turn


def note_ask(memory: Memory, table: FlatTable, seat: int, swap: Swap, cash: int) -> None:
    """An offer or a counter. It counts for its core too, so that extra deeds make no new swap."""
    note_terms(memory, table, seat, swap, cash)
    _count_ask(memory, swap, cash)
    core = core_of(table, seat, swap)
    if core != swap:
        _count_ask(memory, core, cash + _extras_price(core, swap))


def _count_ask(memory: Memory, swap: Swap, cash: int) -> None:
    at = _find(memory, swap)
    if at == _MOST_SWAPS:
        return
    if at == memory.swaps:
        memory.swaps += 1
        memory.keys[at], memory.given[at], memory.asks[at] = _key(swap), swap.give, 0
    memory.asks[at] += 1
    memory.asked_cash[at] = cash


def past_asks(
    memory: Memory, table: FlatTable, seat: int, swap: Swap, person: bool
) -> tuple[int, int]:
    """How often it has asked for a swap, and the last cash.

    To a person, other deeds around the same core are the same offer again. A bot is more patient.
    """
    asks, cash = asks_for(memory, swap)
    core = core_of(table, seat, swap)
    if core != swap:
        more, core_cash = asks_for(memory, core)
        if not person:
            return max(asks, more // MOST_ASKS), cash
        asks, cash = max(asks, more), max(cash, core_cash - _extras_price(core, swap))
    return asks, cash


def asks_for(memory: Memory, swap: Swap) -> tuple[int, int]:
    at = _find(memory, swap)
    if at < memory.swaps:
        return memory.asks[at], memory.asked_cash[at]
    return MOST_ASKS if at == _MOST_SWAPS else 0, _NO_CASH


def _extras_price(core: Swap, swap: Swap) -> int:
    return price_of(swap.give & ~core.give) - price_of(swap.take & ~core.take)


def _key(swap: Swap) -> int:
    return swap.take * SEATS + swap.other


def _find(memory: Memory, swap: Swap) -> int:
    """The swap's index, which is `swaps` if it is a new one."""
    key, keys = _key(swap), memory.keys
    for at in range(memory.swaps):
        if keys[at] == key and memory.given[at] == swap.give:
            return at
    return memory.swaps


def _catch_up(memory: Memory, table: FlatTable) -> None:
    """Work out from the table whether the open terms were accepted, and remember it."""
    swap = Swap(memory.open_with, memory.open_take, memory.open_give)
    other, take, give = swap
    takers, memory.open_with, memory.open_takers = memory.open_takers, NOBODY, 0
    if not take | give:
        # No deed was to move, so the table does not show whether the deal was made.
        return
    opening = take != 0 and memory.open_cash <= opening_price(swap)
    refused = not take & ~table.held[other] and not give & table.held[other]
    if takers:
        _score_pricings(memory, other, takers, refused)
    if refused:
        memory.refused[other] += 1
        memory.refusals += 1
        memory.spurned[memory.open_sort] += 1
        memory.soft[other] -= opening
        return
    for deed in bits(take | give):
        memory.dealt_with[deed], memory.dealt_in[deed] = other, memory.turn
    memory.deals[other] += 1
    if not give and take.bit_count() == 1:
        note_price(memory, first_bit(take), memory.open_cash)
    memory.refused[other] = memory.refusals = memory.spurned[memory.open_sort] = 0
    if opening and not give:
        memory.soft[other] = min(_SOFTEST, max(memory.soft[other], 0) + 2)


def _score_pricings(memory: Memory, other: int, takers: int, refused: bool) -> None:
    for pricing in range(PRICINGS):
        at, takes = other * PRICINGS + pricing, takers >> pricing & 1 == 1
        if takes == refused:
            memory.misses[at] += 1
        elif takes:
            memory.misses[at] = max(0, memory.misses[at] - 1)


def may_ask(memory: Memory, table: FlatTable, other: int, person: bool) -> bool:
    """A person gets one offer a round, and each refusal in a row doubles the wait.

    A bot gets more, but a table of them must not spend the game haggling.
    """
    refusals = memory.refused[other]
    if person:
        rounds = min(1 << min(refusals, 8), _MOST_ROUNDS_OF_QUIET)
    else:
        rounds = 0 if memory.soft[other] > 0 else min(refusals // MOST_ASKS, 1)
    return table.turns - memory.offered_in[other] >= rounds * table.seats


def last_dealt(memory: Memory, other: int, deeds: DeedMask) -> int:
    """The latest turn in which any of the deeds passed between the bot and that player."""
    latest = NEVER
    for deed in bits(deeds):
        if memory.dealt_with[deed] == other:
            latest = max(latest, memory.dealt_in[deed])
    return latest
