"""The figures in which personalities show."""

from collections import Counter
from typing import NamedTuple

from passgo.bots.heuristic.valuation import SHORT_OF_CASH
from passgo.engine import events as e
from passgo.engine.actions import Action, EndTurn, Mortgage
from passgo.engine.board import JAIL, SPACES
from passgo.engine.decisions import Managing, Rolling
from passgo.engine.table import Table
from passgo.playout.deed_masks import ALL_SETS, COLOURS, STREETS, DeedMask, holdings_of

_DEAR = sum(COLOURS[4:])


class Habit(NamedTuple):
    """A figure is one tally divided by another."""

    words: str
    tally: str
    per: str


HABITS = {
    "cash": Habit("cash at the end of a turn", "cash", "turns"),
    "building_cash": Habit("cash left after buying a building", "building_cash", "buildings"),
    "mortgages": Habit("mortgages a game", "mortgages", "games"),
    "free_mortgages": Habit("mortgages a game when not in debt", "free_mortgages", "games"),
    "deals": Habit("deals a game", "deals", "games"),
    "deeds_sold": Habit("deeds sold for cash alone a game", "deeds_sold", "games"),
    "pressing": Habit("offers a game to players short of cash", "pressing", "games"),
    "bids": Habit("bids an auction", "bids", "auctions"),
    "price_paid": Habit("paid at auction, over printed prices", "paid", "printed"),
    "steady": Habit("railroads and utilities held", "steady", "turns"),
    "dear": Habit("share of its whole sets that are red to dark blue", "dear", "in_sets"),
    "blocking": Habit("deeds held that alone keep a rival from a set", "blocking", "turns"),
    "jail": Habit("share of jail turns on which it stayed", "stayed", "jail_turns"),
}


def figures(tallies: Counter[str]) -> dict[str, float]:
    return {name: tallies[h.tally] / (tallies[h.per] or 1) for name, h in HABITS.items()}


class HabitWatcher:
    """Keeps each seat's tallies through one game."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._free = True
        self.tallies = [Counter(games=1) for _ in table.players]

    def __call__(self, action: Action, events: list[e.Event]) -> None:
        if isinstance(action, EndTurn):
            self._take_stock(action.seat)
        elif isinstance(action, Mortgage):
            self.tallies[action.seat].update(mortgages=1, free_mortgages=self._free)
        for event in events:
            self._count(event)
        self._free = isinstance(self._table.decision, (Rolling, Managing))

    def _count(self, event: e.Event) -> None:
        tallies, players = self.tallies, self._table.players
        match event:
            case e.Paid(int(seat), _, amount, "auction", int(deed)):
                tallies[seat].update(paid=amount, printed=SPACES[deed].price)
            case e.Paid(int(seat), _, _, "house" | "hotel"):
                tallies[seat].update(buildings=1, building_cash=players[seat].cash)
            case e.AuctionOpened():
                for seat in self._table.seats_in():
                    tallies[seat]["auctions"] += 1
            case e.BidPlaced(int(seat)):
                tallies[seat]["bids"] += 1
            case e.Offered(seat, to, _, _, False):
                tallies[seat]["pressing"] += players[to].cash < SHORT_OF_CASH
            case e.Traded(maker, taker, give, take):
                for seat, given, taken in ((maker, give, take), (taker, take, give)):
                    tallies[seat].update(deals=1, deeds_sold=0 if taken.deeds else len(given.deeds))
            case e.Threw(seat, _, "jail"):
                tallies[seat].update(jail_turns=1, stayed=1)
            case e.Freed(seat, "fine" | "card") if players[seat].at == JAIL:
                tallies[seat]["jail_turns"] += 1

    def _take_stock(self, seat: int) -> None:
        holdings = holdings_of(self._table)
        mine = holdings.held[seat]
        self.tallies[seat].update(
            turns=1,
            cash=self._table.players[seat].cash,
            steady=(mine & ~STREETS).bit_count(),
            in_sets=holdings.sets[seat].bit_count(),
            dear=(holdings.sets[seat] & _DEAR).bit_count(),
            blocking=sum(_blocks(mine & whole, whole, holdings.held) for whole in ALL_SETS),
        )


def _blocks(mine: DeedMask, whole: DeedMask, held: list[DeedMask]) -> bool:
    return mine.bit_count() == 1 and any(theirs & whole == whole - mine for theirs in held)
