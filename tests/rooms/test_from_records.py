"""Replays, and the rooms that are made from a record."""

import json

import msgspec
import pytest

from passgo import read_record
from passgo.analysis.replay import replay
from passgo.engine.formats.invalid import Invalid
from passgo.engine.formats.verify import first_difference
from passgo.rooms import creation
from passgo.rooms.protocol import commands as c
from passgo.rooms.state import BotSpec
from tests.engine.kit import player
from tests.records.kit import FINISHED, changed
from tests.rooms.kit import ADA, Party, play_out, resources, table

RECORD = read_record(FINISHED.read_bytes())


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def without_bids(beats):
    """A live table shows only the last of the bids that it has rushed."""
    return [beat for beat in beats if beat["event"]["event"] not in ("bid_placed", "passed")]


def test_a_replay_gives_the_views_and_beats_that_the_live_table_got():
    seats = player(200, owns="1 5"), player(owns="37=4 39=4"), player(owns="16 18"), player(9)
    party, ada, bo = table(*seats, bots=[1, 2], rules={"preset": "rulebook"})
    bo.do(c.GiveUp)
    play_out(party, ada)
    live = {m.game.step: as_json(m.game.view) for m in ada.messages if getattr(m, "game", None)}
    shown = as_json(replay(party.record(), []))
    view, beats, views = shown["view"], shown["beats"], [shown["view"]]
    for step in shown["steps"]:
        change = step["change"]
        players = [change.get("players", {}).get(str(n), p) for n, p in enumerate(view["players"])]
        deeds = {k: deed for k, deed in (view["deeds"] | change.get("deeds", {})).items() if deed}
        view = view | change | {"players": players, "deeds": deeds}
        views.append(view)
        beats += step["beats"]
    assert len(live) > 50
    assert {step: views[step] for step in live} == live
    silent = {"remark": "", "remark_phrase": None}
    unremarked = [msgspec.structs.replace(beat, **silent) for beat in ada.beats if beat.event]
    assert without_bids(beats) == without_bids(as_json(unremarked))


def test_a_deed_that_goes_back_to_the_bank_is_removed():
    party, ada, *_ = table(player(owns="39"), player(), player())
    ada.do(c.GiveUp)
    assert replay(party.record(), []).steps[0].change.deeds == {39: None}


def test_an_uploaded_record_comes_back_as_it_went_in():
    party = Party(creation.for_replay(RECORD, ADA, resources(), 0))
    party.restart()
    room = party.join("A stranger").room
    assert (room.phase, room.fingerprint) == ("over", RECORD.fairness.fingerprint)
    assert party.record().to_json() == FINISHED.read_bytes().replace(b"\r\n", b"\n")


def test_a_rematch_of_an_upload_has_free_seats_where_its_people_sat():
    party = Party(creation.for_replay(RECORD, ADA, resources(), 0))
    party.join("Ada").do(c.Rematch)
    assert [seat.empty for seat in party.rematch.seats] == [True, True, False, False]


def test_whatever_a_records_players_carry_they_get_usable_seats():
    record = changed()
    record["players"] = [
        {"name": "x" * 99, "token": "cat", "bot": "expert:shark"},
        {"name": "\x1b", "token": "cat", "bot": {"level": "godlike"}},
        {"name": "Cy", "token": ["car"], "bot": 7},
        {"name": "Di", "token": {}},
    ]
    made = creation.for_replay(read_record(json.dumps(record).encode()), ADA, resources(), 0)
    seats = Party(made).join("Ada").room.seats
    assert [seat.name for seat in seats] == ["x" * 24, "Player 2", "Cy", "Di"]
    assert [seat.bot for seat in seats] == [BotSpec("expert", "shark"), BotSpec(), BotSpec(), None]
    assert len({seat.token for seat in seats}) == 4


def test_playing_from_a_turn_has_that_position_bots_and_fresh_dice_that_verify():
    then = RECORD.new_game()
    next(step for step in RECORD.play(then) if then.table.turns == 30)
    party = Party(creation.from_turn(RECORD, 30, 1, ADA, resources(7), 0))
    party.restart()
    ada = party.join("Ada")
    ada.do(c.Contribute, "mine")
    assert party.room.context.match.game.position() == then.position()
    assert [seat.bot and seat.bot.level for seat in ada.room.seats] == [
        "normal",
        None,
        "hard",
        "normal",
    ]
    assert ada.you.may_hint
    ada.do(c.StandIn, 1, True)
    party.wait(60)
    ada.do(c.Abandon)
    record = party.record()
    assert first_difference(record, ada.room.fingerprint) is None
    assert record.dice[:5] not in (RECORD.dice[:5], RECORD.dice[then.luck.thrown :][:5])


def test_the_bot_in_ones_old_seat_does_not_keep_ones_name():
    creator = ADA._replace(name=RECORD.names[0])
    room = creation.from_turn(RECORD, 30, 1, creator, resources(), 0)
    names = [room.context.state.name_at(seat) for seat in range(len(RECORD.names))]
    assert (names[1], len(set(names))) == (creator.name, len(names))


def test_the_bot_in_ones_old_seat_does_not_take_the_name_of_the_bot_that_one_replaces():
    players = [{"name": name} for name in (ADA.name, "Bolt", "Cog", "Di")]
    record = msgspec.structs.replace(RECORD, players=players)
    for room in (
        creation.from_turn(record, 30, 1, ADA, resources(), 0),
        creation.from_record(record, 1, ADA, resources(), 0),
    ):
        assert [*map(room.context.state.name_at, range(4))] == ["Dynamo", ADA.name, "Cog", "Di"]


def test_only_a_turn_that_was_played_and_a_seat_still_in_can_be_played_from():
    end = RECORD.new_game()
    list(RECORD.play(end))
    last, loser = end.table.turns, min(range(4), key=lambda s: end.table.players[s].left or 9)
    for turn, seat, why in [
        (0, 0, "no turn 0"),
        (last + 1, 0, "no turn"),
        (1, 4, "no seat 4"),
        (1, -1, "no seat -1"),
        (last, loser, "was out of the game"),
    ]:
        with pytest.raises(Invalid, match=why):
            creation.from_turn(RECORD, turn, seat, ADA, resources(), 0)


def test_a_game_goes_on_from_the_end_of_a_record_with_its_dice_and_no_fingerprint():
    record = msgspec.structs.replace(RECORD, actions=RECORD.actions[:40])
    party = Party(creation.from_record(record, None, ADA, resources(), 0))
    ada = party.join("Ada")
    assert (ada.game.step, ada.room.fingerprint) == (40, None)
    assert ada.you.seat in ada.game.view.waiting.seats
    ada.do(c.StandIn, ada.you.seat, True)
    party.wait(30)
    dice = party.record().dice
    assert (len(party.actions) > 50, dice) == (True, RECORD.dice[: len(dice)])
