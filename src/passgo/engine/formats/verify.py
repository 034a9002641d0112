"""Checking a record's dice and decks against its seed, and its seed against its fingerprint."""

from collections.abc import Iterator
from itertools import chain

from msgspec import UNSET

from passgo.engine.dice_and_decks import Throw, seeded_throws
from passgo.engine.fairness import Fairness, fingerprint_of, seed_from
from passgo.engine.formats.invalid import quote
from passgo.engine.formats.record import Record
from passgo.engine.game import Game
from passgo.text.phrase import Phrase, phrase


def first_difference(record: Record, fingerprint: str | None = None) -> str | None:
    """What does not hold, or None. `fingerprint` is the one seen before the game.

    Raises `Invalid` if the record makes no game.
    """
    position = None if record.position is UNSET else record.position
    honest = Game(len(record.players), record.settings, seed=record.seed, position=position)
    if not record.seed:
        return "seed: the record has none, as when it is taken before the game is over"
    if record.fairness is None and fingerprint is not None:
        return "fairness: the record has no secret to check the fingerprint against"
    origin = _in_origin(record, record.fairness, fingerprint) if record.fairness else ()
    found = next(
        chain(origin, _in_dice(record), _in_decks(record, honest), _in_deal(record, honest)), None
    )
    if found and not record.fairness:
        return (
            f"{found}. This proves nothing: the record has no fingerprint, and a game that was"
            " played on from another begins with that one's dice and cards"
        )
    return found


def changed_throw(record: Record) -> Phrase | None:
    """The first throw that is not the seed's, in a record that claims that they all are."""
    if record.fairness and record.seed:
        for index, throw, due in _wrong_throws(record):
            return phrase(
                "file.changed_throw",
                number=index + 1,
                was="{}+{}".format(*throw),
                due="{}+{}".format(*due),
            )
    return None


def _in_origin(record: Record, fairness: Fairness, seen: str | None) -> Iterator[str]:
    if seen is not None and seen != fairness.fingerprint:
        yield "fairness.fingerprint: it is not the one that was seen before the game"
    if fingerprint_of(fairness.secret) != fairness.fingerprint:
        yield "fairness.secret: its hash is not the fingerprint"
    if len(fairness.texts) != len(record.players):
        yield f"fairness.texts: there are {len(fairness.texts)} for {len(record.players)} seats"
    for seat, (player, text) in enumerate(zip(record.players, fairness.texts, strict=False)):
        # The server speaks for its bots, and could try texts until it liked the dice.
        if text and player.get("bot"):
            yield f"fairness.texts[{seat}]: the server's own bot may contribute nothing"
    if seed_from(fairness.secret, fairness.texts) != record.seed:
        yield "seed: it does not follow from the secret and the players' texts"


def _wrong_throws(record: Record) -> Iterator[tuple[int, Throw, Throw]]:
    for index, (throw, due) in enumerate(
        zip(record.dice, seeded_throws(record.seed), strict=False)
    ):
        if throw != due:
            yield index, throw, due


def _in_dice(record: Record) -> Iterator[str]:
    for index, throw, due in _wrong_throws(record):
        yield f"dice[{index}]: the record has {list(throw)}, but the seed gives {list(due)}"


def _in_decks(record: Record, honest: Game) -> Iterator[str]:
    for deck, pile in honest.luck.piles.items():
        listed: list[str] = getattr(record, deck)
        for index, (card, due) in enumerate(zip(listed, pile.dealt, strict=False)):
            if card != due:
                yield f'{deck}[{index}]: the record has {quote(card)}, but the seed gives "{due}"'
        if len(listed) > len(pile.dealt):
            yield f"{deck}: the record lists {len(listed)} cards in a deck of {len(pile.dealt)}"


def _in_deal(record: Record, honest: Game) -> Iterator[str]:
    for index, (deed, due) in enumerate(zip(record.deal, honest.luck.deal, strict=False)):
        if deed != due:
            yield f"deal[{index}]: the record has {quote(deed)}, but the seed gives {due}"
    if honest.luck.deal and len(record.deal) > len(honest.luck.deal):
        yield f"deal: the record lists {len(record.deal)} deeds of {len(honest.luck.deal)}"
