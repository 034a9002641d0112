"""The host's settings and their presets."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from passgo.engine.formats.coerce import plain_json
from passgo.engine.formats.invalid import Invalid, convert
from passgo.text.phrase import phrase

Preset = Literal["standard", "rulebook", "quick"]
FEWEST_PLAYERS = 2
T = TypeVar("T")


def always_sent(default: T) -> T:
    """The protocol leaves out only unusual settings. `omit_defaults` keeps a factory's values."""
    return msgspec.field(default_factory=lambda: default)


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Every setting of a game. The defaults are the `standard` preset."""

    preset: Preset = always_sent("standard")
    starting_cash: Annotated[int, msgspec.Meta(ge=100, le=10_000)] = always_sent(1500)
    go_salary: Annotated[int, msgspec.Meta(ge=0, le=10_000)] = always_sent(200)
    pay_on_go: bool = always_sent(True)
    double_go: bool = always_sent(False)
    income_tax: Literal["flat", "percent"] = always_sent("flat")
    free_parking: Literal["nothing", "pot"] = always_sent("nothing")
    auctions: bool = always_sent(True)
    purchase: Literal["normal", "auction_all"] = always_sent("normal")
    starting_bid: Literal["lowest", "price"] = always_sent("lowest")
    any_bid: bool = always_sent(True)
    bank_bids: bool = always_sent(False)
    bidding: Literal["turns", "open"] = always_sent("turns")
    anytime: bool = always_sent(False)
    rent: Literal["automatic", "ask"] = always_sent("automatic")
    mortgage_breaks_set: bool = always_sent(True)
    last_building_auction: bool = always_sent(False)
    dealt_deeds: Annotated[int, msgspec.Meta(ge=0, le=14)] = 0
    jail_rent: bool = True
    buy_on_first_lap: bool = True
    snake_eyes: Annotated[int, msgspec.Meta(ge=0, le=10_000)] = 0
    even_building: bool = True
    #: The turn from which rents rise, or 0 for never.
    inflation_from: Annotated[int, msgspec.Meta(ge=0, le=1000)] = 0

    @property
    def most_players(self) -> int:
        return 6 if self.preset == "rulebook" else 8

    @property
    def bid_step(self) -> int:
        return 5 if self.bidding == "turns" else 1


PRESETS: dict[Preset, Settings] = {
    "standard": Settings(),
    "rulebook": Settings(
        preset="rulebook",
        bidding="open",
        anytime=True,
        rent="ask",
        mortgage_breaks_set=False,
        last_building_auction=True,
    ),
    "quick": Settings(preset="quick", dealt_deeds=3, inflation_from=50),
}


def read_settings(given: Mapping[str, Any]) -> Settings:
    """Fill in a preset and its changes. Raises `Invalid`.

    >>> read_settings({"preset": "rulebook", "go_salary": 400}).bidding
    'open'
    """
    given = plain_json(given, "settings")
    preset = convert(given, Settings, "settings", name_type=True).preset
    settings = msgspec.structs.replace(PRESETS[preset], **given)
    if settings.purchase == "auction_all" and not settings.auctions:
        raise Invalid("settings.purchase", phrase("invalid.needs_auctions"))
    return settings


def check_player_count(settings: Settings, count: int) -> None:
    if not FEWEST_PLAYERS <= count <= settings.most_players:
        bounds = {"least": FEWEST_PLAYERS, "most": settings.most_players}
        cause = phrase("file.player_count", preset=settings.preset, count=count, **bounds)
        raise Invalid("players", cause)
