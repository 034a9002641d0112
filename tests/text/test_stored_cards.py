"""A stored line of the log tells the card that was drawn, whatever the English is today."""

import contextlib
import sqlite3

import msgspec
import pytest

from passgo.engine import events as e
from passgo.engine.board import DECKS
from passgo.engine.phrases import of_event
from passgo.rooms.play import animation_times
from passgo.rooms.protocol.messages import Beat
from passgo.server.store import room_version
from passgo.server.store.rows import BEATS, read_beats
from passgo.text import english
from tests.server.released.make import FOLDER

#: As releases 0.1 and 0.2 stored them.
RELEASED = {
    "chance.next_railroad.1": "Catch the express at the next railroad. Any rent is doubled.",
    "chance.next_railroad.2": (
        "Only first class is left. Go to the next railroad; any rent is doubled."
    ),
    "chest.collect_100.1": "You bring a runaway parrot home. Collect the $100 reward.",
    "chest.collect_100.2": "Your street fair turns a profit. Collect $100.",
    "chest.collect_100.3": "An old friend finally pays you back. Collect $100.",
    "chest.pay_50.1": "The dog ate a sock, and the vet found it. Pay $50.",
    "chest.pay_50.2": "You sponsored a runner by the mile. Pay $50.",
}
DRAWS = [e.CardDrawn(0, deck, card) for deck in DECKS for card in sorted(set(DECKS[deck]))]


@pytest.fixture
def reworded(monkeypatch):
    for key in english.MESSAGES:
        if key.startswith(("card.", "event.drew.")):
            monkeypatch.setitem(english.MESSAGES, key, f"New words for {key}")
    english._parsed.cache_clear()
    yield
    english._parsed.cache_clear()


def card_of(beat):
    return beat.phrase.args["card"].key.removeprefix("card.")


@pytest.mark.parametrize(("key", "words"), RELEASED.items())
def test_each_card_that_a_release_could_store(reworded, key, words):
    deck, card, _ = key.split(".")
    name = {"chance": "Chance", "chest": "Community Chest"}[deck]
    stored = Beat(f"{{0}} drew {name}: “{words}”", e.CardDrawn(0, deck, card))
    assert [*map(card_of, read_beats(msgspec.json.encode([stored])))] == [key]


def test_the_cards_in_a_releases_database(reworded):
    address = f"{(FOLDER / '0.1.0.sqlite3').as_uri()}?immutable=1"
    with contextlib.closing(sqlite3.connect(address, uri=True)) as database:
        rows = database.execute("SELECT beats FROM entries WHERE beats IS NOT NULL").fetchall()
    beats = [beat for (data,) in rows for beat in read_beats(data)]
    found = [(card_of(b), key) for b in beats for key, words in RELEASED.items() if words in b.text]
    assert found
    assert [told for told, _ in found] == [drawn for _, drawn in found]


@pytest.mark.parametrize("turn", range(3))
def test_a_card_with_copies_is_stored_with_its_phrase(turn):
    stored = msgspec.json.encode(
        [*map(room_version._lean, animation_times.beats(DRAWS, turn, "normal"))]
    )
    kept = {card_of(beat).rpartition(".")[0] for beat in BEATS.decode(stored) if beat.phrase}
    assert kept == {key.rpartition(".")[0] for key in RELEASED}
    assert [beat.phrase for beat in read_beats(stored)] == [of_event(draw, turn) for draw in DRAWS]


def test_a_new_line_keeps_its_card(reworded):
    told = [Beat("", draw, phrase=of_event(draw, 1)) for draw in DRAWS]
    stored = msgspec.json.encode([*map(room_version._lean, told)])
    assert read_beats(stored) == told
