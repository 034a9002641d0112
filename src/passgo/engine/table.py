"""Everything about a game that its players can see."""

from typing import cast

import msgspec

from passgo.engine.board import (
    DEEDS,
    HOTEL_STOCK,
    HOUSE_STOCK,
    MORTGAGE,
    SET_OF,
    SIZE,
    SPACES,
    Deck,
)
from passgo.engine.decisions import Bill, Decision, Frame
from passgo.engine.settings import Settings

#: The `rent_percent` of a game without inflation, and the most that it can reach (H6).
PAR, MOST_PERCENT = 100, 1_000_000


class Player(msgspec.Struct):
    cash: int
    at: int = 0
    #: Failed throws for doubles in jail, or None when not in jail.
    jail: int | None = None
    jail_cards: tuple[Deck, ...] = ()
    out: bool = False
    #: The order of going out: 1 for the first player out, and 0 while still in.
    left: int = 0
    #: May not yet buy the deed that they stop on (H3).
    first_lap: bool = False


class OpenClaim(msgspec.Struct, frozen=True):
    owner: int
    payer: int
    amount: int
    space: int


class Table(msgspec.Struct):
    """The public state. It holds no seed, dice or decks, so bots may be handed it."""

    settings: Settings
    players: list[Player]
    owner: list[int | None] = msgspec.field(default_factory=lambda: [None] * SIZE)
    level: list[int] = msgspec.field(default_factory=lambda: [0] * SIZE)
    mortgaged: list[bool] = msgspec.field(default_factory=lambda: [False] * SIZE)
    houses: int = HOUSE_STOCK
    hotels: int = HOTEL_STOCK
    pot: int = 0
    claims: tuple[OpenClaim, ...] = ()
    turn: int = 0
    #: Turns begun so far.
    turns: int = 0
    doubles: int = 0
    dice: tuple[int, int] | None = None
    stack: list[Frame] = []
    winner: int | None = None
    #: What every rent is multiplied by, in percent (H6).
    rent_percent: int = PAR

    def copy(self) -> "Table":
        return msgspec.structs.replace(
            self,
            players=[msgspec.structs.replace(player) for player in self.players],
            owner=self.owner.copy(),
            level=self.level.copy(),
            mortgaged=self.mortgaged.copy(),
            stack=self.stack.copy(),
        )

    @property
    def decision(self) -> Decision | None:
        """What the game waits on, or None once it is over."""
        return cast("Decision", self.stack[-1]) if self.stack else None

    def seats_after(self, seat: int) -> list[int]:
        """The other players still in, in seat order after `seat`."""
        players = self.players
        return [s for s in (*range(seat + 1, len(players)), *range(seat)) if not players[s].out]

    def seats_in(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if not player.out]

    def deeds_of(self, seat: int) -> list[int]:
        owner = self.owner
        return [deed for deed in DEEDS if owner[deed] == seat]

    # Plain loops, since these run for most moves and a generator costs several times as much.

    def holds_set(self, seat: int, space: int) -> bool:
        for deed in SET_OF[space]:  # noqa: SIM110
            if self.owner[deed] != seat:
                return False
        return True

    def set_is_built(self, space: int) -> bool:
        for deed in SET_OF[space]:  # noqa: SIM110
            if self.level[deed]:
                return True
        return False

    def set_is_mortgaged(self, space: int) -> bool:
        for deed in SET_OF[space]:  # noqa: SIM110
            if self.mortgaged[deed]:
                return True
        return False

    def worth(self, seat: int) -> int:
        """All that a player could raise from the bank, cash included (D2)."""
        total, owner, mortgaged = self.players[seat].cash, self.owner, self.mortgaged
        for deed in DEEDS:
            if owner[deed] == seat and not mortgaged[deed]:
                total += MORTGAGE[deed] + self.level[deed] * SPACES[deed].house_price // 2
        return total

    def assets(self, seat: int) -> int:
        """Cash, with unmortgaged deeds and buildings at their printed prices (E2)."""
        cash = self.players[seat].cash
        # The bank pays exactly half the printed price for either.
        return cash + 2 * (self.worth(seat) - cash)

    def owed(self, seat: int) -> int:
        """A player's unpaid payments and the open claims on them (X4)."""
        total = 0
        for frame in self.stack:
            if type(frame) is Bill and frame.seat == seat:
                total += frame.amount
        for claim in self.claims:
            if claim.payer == seat:
                total += claim.amount
        return total
