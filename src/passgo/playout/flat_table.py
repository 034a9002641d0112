"""A `Table` as numbers and bit masks, which a bot may change freely while it thinks."""

from functools import lru_cache

import msgspec

from passgo.engine.board import HOTEL, HOTEL_STOCK, HOUSE_STOCK, SIZE, SPACES, Deck
from passgo.engine.decisions import Bill, Rolling
from passgo.engine.rules.auction import LOWEST_FIRST_BID
from passgo.engine.settings import Settings
from passgo.engine.table import PAR, Table
from passgo.playout.deed_masks import ALL_DEEDS, SET_AT, DeedMask, holdings_of, mortgages, price_of
from passgo.playout.fixed_lists import filled

SEATS = Settings().most_players
#: The owner of an unsold deed, and the `jail` of a player who is not in it.
BANK, AT_LARGE = -1, -1
CARD_BITS: dict[Deck, int] = {"chance": 1, "chest": 2}
#: Enough to sell every building and mortgage every deed.
_MOST_MOVES = 160

PRICES = tuple(space.price for space in SPACES)
HOUSE_PRICES = tuple(space.house_price for space in SPACES)
RENTS = tuple(space.rents or (0,) * (HOTEL + 1) for space in SPACES)


class FlatRules(msgspec.Struct, frozen=True):
    starting_cash: int
    salary: int
    #: What stopping on GO pays.
    landing_salary: int
    percent_tax: bool
    pot: bool
    auctions: bool
    auction_all: bool
    #: 0 where bidding starts at the printed price.
    first_bid: int
    bid_step: int
    any_bid: bool
    bank_bids: bool
    open_bidding: bool
    ask_rent: bool
    mortgage_breaks_set: bool
    last_building_auction: bool
    dealt_deeds: int
    jail_rent: bool
    buy_on_first_lap: bool
    snake_eyes: int
    even_building: bool
    inflation_from: int


@lru_cache(maxsize=256)
def rules_of(settings: Settings) -> FlatRules:
    return FlatRules(
        starting_cash=settings.starting_cash,
        salary=settings.go_salary,
        landing_salary=settings.go_salary * settings.pay_on_go * (1 + settings.double_go),
        percent_tax=settings.income_tax == "percent",
        pot=settings.free_parking == "pot",
        auctions=settings.auctions,
        auction_all=settings.purchase == "auction_all",
        first_bid=0 if settings.starting_bid == "price" else LOWEST_FIRST_BID[settings.bidding],
        bid_step=settings.bid_step,
        any_bid=settings.any_bid,
        bank_bids=settings.bank_bids,
        open_bidding=settings.bidding == "open",
        ask_rent=settings.rent == "ask",
        mortgage_breaks_set=settings.mortgage_breaks_set,
        last_building_auction=settings.last_building_auction,
        dealt_deeds=settings.dealt_deeds,
        jail_rent=settings.jail_rent,
        buy_on_first_lap=settings.buy_on_first_lap,
        snake_eyes=settings.snake_eyes,
        even_building=settings.even_building,
        inflation_from=settings.inflation_from,
    )


class FlatTable(msgspec.Struct):
    rules: FlatRules = rules_of(Settings())
    seats: int = SEATS
    #: The players still in: how many, and a bit for each one's seat.
    playing: int = SEATS
    seats_in: int = 0
    cash: list[int] = filled(SEATS)
    owed: list[int] = filled(SEATS)
    #: The seats of the debt that is being settled. Each is `BANK` if there is none.
    debtor: int = BANK
    creditor: int = BANK
    at: list[int] = filled(SEATS)
    jail: list[int] = filled(SEATS, AT_LARGE)
    cards: list[int] = filled(SEATS)
    first_lap: list[bool] = filled(SEATS, False)
    #: Each seat's deeds, those of them in whole colour sets, and what its buildings cost.
    held: list[DeedMask] = filled(SEATS)
    sets: list[DeedMask] = filled(SEATS)
    built: list[int] = filled(SEATS)
    owner: list[int] = filled(SIZE, BANK)
    level: list[int] = filled(SIZE)
    #: Unsold deeds, everyone's whole colour sets, and those of them with a building.
    free: DeedMask = ALL_DEEDS
    all_sets: DeedMask = 0
    built_sets: DeedMask = 0
    mortgaged: DeedMask = 0
    houses: int = HOUSE_STOCK
    hotels: int = HOTEL_STOCK
    pot: int = 0
    turn: int = 0
    turns: int = 1
    #: Whether the player on turn has no throw left.
    thrown: bool = False
    rent_percent: int = PAR
    #: What kind of player each seat is known to be, for the model. 0 is unknown.
    kinds: list[int] = filled(SEATS)
    #: The first `moved` of these are the moves that `playout.moves` has made on this table.
    moves: list[int] = filled(_MOST_MOVES)
    moved: int = 0


def flatten(table: Table) -> FlatTable:
    players, holdings, level = table.players, holdings_of(table), table.level.copy()
    seats = range(len(players))
    built, built_sets, seats_in = [0] * len(players), 0, table.seats_in()
    if table.houses < HOUSE_STOCK or table.hotels < HOTEL_STOCK:
        for street, owner in enumerate(table.owner):
            if level[street] and owner is not None:
                built[owner] += level[street] * HOUSE_PRICES[street]
                built_sets |= SET_AT[street]
    owing = table.claims or len(table.stack) > 1
    debt = next((f for f in reversed(table.stack) if type(f) is Bill), None) if owing else None
    return FlatTable(
        rules=rules_of(table.settings),
        seats=len(players),
        playing=len(seats_in),
        seats_in=sum([1 << seat for seat in seats_in]),
        cash=[player.cash for player in players],
        owed=[table.owed(seat) for seat in seats] if owing else [0] * len(players),
        debtor=debt.seat if debt else BANK,
        creditor=debt.payee if debt and isinstance(debt.payee, int) else BANK,
        at=[player.at for player in players],
        jail=[AT_LARGE if player.jail is None else player.jail for player in players],
        cards=[sum(map(CARD_BITS.__getitem__, player.jail_cards)) for player in players],
        first_lap=[player.first_lap for player in players],
        held=holdings.held.copy(),
        sets=holdings.sets.copy(),
        built=built,
        owner=[BANK if owner is None else owner for owner in table.owner],
        level=level,
        free=holdings.free,
        all_sets=holdings.all_sets,
        built_sets=built_sets,
        mortgaged=mortgages(table),
        houses=table.houses,
        hotels=table.hotels,
        pot=table.pot,
        turn=table.turn,
        turns=table.turns,
        thrown=not table.stack or type(table.stack[0]) is not Rolling,
        rent_percent=table.rent_percent,
    )


def rivals_of(table: FlatTable, seat: int) -> int:
    """A bit for the seat of each other player who is still in."""
    return table.seats_in & ~(1 << seat)


def next_seat(table: FlatTable, seat: int) -> int:
    while True:
        seat = seat + 1 if seat + 1 < table.seats else 0
        if table.seats_in >> seat & 1:
            return seat


def worth(table: FlatTable, seat: int) -> int:
    """All that a player could raise from the bank, cash included."""
    unmortgaged = price_of(table.held[seat] & ~table.mortgaged)
    return table.cash[seat] + (unmortgaged + table.built[seat]) // 2


def is_ruined(table: FlatTable, seat: int) -> bool:
    """Whether a player is settling a debt that only a deal could pay."""
    return table.debtor == seat and worth(table, seat) < table.owed[seat]


def spare_deeds(table: FlatTable, seat: int) -> DeedMask:
    """The deeds that a player could mortgage without touching a colour set."""
    return table.held[seat] & ~table.sets[seat] & ~table.mortgaged
