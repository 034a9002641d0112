"""`Game`: the entry point to the rules."""

from collections.abc import Mapping, Sequence
from typing import Any, Self, SupportsIndex, cast

import msgspec

from passgo.engine.action_context import Play
from passgo.engine.actions import Accept, Action, Counter, Offer
from passgo.engine.board import DECKS, DEEDS, Deck
from passgo.engine.deal_quote import Quote
from passgo.engine.deal_quote import quote as quote_deal
from passgo.engine.dice_and_decks import JAIL_CARD, Luck, Pile, Throw, shuffled_deeds
from passgo.engine.events import Event
from passgo.engine.formats import saved_game
from passgo.engine.formats.coerce import (
    integer,
    plain_action,
    plain_dice,
    plain_json,
    plain_text,
)
from passgo.engine.formats.invalid import Invalid, convert, quote, type_name
from passgo.engine.formats.position import Position, read_position, write_position
from passgo.engine.options import DeedOptions, Option, options
from passgo.engine.refusal import Refusal, Refused
from passgo.engine.rules import rulebook, starting_deeds, turn
from passgo.engine.settings import PRESETS, Settings, check_player_count, read_settings
from passgo.engine.table import Player, Table
from passgo.engine.view import Estates, View, Waiting, view, waiting
from passgo.text.phrase import phrase


class Game:
    """A game of 2 to 8 players, pure and deterministic.

    >>> from passgo.engine.actions import Roll
    >>> game = Game(2, position={"turn": 0}, dice=[(2, 3)])
    >>> events = game.apply(Roll(seat=0))
    >>> game.waiting()
    ForBuy(seats=(0,), space=5)
    >>> game.check(Roll(seat=1)).reason
    'It is not your move.'
    """

    __slots__ = ("_deed_options", "_estates", "_play", "opening", "start", "table")

    #: The public state, for bots to read. Only `apply` may change it.
    table: Table
    #: The position that the game began from, or None for a new game or one from a table.
    start: Position | None
    #: What happened before the first decision. A loaded or copied game has none.
    opening: list[Event]

    def __init__(
        self,
        players: SupportsIndex,
        settings: Settings | Mapping[str, Any] | None = None,
        *,
        seed: str | SupportsIndex = "",
        position: Position | None = None,
        dice: Sequence[Throw] = (),
        chance: Sequence[str] = (),
        chest: Sequence[str] = (),
        deal: Sequence[SupportsIndex] = (),
    ) -> None:
        """The keywords are those of a record. Raises `Invalid`."""
        given = settings or PRESETS["standard"]
        rules = _checked(given) if isinstance(given, Settings) else read_settings(given)
        players, seed = integer(players, "players"), plain_text(seed, "seed")
        position = plain_json(position, "position")
        check_player_count(rules, players)
        if position is None:
            cash, barred = rules.starting_cash, not rules.buy_on_first_lap
            table = Table(rules, [Player(cash, first_lap=barred) for _ in range(players)])
        else:
            table = read_position(position, rules, players)
        on_top: dict[Deck, Sequence[str]] = {
            "chance": plain_json(chance, "chance"),
            "chest": plain_json(chest, "chest"),
        }
        piles = {deck: _pile(table, seed, deck, cards) for deck, cards in on_top.items()}
        self._set(table, Luck(seed, plain_dice(dice), piles), position)
        play, first_deeds = self._play, _checked_deal(deal)
        if rules.dealt_deeds and position is None:
            play.luck.deal = shuffled_deeds(seed, first_deeds)
            starting_deeds.deal(play)
        turn.begin(play, turn.throw_for_start(play) if position is None else table.turn)
        self.opening = play.events

    @classmethod
    def from_table(cls, table: Table, *, seed: str | SupportsIndex = "") -> Self:
        """A game that goes on from a copy of the table, with the dice and decks of this seed.

        It has no record, which cannot start in the middle of a turn. Raises `Invalid`.
        """
        table = checked_table(table).copy()
        # Never a real game's own dice, even if that has the same seed.
        seed = f"ahead:{plain_text(seed, 'seed')}"
        piles = {deck: _pile(table, seed, deck, ()) for deck in DECKS}
        return object.__new__(cls)._set(table, Luck(seed, (), piles), None)

    def _set(self, table: Table, luck: Luck, start: Position | None) -> Self:
        self.table = table
        self.start = start
        self.opening = []
        self._play = Play(table, luck)
        self._estates = Estates()
        self._deed_options = DeedOptions()
        return self

    @property
    def luck(self) -> Luck:
        """The seed, dice and decks: secret until the game is over."""
        return self._play.luck

    def check(self, action: Action) -> Refusal | None:
        """Why the action is not allowed, or None if it is."""
        return check(self.table, action)

    def apply(self, action: Action) -> list[Event]:
        """Play an action and all that follows from it. Raises `Refused`, changing nothing."""
        if rulebook.check(self.table, action):
            # It may be refused only for holding, say, NumPy integers: convert, and check again.
            action = plain_action(action)
            if refusal := rulebook.check(self.table, action):
                raise Refused(refusal)
        play = self._play
        play.events = []
        rulebook.carry_out(play, action)
        return play.events

    def waiting(self) -> Waiting | None:
        """The open decision, or None once there is a winner."""
        return waiting(self.table)

    def options(self, seat: int) -> list[Option]:
        return options(self.table, seat, self._deed_options)

    def quote(self, action: Offer | Counter | Accept) -> Quote:
        try:
            deal = cast("Offer | Counter | Accept", plain_action(action))
            return quote_deal(self.table, deal, self.from_table(self.table)._play)
        except Refused as error:
            return Quote([], error.reason, error.phrase)

    def view(self) -> View:
        return view(self.table, self._estates)

    def position(self) -> Position:
        """The position as a record spells it."""
        return write_position(self.table)

    def copy(self) -> Self:
        return object.__new__(type(self))._set(self.table.copy(), self.luck.copy(), self.start)

    def save(self) -> bytes:
        """The whole game as JSON, secrets included."""
        return saved_game.write(self.table, self.luck, self.start)

    @classmethod
    def load(cls, data: bytes) -> Self:
        """A game from `save`. Raises `Invalid`."""
        saved = saved_game.read(data)
        return object.__new__(cls)._set(saved.table, saved.luck, saved.start)


def check(table: Table, action: Action) -> Refusal | None:
    """Why the action is not allowed at this table, or None if it is."""
    try:
        return rulebook.check(table, plain_action(action))
    except Refused as error:
        return Refusal(error.rule, error.phrase)


def checked_table(given: object) -> Table:
    """Raises `Invalid`."""
    if not isinstance(given, Table):
        raise Invalid("table", f"expected a Table, such as game.table, not {type_name(given)}")
    return given


def _checked(settings: Settings) -> Settings:
    if any(settings is preset for preset in PRESETS.values()):
        return settings
    return read_settings(msgspec.structs.asdict(settings))


def _checked_deal(deal: Sequence[SupportsIndex]) -> list[int]:
    deeds = convert(plain_json(deal, "deal"), list[int], "deal", name_type=True)
    for index, deed in enumerate(deeds):
        if deed not in DEEDS:
            raise Invalid(f"deal[{index}]", phrase("file.no_deed", given=quote(deed)))
        if deed in deeds[:index]:
            raise Invalid(f"deal[{index}]", phrase("file.card_too_often", given=quote(deed)))
    return deeds


def _pile(table: Table, seed: str, deck: Deck, on_top: Sequence[str]) -> Pile:
    held = any(deck in player.jail_cards for player in table.players)
    for index, card in enumerate(on_top):
        place = f"{deck}[{index}]"
        if card not in DECKS[deck]:
            raise Invalid(place, phrase("file.no_card", given=quote(card)))
        if card == JAIL_CARD and held:
            raise Invalid(place, phrase("file.card_held"))
        if on_top[: index + 1].count(card) > DECKS[deck].count(card):
            raise Invalid(place, phrase("file.card_too_often", given=quote(card)))
    return Pile.deal(seed, deck, on_top, card_held=held)
