"""Spending on what a bot already holds: buildings, and lifting mortgages."""

from functools import cache

from passgo.bots.bot_context import BotContext, Choice
from passgo.bots.heuristic.raising import cheapest_mortgage
from passgo.bots.holdings import COLOURS, DeedMask, deeds_in, mortgages, price_of, sets_touched
from passgo.bots.odds import EARNINGS, VISITS
from passgo.engine.actions import Build, Mortgage, Unmortgage
from passgo.engine.board import HOTEL, LIFT, SPACES
from passgo.engine.table import Table
from passgo.text.phrase import phrase

#: Rent leaps at the third house, so the first two are judged as steps toward it.
_LEAP = 3
#: With this few houses in the bank, a hotel would hand four of them to a rival.
_SHORTAGE = 6
#: The factor on the return of a set whose mortgages must be lifted first.
_AFTER_LIFTING = 0.8


def _return(street: int, level: int) -> float:
    goal = max(level + 1, _LEAP)
    earnings = EARNINGS[street]
    return (earnings[goal] - earnings[level]) / (goal - level) / SPACES[street].house_price


#: What a dollar earns when spent on a street at each level.
RETURNS = tuple(
    tuple(_return(space.index, level) for level in range(HOTEL)) if space.rents else ()
    for space in SPACES
)


_BEST_FIRST = {
    # A set of two is padded to three with its first street.
    colour: (*sorted(deeds_in(colour), key=lambda s: -RETURNS[s][0]), deeds_in(colour)[0])[:3]
    for colour in COLOURS
}


def develop(context: BotContext, table: Table) -> list[Choice]:
    """The next buildings that the bot can afford, or a lift, or a mortgage to build with."""
    seat, style = context.seat, context.style
    holdings = context.holdings(table)
    held, sets, cash = holdings.held[seat], holdings.sets[seat], table.players[seat].cash
    if cash < style.reserve + (0 if sets else style.slack) and not (
        sets and style.leverage + style.rush
    ):
        return []
    mortgaged = mortgages(table) & held
    if not sets and not mortgaged:
        return []
    raised, reserve = context.memory.raised(table), context.reserve(table)
    rush = 0 if table.claims else style.rush
    level, houses, hotels = table.level.copy(), table.houses, table.hotels
    if style.counts_cash and style.dear <= 0 and houses < _SHORTAGE:  # noqa: SIM102
        if any(level[street] < _LEAP for street in deeds_in(holdings.all_sets - sets)):
            hotels = 0
    colours = [colour for colour in sets_touched(sets) if not colour & raised]

    even = table.settings.even_building
    builds: list[Choice] = []
    while street := next_site(colours, level, mortgaged, houses, hotels, style.dear, evenly=even):
        need = (reserve // 2 if level[street] < rush else reserve) - cash
        lifting = mortgaged >> street & 1
        need += LIFT[street] if lifting else SPACES[street].house_price
        if builds and (need > 0 or lifting):
            return builds
        if need > 0:
            if level[street] < style.leverage:
                spare = held & ~sets & ~mortgaged & ~context.memory.spent(table)
                return _borrow(seat, table, street, spare, need)
            return []
        if lifting:
            why = phrase("bot.lift_to_build", space=street)
            return [Choice(Unmortgage(seat, street), why)]
        builds.append(build(seat, street))
        cash -= SPACES[street].house_price
        level[street] += 1
        if level[street] == HOTEL:
            return builds
        houses -= 1
    return builds or (lift_spare(context, table) if mortgaged else [])


@cache
def build(seat: int, street: int) -> Choice:
    return Choice(Build(seat, street), phrase("bot.best_rent", space=street))


def next_site(
    colours: list[DeedMask],
    level: list[int],
    mortgaged: DeedMask,
    houses: int,
    hotels: int,
    dear: float,
    *,
    evenly: bool,
) -> int:
    """The street to spend on next: to build on or, if it is mortgaged, to lift. 0 if none."""
    best, site = 0.0, 0
    for colour in colours:
        # The lowest street of the set and, among those, the one that earns most.
        street, second, third = _BEST_FIRST[colour]
        if level[second] < level[street]:
            street = second
        if level[third] < level[street]:
            street = third
        if not evenly:
            street = _best_street(colour, level, houses, hotels) or street
        height = level[street]
        if height == HOTEL or not (hotels if height == HOTEL - 1 else houses):
            continue
        gain = RETURNS[street][height]
        if colour & mortgaged:
            street, gain = deeds_in(colour & mortgaged)[-1], gain * _AFTER_LIFTING
        if dear > 0:
            gain *= 1 + dear * SPACES[street].house_price / 100
        if gain > best:
            best, site = gain, street
    return site


def _best_street(colour: DeedMask, level: list[int], houses: int, hotels: int) -> int:
    """Where the next piece earns most. That takes one street to three houses before the next."""
    ready = [
        street
        for street in deeds_in(colour)
        if level[street] < HOTEL and (hotels if level[street] == HOTEL - 1 else houses)
    ]
    return max(ready, key=lambda street: RETURNS[street][level[street]], default=0)


def _borrow(seat: int, table: Table, street: int, spare: DeedMask, need: int) -> list[Choice]:
    if price_of(spare) // 2 < need:
        return []
    mortgage = Mortgage(seat, cheapest_mortgage(table, spare, need))
    return [Choice(mortgage, phrase("bot.cash_to_build", space=street))]


def lift_spare(context: BotContext, table: Table) -> list[Choice]:
    """Lift one mortgage, if cash is lying idle."""
    seat, holdings = context.seat, context.holdings(table)
    sets, deeds = holdings.sets[seat], holdings.held[seat] & mortgages(table)
    deeds &= ~context.memory.raised(table)
    spare = deeds and table.players[seat].cash - context.reserve(table) - context.style.slack
    if spare <= 0 or not (affordable := [d for d in deeds_in(deeds) if LIFT[d] <= spare]):
        return []
    deed = max(affordable, key=lambda d: (sets >> d & 1, SPACES[d].type == "railroad", VISITS[d]))
    return [Choice(Unmortgage(seat, deed), phrase("bot.lift_to_earn", space=deed))]
