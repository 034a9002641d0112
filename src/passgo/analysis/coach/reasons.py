"""Why one line is better than another: the largest true cause that is in its favour."""

from collections.abc import Iterator
from typing import Protocol, cast

from passgo.analysis.coach import causes
from passgo.analysis.coach.buying import deed_on_sale
from passgo.analysis.coach.candidate import DEALS, Line
from passgo.analysis.coach.causes import Cause, Comparison
from passgo.analysis.coach.deals import Dealing
from passgo.analysis.coach.figures import dearest_rent, income, lap_cost
from passgo.analysis.coach.move_wording import in_a_row, is_last_try
from passgo.analysis.coach.position_after import for_model
from passgo.bots.heuristic.building import next_site
from passgo.bots.learned.model import Model
from passgo.engine import actions as a
from passgo.engine.board import HOTEL, JAIL_FINE, SIZE
from passgo.engine.decisions import Auction, Bill, Rolling
from passgo.engine.phrases import of_set
from passgo.engine.rules import trade
from passgo.engine.rules.auction import least_bid
from passgo.engine.rules.rent import oldest_claim
from passgo.engine.rules.throws import TOTALS
from passgo.engine.table import OpenClaim, Table
from passgo.playout.deed_masks import SET_AT, bits, mask_of
from passgo.playout.flat_table import BANK, HOUSE_PRICES, PRICES, FlatTable, flatten
from passgo.playout.rules.rent import jail_waives_rent
from passgo.text.phrase import Phrase, phrase

#: Dollars that a lap is worth for each deed that is still unsold.
_UNSOLD_DEED = 20
#: A lesser rent is no reason to hold cash, even for a player who could not pay it.
_DEAR_RENT = 100
_SALES = ("buy", "decline", "bid", "pass")


class Position(Protocol):
    @property
    def table(self) -> Table: ...
    @property
    def seat(self) -> int: ...
    @property
    def model(self) -> Model | None: ...


def why(position: Position, line: Line, other: Line | None) -> Phrase:
    """The reason for `line`, rather than `other`. It speaks to the player."""
    table, seat = position.table, position.seat
    match line.kind:
        case "stay" | "leave_jail":
            return _of_jail(table, seat, line, other)
        case "claim":
            claim = cast("OpenClaim", oldest_claim(table, seat))
            return phrase("coach.owed", other=claim.payer, amount=claim.amount)
        case "bankrupt":
            owed = cast("Bill", table.decision).amount
            return phrase("coach.cannot_pay", cash=table.worth(seat), amount=owed)
        case "bid" | "pass" if not deed_on_sale(table):
            return phrase(f"coach.last_piece.{line.kind}")
    if other is None:
        return _of_only_line(table, seat, line)
    waits = (line.kind, other.kind, type(table.decision)) == ("hold", "manage", Rolling)
    if waits and other.gain >= line.gain:
        return phrase("coach.see_throw")
    said = [cause.said for cause in _largest_causes(position, line, other)]
    if line.kind == "offer" and other.kind != "offer" and -other.gain > line.gain:
        said.insert(0, phrase("coach.then_build"))
    if line.kind == "buy" and line.after.owner == other.after.owner:
        # Both lines get the deed, but a player also asks why they should have it at all.
        now = flatten(table)
        pair = Comparison(seat, now, line.after, now, deed_on_sale(table))
        said[:0] = [cause.said for cause in causes.of_deeds(pair)][:1]
    return in_a_row(said) if said else _of_even_lines(table, seat, line)


def _largest_causes(position: Position, line: Line, other: Line) -> list[Cause]:
    table, seat, model = position.table, position.seat, position.model
    now, better, worse = flatten(table), line.after, other.after
    # An offer is scored against no deal, since any building can still follow it.
    if line.kind == "offer" != other.kind:
        worse = now
    elif other.kind == "offer" != line.kind:
        better = now
    pair = Comparison(seat, now, better, worse, deed_on_sale(table) * (line.kind in _SALES))
    found = list(causes.of_deeds(pair))
    spared = better.held[seat] & worse.held[seat] & worse.mortgaged & ~better.mortgaged
    spared &= ~now.mortgaged
    said = [phrase("coach.no_mortgage", deeds=[*bits(spared)])] if spared else []
    if said := [*_of_cash(table, pair, line, other), *said]:
        found.append(Cause(in_a_row(said), mortgages=spared))

    def judge(flats: list[FlatTable]) -> list[float]:
        if not model:
            return [causes.plain_lead(flat, seat) for flat in flats]
        turn_ends = all(a.EndTurn(seat) in each.actions for each in (line, other))
        ends = (for_model(flat, table, turn_ends=turn_ends) for flat in flats)
        return [chances[seat] for chances in model.flat_chances(ends)]

    return causes.largest(pair, found, judge)


def _of_cash(table: Table, pair: Comparison, line: Line, other: Line) -> Iterator[Phrase]:
    seat, now, better, worse, deed = pair
    more, less = better.cash[seat], worse.cash[seat]
    buyer = better.owner[deed] if deed else BANK
    if buyer != BANK and buyer == worse.owner[deed]:
        if buyer == seat and line.price < other.price:
            key = "coach.dearer" if line.kind == "buy" else "coach.goes_for"
            yield phrase(key, amount=line.price, cash=other.price)
        elif buyer != seat and line.bid_limit and line.price > other.price:
            yield phrase("coach.worth_bidding", space=deed, amount=line.worth)
            yield phrase("coach.bid_up", other=buyer, amount=line.price, cash=other.price)
    elif deed and worse.owner[deed] == seat:
        if other.price > line.worth:
            yield phrase("coach.worth", space=deed, amount=line.worth, cash=other.price)
        else:
            yield phrase("coach.keeps_cash", amount=other.price)
        # Mortgages can leave a buyer with more cash, and a rival who must sell to pay charges less.
        if more > less and better.level == now.level:
            yield from _use_of_cash(better, seat, less, builds=True)
    elif gap := _better_terms(table, line, other):
        yield phrase("coach.cheaper", other=gap[0], amount=gap[1])
    elif more > less:
        deal = next((each for each in (line, other) if each.kind in DEALS), None)
        if not deal or (line.kind in DEALS and other.kind in DEALS):
            yield phrase("coach.more_cash", cash=more, amount=less)
        else:
            after = deal.after.cash[seat]
            yield phrase("coach.cash_after", cash=after, amount=now.cash[seat])
        yield from _use_of_cash(better, seat, less, builds=deal is not None)
    elif better.cards[seat] & ~worse.cards[seat]:
        yield phrase("coach.card_saves", amount=JAIL_FINE)


def _better_terms(table: Table, line: Line, other: Line) -> tuple[int, int] | None:
    """For two deals in the same deeds: with whom, and by how much cash the first is better."""
    if line.kind not in DEALS or other.kind not in DEALS or line.after.owner != other.after.owner:
        return None
    (mine, theirs), (dearer, _) = (
        trade.sides(table, cast("Dealing", each.actions[-1])) for each in (line, other)
    )
    gap = mine.take.cash - mine.give.cash - dearer.take.cash + dearer.give.cash
    return (theirs.seat, gap) if gap > 0 else None


def _use_of_cash(flat: FlatTable, seat: int, less: int, *, builds: bool) -> Iterator[Phrase]:
    """What the player could not pay for with only `less`."""
    ahead = mask_of((flat.at[seat] + steps) % SIZE for steps in TOTALS)
    rent, space = dearest_rent(flat, seat, ahead)
    if rent > less and rent >= _DEAR_RENT:
        yield phrase("coach.danger", space=space, amount=rent)
        return
    site = next_site(flat, flat.sets[seat], 0.0, True) if builds else 0
    if site and less < HOUSE_PRICES[site] * sum(
        HOTEL - flat.level[at] for at in bits(SET_AT[site])
    ):
        yield phrase("coach.keep_to_build", set=of_set(site))
        return
    rent, space = dearest_rent(flat, seat)
    if rent > less and rent >= _DEAR_RENT:
        yield phrase("coach.dear_stop", space=space, amount=rent)


def _of_only_line(table: Table, seat: int, line: Line) -> Phrase:
    now = flatten(table)
    match line.kind:
        case "no_deal":
            return phrase("coach.cannot_accept")
        case "decline" | "pass":
            return phrase("coach.short", amount=_asked(table), cash=now.cash[seat])
        case "raise":
            raised = line.after.cash[seat] - now.cash[seat]
            if rent := income(line.after, seat):
                return phrase("coach.raises", cash=raised, amount=rent)
            return phrase("coach.raises_only", cash=raised)
    if not (site := next_site(now, now.sets[seat], 0.0, True)):
        return phrase("coach.nothing_to_build")
    if now.cash[seat] < HOUSE_PRICES[site]:
        return phrase("coach.no_building_cash", amount=HOUSE_PRICES[site], cash=now.cash[seat])
    less = now.cash[seat] - HOUSE_PRICES[site]
    return in_a_row([phrase("coach.hold_cash"), *_use_of_cash(now, seat, less, builds=False)])


def _of_even_lines(table: Table, seat: int, line: Line) -> Phrase:
    """When nothing that is likely to happen favours the line, the coach's price does."""
    deed, cash = deed_on_sale(table), table.players[seat].cash
    if line.kind in ("bid", "buy") and line.worth >= _asked(table):
        return phrase("coach.worth_bidding", space=deed, amount=line.worth)
    if line.kind in ("pass", "decline") and line.worth < _asked(table):
        return phrase("coach.worth", space=deed, amount=line.worth, cash=_asked(table))
    if line.kind in ("pass", "decline") and cash < _asked(table):
        return phrase("coach.short", amount=_asked(table), cash=cash)
    if line.kind == "manage" and flatten(table).mortgaged & ~line.after.mortgaged:
        return phrase("coach.lifted")
    return phrase("coach.even")


def _asked(table: Table) -> int:
    """The price of the deed on sale, or the least bid for it."""
    decision = table.decision
    return least_bid(table, decision) if type(decision) is Auction else PRICES[deed_on_sale(table)]


def _of_jail(table: Table, seat: int, line: Line, other: Line | None) -> Phrase:
    flat, stays = flatten(table), line.kind == "stay"
    if not other:
        return phrase("coach.no_fine")
    way_out = type((other if stays else line).actions[-1])
    if line.kind == other.kind or (way_out is a.UseCard and not stays and is_last_try(table, seat)):
        key = "coach.card_saves" if way_out is a.UseCard else "coach.card_kept"
        return phrase(key, amount=JAIL_FINE)
    saved = phrase(f"coach.doubles_save.{'card' if way_out is a.UseCard else 'fine'}")
    if is_last_try(table, seat):
        return in_a_row([phrase("coach.last_try"), saved if stays else phrase("coach.throw_again")])
    cost, salary = lap_cost(flat, seat), flat.rules.salary
    if stays:
        return phrase("coach.shelter", amount=cost) if cost > JAIL_FINE else saved
    lost, unsold = income(flat, seat) * jail_waives_rent(flat), flat.free.bit_count()
    _, said = max(
        (0, phrase("coach.moving", cash=salary)),
        (lost, phrase("coach.jail_rent", amount=lost)),
        (unsold * _UNSOLD_DEED, phrase("coach.unsold", count=unsold)),
        (salary - cost, phrase("coach.lap", cash=salary, amount=cost)),
        key=lambda cause: cause[0],
    )
    return said
