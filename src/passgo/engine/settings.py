"""The host's settings and their two presets."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec

from passgo.engine.formats.invalid import Invalid, convert
from passgo.engine.formats.plain import plain_json
from passgo.text.phrase import phrase

Preset = Literal["standard", "rulebook"]
FEWEST_PLAYERS = 2


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Every setting of a game. The defaults are the `standard` preset."""

    preset: Preset = "standard"
    starting_cash: Annotated[int, msgspec.Meta(ge=100, le=10_000)] = 1500
    go_salary: Annotated[int, msgspec.Meta(ge=0, le=10_000)] = 200
    pay_on_go: bool = True
    double_go: bool = False
    income_tax: Literal["flat", "percent"] = "flat"
    free_parking: Literal["nothing", "pot"] = "nothing"
    auctions: bool = True
    purchase: Literal["normal", "auction_all"] = "normal"
    starting_bid: Literal["lowest", "price"] = "lowest"
    any_bid: bool = True
    bank_bids: bool = False
    bidding: Literal["turns", "open"] = "turns"
    anytime: bool = False
    rent: Literal["automatic", "ask"] = "automatic"
    mortgage_breaks_set: bool = True
    last_building_auction: bool = False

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
