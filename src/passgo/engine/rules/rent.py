"""How much rent is due, and asking for it (R3, R4, R7, H2)."""

from collections.abc import Callable

from passgo.engine.action_context import Play
from passgo.engine.actions import Claim
from passgo.engine.board import RAILROAD_RENTS, SET_OF, SPACES, UTILITY_FACTORS
from passgo.engine.decisions import Bill
from passgo.engine.events import RentLapsed, RentNoted, RentWaived, Threw
from passgo.engine.refusal import Refusal
from passgo.engine.rules.inflation import inflated
from passgo.engine.table import OpenClaim, Table
from passgo.text.phrase import phrase


def rent_for(space: int, held: int, level: int = 0, roll: int = 1, broken: bool = False) -> int:
    """The rent of an unmortgaged deed whose owner holds `held` deeds of its set.

    `broken` says that a mortgage in the set stops a bare street's rent from doubling.
    """
    deed = SPACES[space]
    if deed.type == "railroad":
        return RAILROAD_RENTS[held - 1]
    if deed.type == "utility":
        return UTILITY_FACTORS[held - 1] * roll
    if level or broken or held < len(SET_OF[space]):
        return deed.rents[level]
    return 2 * deed.rents[0]


def rent_of(table: Table, space: int, roll: int = 1) -> int:
    """What the deed charges now, unless `is_waived`. With no `roll`, a utility gives its factor."""
    return inflated(table, printed_rent(table, space, roll))


def is_waived(table: Table, owner: int) -> bool:
    """Whether the owner collects nothing just now (H2)."""
    return not table.settings.jail_rent and table.players[owner].jail is not None


def waived_owners(table: Table) -> list[int]:
    return [seat for seat in range(len(table.players)) if is_waived(table, seat)]


def printed_rent(table: Table, space: int, roll: int = 1) -> int:
    """`rent_of`, before inflation."""
    owner = table.owner[space]
    if owner is None or table.mortgaged[space]:
        return 0
    if level := table.level[space]:
        return rent_for(space, len(SET_OF[space]), level)
    held, mortgaged = 0, False
    for other in SET_OF[space]:
        held += table.owner[other] == owner
        mortgaged |= table.mortgaged[other]
    return rent_for(space, held, 0, roll, mortgaged and table.settings.mortgage_breaks_set)


def charge(play: Play, payer: int, owner: int, space: int, roll: int, card: str) -> None:
    """`card` is the one that brought the token here, if any did."""
    table = play.table
    if is_waived(table, owner):
        play.events.append(RentWaived(owner, payer, space))
        return
    if card == "next_utility":
        table.dice = dice = play.luck.throw()
        play.events.append(Threw(payer, dice, "utility"))
        amount = UTILITY_FACTORS[-1] * sum(dice)
    else:
        amount = printed_rent(table, space, roll) * (2 if card == "next_railroad" else 1)
    amount = inflated(table, amount)
    if table.settings.rent == "ask":
        table.claims += (OpenClaim(owner, payer, amount, space),)
        play.events.append(RentNoted(owner, payer, amount, space))
    else:
        table.stack.append(Bill(payer, owner, amount, "rent", space))


def oldest_claim(table: Table, owner: int) -> OpenClaim | None:
    return next((claim for claim in table.claims if claim.owner == owner), None)


def check_claim(table: Table, action: Claim) -> Refusal | None:
    return None if oldest_claim(table, action.seat) else Refusal("R7", phrase("refusal.no_claim"))


def claim(play: Play, action: Claim) -> None:
    claims = list(play.table.claims)
    due = claims.pop([claim.owner for claim in claims].index(action.seat))
    play.table.claims = tuple(claims)
    play.table.stack.append(Bill(due.payer, due.owner, due.amount, "rent", due.space))


def lapse(play: Play, lapses: Callable[[OpenClaim], bool]) -> None:
    claims = play.table.claims
    play.events += [RentLapsed(c.owner, c.payer, c.amount) for c in claims if lapses(c)]
    play.table.claims = tuple(c for c in claims if not lapses(c))
