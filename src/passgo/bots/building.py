"""Spending on what a bot already holds: buildings, and lifting mortgages."""

from passgo.bots.holdings import Bunch, deeds_in, mortgages, price_of, sets_touched
from passgo.bots.mind import Choice, Mind
from passgo.bots.odds import EARNINGS, VISITS
from passgo.bots.raising import cheapest_mortgage
from passgo.engine.actions import Build, Mortgage, Unmortgage
from passgo.engine.board import HOTEL, LIFT, SPACES
from passgo.engine.table import Table

#: Rent leaps at the third house, so the first two are judged as steps toward it.
_LEAP = 3
#: With this few houses in the bank, a hotel would hand four of them to a rival.
_SHORTAGE = 6


def _return(street: int, level: int) -> float:
    goal = max(level + 1, _LEAP)
    earnings = EARNINGS[street]
    return (earnings[goal] - earnings[level]) / (goal - level) / SPACES[street].house_price


#: What a dollar earns when spent on a street at each level.
RETURNS = tuple(
    tuple(_return(space.index, level) for level in range(HOTEL)) if space.rents else ()
    for space in SPACES
)


def develop(mind: Mind, table: Table) -> Choice | None:
    """The next building or lift that the bot can afford, or a mortgage that pays for one."""
    seat, style = mind.seat, mind.style
    holdings = mind.holdings(table)
    sets, cash = holdings.sets[seat], table.players[seat].cash
    if not sets and cash < style.reserve + style.slack:
        return None
    mortgaged = mortgages(table) & holdings.held[seat]
    raised = mind.memory.raised(table)
    street = next_site(mind, table, sets, mortgaged, raised) if sets else None
    if street is None:
        return _lift(mind, table, mortgaged & ~raised) if mortgaged else None

    level, name = table.level[street], SPACES[street].name
    lifting = table.mortgaged[street]
    reserve = mind.reserve(table)
    need = (LIFT[street] if lifting else SPACES[street].house_price) - cash
    need += reserve // 2 if level < style.rush and not table.claims else reserve
    if need <= 0:
        if lifting:
            return Choice(Unmortgage(seat, street), f"Lifting {name} lets me build on its set.")
        return Choice(Build(seat, street), f"Rent on {name} rises most for the cost.")
    if level < style.leverage:
        spare = holdings.held[seat] & ~sets & ~mortgaged & ~mind.memory.spent(table)
        if price_of(spare) // 2 >= need:
            deed = cheapest_mortgage(table, spare, need)
            return Choice(Mortgage(seat, deed), f"The cash will earn more on {name}.")
    return None


def next_site(mind: Mind, table: Table, sets: Bunch, mortgaged: Bunch, raised: Bunch) -> int | None:
    """The street to spend on next: to build on or, if it is mortgaged, to lift."""
    level, best, site = table.level, 0.0, None
    for colour in sets_touched(sets):
        if colour & raised:
            continue
        streets = deeds_in(colour)
        lowest = min(level[streets[0]], level[streets[1]], level[streets[-1]])
        if lowest == HOTEL or not _may_build(mind, table, lowest):
            continue
        for street in deeds_in(colour & mortgaged) or streets:
            if level[street] == lowest:
                gain = RETURNS[street][lowest] * (0.8 if colour & mortgaged else 1)
                if mind.style.dear:
                    gain *= 1 + mind.style.dear * SPACES[street].house_price / 100
                if gain > best:
                    best, site = gain, street
    return site


def _may_build(mind: Mind, table: Table, level: int) -> bool:
    if level < HOTEL - 1:
        return table.houses > 0
    if mind.style.counts_cash and not mind.style.dear and table.houses < _SHORTAGE:
        sets = mind.holdings(table).sets
        if any(table.level[s] < _LEAP for s in deeds_in(sum(sets) - sets[mind.seat])):
            return False
    return table.hotels > 0


def _lift(mind: Mind, table: Table, deeds: Bunch) -> Choice | None:
    seat = mind.seat
    spare = table.players[seat].cash - mind.style.slack - mind.reserve(table)
    affordable = [deed for deed in deeds_in(deeds) if LIFT[deed] <= spare]
    if not affordable:
        return None
    sets = mind.holdings(table).sets[seat]
    deed = max(affordable, key=lambda d: (sets >> d & 1, SPACES[d].type == "railroad", VISITS[d]))
    return Choice(Unmortgage(seat, deed), f"I can spare the cash, and {SPACES[deed].name} earns.")
