"""One-tap reactions, and the lines that the bots have."""

import re
from pathlib import Path
from typing import get_args

from passgo.bots.profiles import Personality
from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Reacted
from passgo.text.english import MESSAGES
from tests.engine.kit import player
from tests.rooms.kit import table


def reactions(tab):
    return [(m.seat, m.reaction) for m in tab.messages if isinstance(m, Reacted)]


def test_a_reaction_reaches_the_room_and_its_tv_once_and_is_not_stored():
    party, ada, bo = table(player(), player())
    watcher, tv = party.join("Cy", watch=True), party.join("tv", screen=True)
    ada.do(c.SetScreen, ada.you.screens[0].number, True)
    waiting_tv, version = party.join("other tv", screen=True), party.version
    for _ in range(2):
        bo.do(c.React, "wow", id="sent twice")
    assert [reactions(tab) for tab in (ada, bo, watcher, tv)] == [[(1, "wow")]] * 4
    assert (reactions(waiting_tv), party.version) == ([], version)


def test_on_a_shared_device_each_player_reacts_from_their_own_seat():
    _, ada = table(player(), player(), shared=[1])
    ada.do(c.React, "laugh", by=ada.at(1).member)
    assert reactions(ada) == [(1, "laugh")]


def test_after_the_game_the_players_react_and_someone_with_the_link_sees_nothing():
    party, ada, bo = table(player(), player())
    ada.act(a.Resign)
    onlooker = party.join("Stranger")
    ada.do(c.React, "good_game")
    assert (onlooker.you.onlooker, reactions(onlooker)) == (True, [])
    assert reactions(bo) == [(0, "good_game")]


def test_each_personality_has_its_own_line_for_every_cue():
    lines = {key: text for key, text in MESSAGES.items() if key.startswith("line.")}
    cues = {key.split(".")[2] for key in lines}
    assert set(lines) == {f"line.{who}.{cue}" for who in get_args(Personality) for cue in cues}
    assert len(set(lines.values())) == len(lines) > 0


def test_each_personality_and_reaction_has_a_face():
    faces = (Path(__file__).parents[3] / "web/src/art/faces.svg").read_text()
    drawn = re.findall(r'<view id="(\w+)"', faces)
    assert sorted(drawn) == sorted([*get_args(Personality), *get_args(c.Reaction)])
