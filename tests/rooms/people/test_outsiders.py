"""What someone who is not playing can never get: the host's role, the chat, or a player's name."""

import msgspec
import pytest

from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Update
from passgo.rooms.state import BotSpec
from tests.engine.kit import player
from tests.rooms.kit import lobby, table


@pytest.mark.parametrize("goes", ["closes the tab", "leaves", "server restarts"])
def test_a_spectator_never_becomes_host(goes):
    party, ada = table(player(), player(), bots=[1], public=True, turn_timer=0)
    stranger = party.join("Stranger", watch=True)
    if goes == "leaves":
        ada.do(c.Leave)
    elif goes == "closes the tab":
        ada.close()
    else:
        party.restart()
        stranger = party.join("Stranger", watch=True)
    party.wait(3600)
    assert stranger.room.host != stranger.member
    assert stranger.refused(c.Abandon) == "Only the host can do that."
    assert party.join("Ada").do(c.Abandon)


def test_the_host_cannot_hand_a_game_to_a_spectator():
    party, ada, _ = table(player(), player())
    stranger = party.join("Stranger", watch=True)
    assert "must have a seat" in ada.refused(c.HandOver, stranger.member)


def test_the_host_who_began_a_game_of_bots_stays_its_host_without_a_seat():
    party, ada = lobby(1, seats=2)
    ada.do(c.Sit, None)
    ada.do(c.Start)
    stranger = party.join("Stranger", watch=True)
    ada.do(c.Leave)
    party.wait(400)
    assert stranger.room.host == party.join("Ada").member


def test_a_spectator_who_was_host_of_the_lobby_has_no_claim_on_the_game():
    party, ada, bo, _ = lobby(3, turn_timer=0)
    ada.do(c.Sit, None)
    ada.close()
    party.wait(300)
    bo.do(c.Start)
    assert party.join("Ada", watch=True).room.host == bo.member


def test_a_newcomer_who_gives_a_seat_back_gives_up_the_hosts_role_too():
    party, ada, bo = table(player(), player(), turn_timer=0)
    cy = party.join("Cy", watch=True)
    bo.close()
    ada.do(c.GiveSeat, 1, cy.member)
    ada.do(c.HandOver, cy.member)
    bo = party.join("Bo")
    bo.do(c.GiveSeat, 1, bo.member)
    assert bo.room.host != cy.member


@pytest.mark.parametrize("hello", [{}, {"watch": True}, {"knock": True}, {"program": True}])
def test_whoever_first_comes_after_the_end_sees_the_game_and_nothing_else(hello):
    party, ada, bo = table(player(), player(), spectators=False)
    ada.do(c.Abandon)
    ada.do(c.Rematch)
    before = party.saved, len(ada.messages)
    reader = party.join("Reader", **hello)
    assert (party.saved, len(ada.messages)) == before, "the players noticed"
    bo.do(c.Say, "A private word")
    (update,) = reader.messages
    assert (update.you.onlooker, update.room.members, update.game) == (True, [], ada.game)
    assert party.state.rematch.encode() not in msgspec.json.encode(update)
    assert not party.room.may_read_chat(reader.link)
    assert reader.refused(c.Say, "Hello") == reader.refused(c.Rematch)
    assert list(party.rematch.members) == [ada.member, bo.member]


def test_someone_still_knocking_is_not_let_in_by_the_end_of_the_game():
    party, ada, bo = table(player(), player(), spectators=False)
    bo.close()
    cy = party.join("Cy", knock=True)
    ada.do(c.Abandon)
    assert not any(isinstance(message, Update) for message in cy.messages)
    assert party.join("Cy").you.onlooker


def test_a_spectator_who_saw_the_end_still_has_the_chat():
    party, ada, _ = table(player(), player())
    cy = party.join("Cy", watch=True)
    ada.do(c.Abandon)
    cy.close()
    party.wait(3600)
    assert party.room.may_read_chat(party.join("Cy").link)


LOOK_LIKE_ILSA = [
    "Ilsa",
    "ILSA",
    "llsa",
    "I lsa",
    "Il\u200bsa",
    "Ilsa\u3164",
    "Ils\u0430",
    "\uff29lsa",
    "\U0001d408lsa",
    "\u202easlI",
]


@pytest.mark.parametrize("name", LOOK_LIKE_ILSA)
def test_nobody_can_take_a_name_that_looks_like_another(name):
    party, ada, _ = table(player(), player())
    ada.do(c.Rename, "Ilsa")
    cy = party.join("Cy", watch=True)
    assert "looks like it" in cy.refused(c.Rename, name)
    newcomer = party.join(name + " ", watch=True)
    assert party.state.members[newcomer.member].name.endswith(" 2")


@pytest.mark.parametrize("name", ["Elsa", "Ilsa B", "\u00cdlsa", "\u0418\u043b\u044c\u0437\u0430"])
def test_a_name_that_can_be_told_apart_is_allowed(name):
    party, ada, bo = lobby()
    ada.do(c.Rename, "Ilsa")
    bo.do(c.Rename, name)
    ada.do(c.Rename, "ILSA")
    assert party.names()[:2] == ["ILSA", name]


def test_people_and_bots_never_share_a_name():
    party, ada = lobby(1)
    ada.do(c.Rename, "B0LT")
    ada.do(c.SetBot, 1, BotSpec())
    assert party.names()[1] == "Cog"
    assert "looks like it" in ada.refused(c.Rename, "cog")


def test_the_log_marks_where_a_seat_changed_its_name():
    party, ada, bo = table(player(), player())
    ada.act(a.Roll)
    ada.do(c.Rename, "Ann")
    bo.close()
    ada.do(c.GiveSeat, 1, party.join("Cy", watch=True).member)
    marks = [beat.former_name for beat in ada.beats if beat.former_name]
    assert [(mark.step, mark.seat, mark.name) for mark in marks] == [(1, 0, "Ada"), (1, 1, "Bo")]
    assert party.state.former_names == marks
