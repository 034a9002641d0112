"""The promise in the lobby, the players' texts, and what is kept secret until the end."""

import hashlib

import msgspec
import pytest

from passgo.engine import actions as a
from passgo.engine.events import Threw
from passgo.engine.fairness import seed_from
from passgo.engine.formats.verify import first_difference
from passgo.rooms import creation
from passgo.rooms.protocol import commands as c
from tests.engine.kit import player
from tests.rooms.kit import ADA, Party, lobby, play_out, resources, table


def started(*texts, seed=1):
    party, *tabs = lobby(seats=3, seed=seed)
    for tab, text in zip(tabs, texts, strict=False):
        tab.do(c.Contribute, text)
    tabs[0].do(c.Start)
    return party, *tabs


def test_the_record_reveals_the_secret_behind_the_fingerprint_that_the_lobby_showed():
    party, ada, bo = lobby(seats=3)
    seen = bo.room.fingerprint
    watcher = party.join("Cy", watch=True)
    for tab in (bo, watcher):
        assert not tab.you.contributed
        tab.do(c.Contribute, f"from-{tab.name}")
        assert tab.you.contributed
    ada.do(c.Start)
    bo.do(c.StandIn, 1, True)
    play_out(party, ada)
    record = party.record()
    assert hashlib.sha256(record.fairness.secret.encode()).hexdigest() == seen
    assert record.fairness.texts == ("", "from-Bo", "")
    assert first_difference(record, seen) is None
    thrown = [beat.event.dice for beat in bo.beats if isinstance(beat.event, Threw)]
    assert (thrown, bo.game.thrown) == (record.dice, len(record.dice))


def test_the_secret_and_every_seated_text_change_the_seed():
    games = [started("a", "b"), started("x", "b"), started("a", "x"), started("a", "b", seed=2)]
    assert len({party.room.context.match.game.luck.seed for party, *_ in games}) == 4


def test_a_text_cannot_come_after_the_start():
    _, ada, _ = started("a")
    assert ada.refused(c.Contribute, "b") == "The game has already started."


@pytest.mark.parametrize("text", ["", "two\nlines", "end\n", "x" * 65, "é"])
def test_a_text_that_could_be_read_two_ways_is_malformed(text):
    with pytest.raises(msgspec.ValidationError, match="text"):
        msgspec.convert({"type": "contribute", "id": "x", "text": text}, c.ClientMessage)


def test_a_record_taken_during_play_has_no_secret_and_an_abandoned_one_has():
    party, ada, _ = started("a", "b")
    during = party.record()
    assert (during.fairness, during.seed, during.chance, during.chest) == (None, "", [], [])
    assert len(during.dice) == ada.game.thrown
    ada.do(c.Abandon)
    assert first_difference(party.record(), ada.room.fingerprint) is None


def test_a_game_against_bots_can_wait_for_its_players_text():
    party = Party(creation.new_room("bots", ADA, resources(), 0, contribute=True))
    ada = party.join("Ada")
    assert (ada.room.phase, ada.room.starting) == ("lobby", True)
    assert ada.refused(c.SetBot, 1, None) == "The game is about to start."
    ada.do(c.Contribute, "mine")
    assert (ada.room.phase, ada.room.starting) == ("live", False)
    seed = seed_from(party.state.fairness.secret, ["mine", "", "", ""])
    assert party.room.context.match.game.luck.seed == seed


def test_games_that_differ_only_in_their_coming_luck_send_the_same_messages():
    heard = []
    for second, card in (((1, 3), "collect_50"), ((6, 5), "pay_15")):
        party, ada, bo = table(player(), player(), dice=[(1, 2), second], chance=[card])
        ada.act(a.Roll)
        ada.act(a.Buy)
        ada.act(a.EndTurn)
        party.restart()
        messages = bo.messages + party.join("Bo").messages + party.join("Cy", watch=True).messages
        heard.append([m for m in messages if not hasattr(m, "id")])
        assert b"advance_" not in msgspec.json.encode(messages)
    assert heard[0] == heard[1]
