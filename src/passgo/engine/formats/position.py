"""Positions as a record spells them: read as a start, and written after any action."""

from typing import Annotated, Any

import msgspec

from passgo.engine.actions import Amount, SpaceIndex
from passgo.engine.board import DEEDS, HOTEL, JAIL, SET_OF, SPACES, Deck
from passgo.engine.formats.invalid import Invalid, convert, quote
from passgo.engine.settings import FEWEST_PLAYERS, Settings
from passgo.engine.table import MOST_PERCENT, PAR, Player, Table
from passgo.engine.view import view
from passgo.text.phrase import phrase

Position = dict[str, Any]

_WORKED_OUT = ("waiting", "houses", "hotels", "claims", "winner", "ranking")
_PLAYER_KEYS = ("cash", "at", "jail", "jail_cards", "out", "assets", "first_lap")
_DEED_KEYS = ("owner", "level", "mortgaged")
_CLAIM_KEYS = ("owner", "payer", "amount")
_WAITING_KEYS = {
    "buy": ("space",),
    "bid": ("lot", "high", "leader"),
    "debt": ("amount", "to"),
    "trade": ("from",),
}
#: Python is slow to print an integer of thousands of digits, and refuses past 4,300.
_MOST_DIGITS = 100
_DEED_NAMED = {str(deed): deed for deed in DEEDS}


class _Player(msgspec.Struct, forbid_unknown_fields=True):
    cash: Amount | msgspec.UnsetType = msgspec.UNSET
    at: SpaceIndex = 0
    jail: Annotated[int, msgspec.Meta(ge=0, le=2)] | None = None
    jail_cards: tuple[Deck, ...] = ()
    out: bool = False
    assets: Any = None
    first_lap: bool = False


class _Deed(msgspec.Struct, forbid_unknown_fields=True):
    owner: Amount
    level: Annotated[int, msgspec.Meta(ge=0, le=HOTEL)] = 0
    mortgaged: bool = False


class _Start(msgspec.Struct, forbid_unknown_fields=True):
    turn: Amount = 0
    players: list[_Player] = []
    deeds: dict[str, Any] = {}
    pot: Amount = 0
    turns: Annotated[int, msgspec.Meta(ge=1)] = 1
    rent_percent: Annotated[int, msgspec.Meta(ge=PAR, le=MOST_PERCENT)] = PAR


def write_position(table: Table) -> Position:
    seen: Position = msgspec.json.decode(msgspec.json.encode(view(table)))
    waiting = seen["waiting"]
    return {
        "turn": seen["turn"],
        "waiting": waiting
        and _pick(waiting, ("for", "seats", *_WAITING_KEYS.get(waiting["for"], ()))),
        "players": [_pick(player, _PLAYER_KEYS) for player in seen["players"]],
        "deeds": {space: _pick(deed, _DEED_KEYS) for space, deed in seen["deeds"].items()},
        **_pick(seen, ("houses", "hotels", "pot")),
        "claims": [_pick(claim, _CLAIM_KEYS) for claim in seen["claims"]],
        **_pick(seen, ("winner", "ranking")),
        **({"turns": table.turns} if table.settings.inflation_from else {}),
        **_pick(seen, ("rent_percent",)),
    }


def _pick(whole: dict[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    """A view leaves out `first_lap` and `rent_percent` at their defaults, and so does this."""
    return {key: whole[key] for key in keys if key in whole}


def read_position(position: Position, settings: Settings, count: int) -> Table:
    """The table that a starting position describes. Raises `Invalid` if it is impossible."""
    position = convert(position, Position, "position")
    given = {key: value for key, value in position.items() if key not in _WORKED_OUT}
    start = convert(given, _Start, "position", name_type=True)
    if len(start.players) > count:
        raise Invalid(
            "position.players", phrase("file.extra_players", count=len(start.players), seats=count)
        )
    listed = start.players + [_Player()] * (count - len(start.players))
    players = [_read_player(player, settings, seat) for seat, player in enumerate(listed)]
    table = Table(
        settings, players, pot=start.pot, turn=start.turn, rent_percent=start.rent_percent
    )
    # The game has yet to begin the position's turn, which counts it.
    table.turns = start.turns - 1

    if max(table.pot, start.turns, *(player.cash for player in players)) >= 10**_MOST_DIGITS:
        raise Invalid("position", phrase("file.huge_amount", count=_MOST_DIGITS))
    held = [card for player in players for card in player.jail_cards]
    if len(set(held)) < len(held):
        raise Invalid("position.players", phrase("file.card_twice"))
    if len(table.seats_in()) < FEWEST_PLAYERS:
        raise Invalid("position.players", phrase("file.too_few"))
    _check_seat(table, start.turn, "position.turn")
    for key, deed in start.deeds.items():
        _place_deed(table, key, deed)
    _take_buildings(table)
    return table


def _read_player(given: _Player, settings: Settings, seat: int) -> Player:
    place = f"position.players[{seat}]"
    cash = given.cash
    if cash is msgspec.UNSET:
        cash = 0 if given.out else settings.starting_cash
    if given.out and (cash or given.jail_cards or given.jail is not None):
        raise Invalid(place, phrase("file.out_has_nothing"))
    if given.jail is not None and given.at != JAIL:
        raise Invalid(place, phrase("file.jailed_elsewhere", jail=JAIL, given=given.at))
    if given.first_lap and settings.buy_on_first_lap:
        raise Invalid(f"{place}.first_lap", phrase("file.no_first_lap"))
    cards, barred = tuple(sorted(given.jail_cards)), given.first_lap and not given.out
    return Player(cash, given.at, given.jail, cards, given.out, first_lap=barred)


def _check_seat(table: Table, seat: int, place: str) -> None:
    if seat >= len(table.players):
        raise Invalid(place, phrase("file.no_seat", seat=quote(seat)))
    if table.players[seat].out:
        raise Invalid(place, phrase("file.seat_out", seat=seat))


def _place_deed(table: Table, key: str, given: object) -> None:
    if key not in _DEED_NAMED:
        raise Invalid("position.deeds", phrase("file.no_deed", given=quote(key)))
    space, place = _DEED_NAMED[key], f"position.deeds.{key}"
    deed = convert(given, _Deed, place, name_type=True)
    _check_seat(table, deed.owner, f"{place}.owner")
    if deed.level and SPACES[space].type != "street":
        raise Invalid(f"{place}.level", phrase("file.streets_only"))
    table.owner[space] = deed.owner
    table.level[space] = deed.level
    table.mortgaged[space] = deed.mortgaged


def _take_buildings(table: Table) -> None:
    for space, (owner, level) in enumerate(zip(table.owner, table.level, strict=True)):
        if owner is None or not level:
            continue
        place = f"position.deeds.{space}.level"
        if not table.holds_set(owner, space):
            raise Invalid(place, phrase("file.whole_set"))
        if table.set_is_mortgaged(space):
            raise Invalid(place, phrase("file.mortgaged_set"))
        uneven = any(table.level[street] < level - 1 for street in SET_OF[space])
        if uneven and table.settings.even_building:
            raise Invalid(place, phrase("file.uneven"))
        if level == HOTEL:
            table.hotels -= 1
        else:
            table.houses -= level
    for piece, left in (("house", table.houses), ("hotel", table.hotels)):
        if left < 0:
            raise Invalid("position.deeds", phrase(f"file.too_many.{piece}", count=-left))
