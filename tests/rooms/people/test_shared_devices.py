import pytest

from passgo.engine import actions as a
from passgo.rooms import snapshot
from passgo.rooms.protocol import commands as c
from passgo.rooms.state import BotSpec
from tests.engine.kit import player
from tests.rooms.kit import lobby, table


def sofa(**keys):
    """Ada and Bo share a device, and Cy has her own."""
    return table(player(), player(owns="3"), player(), shared=[1], **keys)


def to_phone(party, tab, seat, person="phone"):
    return party.join(person, move_key=tab.do(c.AskMoveKey, by=tab.at(seat).member).move_key)


def test_anyone_adds_players_with_names_and_tokens_of_their_own():
    party, ada, bo = lobby()
    bo.do(c.AddPlayer, " Kid ")
    kid = bo.at(2).member
    bo.do(c.ChooseToken, "ghost", by=kid)
    bo.do(c.Rename, "Junior", by=kid)
    assert [(s.name, s.token, s.away) for s in ada.room.seats[1:3]] == [
        ("Bo", "cat", False),
        ("Junior", "ghost", False),
    ]
    assert [member.device for member in ada.room.members] == [1, 2, 2]
    assert (ada.others, bo.you.seat) == ([], 1)
    assert "has that name" in bo.refused(c.AddPlayer, "ADA")
    assert ada.refused(c.Rename, "Mine", by=kid) == "That player is not on this device."
    bo.close()
    assert [seat.away for seat in ada.room.seats[:3]] == [False, True, True]
    assert party.join("Bo").at(2).member == kid


def test_a_full_table_grows_for_the_host_and_a_bot_gives_way_to_anyone():
    party, ada, bo = lobby(seats=3)
    ada.do(c.SetBot, 2, BotSpec())
    bo.do(c.AddPlayer, "Kid")
    assert bo.refused(c.AddPlayer, "Gran") == "Every seat is taken."
    for number in range(5):
        ada.do(c.AddPlayer, f"Cousin {'abcde'[number]}")
    assert (ada.room.settings.seats, party.names()[2]) == (8, "Kid")
    assert ada.refused(c.AddPlayer, "Ninth") == "Every seat is taken."
    assert party.join("bot", program=True, watch=True).refused(c.AddPlayer, "Twin")


def test_every_seat_of_a_device_has_its_text_in_the_seed():
    party, ada = lobby(1)
    ada.do(c.AddPlayer, "Before")
    ada.do(c.Contribute, "sofa")
    ada.do(c.AddPlayer, "After")
    ada.do(c.Start)
    assert party.state.fairness.texts == ("sofa", "sofa", "sofa", "")


def test_removing_an_added_player_bars_nobody_and_removing_the_first_bars_the_device():
    party, ada, bo = lobby(seats=6)
    for name in ("Kid", "Gran", "Aunt"):
        bo.do(c.AddPlayer, name)
    bo.do(c.Remove, bo.at(2).member)
    ada.do(c.Remove, bo.at(3).member)
    assert ([name for name in party.names() if name], bo.turned_away) == (
        ["Ada", "Bo", "Aunt"],
        None,
    )
    ada.do(c.Remove, bo.you.member)
    assert [name for name in party.names() if name] == ["Ada"]
    assert party.join("Bo").turned_away.why == "removed"


def test_a_host_who_takes_their_own_name_away_still_hosts_for_the_others():
    party, ada, _ = lobby()
    ada.do(c.AddPlayer, "Kid")
    ada.do(c.Remove, ada.you.member)
    assert party.state.members[party.state.host].name == "Kid"
    ada.do(c.Start)


def test_the_whole_device_leaves_a_lobby():
    party, ada, bo = lobby()
    ada.do(c.AddPlayer, "Kid")
    ada.do(c.Leave)
    assert ([m.name for m in bo.room.members], party.state.host) == (["Bo"], bo.you.member)


def test_a_device_whose_owner_only_holds_it_is_no_spectator():
    party, ada, bo = lobby(spectators=False)
    bo.do(c.AddPlayer, "Kid")
    bo.do(c.Sit, None)
    ada.do(c.Start)
    bo.close()
    party.wait(100)
    assert party.join("Bo").at(2).options is not None


def test_a_move_is_for_the_named_player_alone():
    party, tab, cy = sofa(rules={"rent": "ask"})
    bo = tab.at(1).member
    assert tab.refused(c.Act, 0, a.Roll(0), by=bo) == "That is not your seat."
    assert tab.refused(c.Act, 0, a.Roll(1), by=bo) == "It is not your move."
    assert cy.refused(c.Act, 0, a.Roll(0), by=tab.you.member)
    tab.act(a.Roll)
    assert tab.cannot(a.Claim)
    tab.act_at(1, a.Claim)
    tab.act(a.Offer, 1, a.Goods(cash=80), a.Goods(deeds=(3,)))
    tab.act_at(1, a.Accept)
    assert (party.table.owner[3], party.table.players[1].cash) == (0, 1584)
    assert not tab.you.may_hint


def test_a_command_sent_twice_for_an_added_player_happens_once():
    party, tab, _ = sofa(turn=1)
    for _ in range(2):
        tab.do(c.Act, 0, a.Roll(1), by=tab.at(1).member, id="twice")
    assert len(party.actions) == 1


@pytest.mark.parametrize("seat", [0, 1])
def test_a_player_moves_to_a_phone_and_back_across_a_restart(seat):
    party, tab, cy = sofa()
    member = tab.at(seat).member
    phone = to_phone(party, tab, seat)
    assert (phone.you.seat, tab.you.seat, tab.others, tab.turned_away) == (seat, 1 - seat, [], None)
    assert tab.refused(c.GiveUp, by=member) == "That player is not on this device."
    assert tab.refused(c.MoveBack, member) == cy.refused(c.MoveBack, member)

    party.restart()
    tab, phone = party.join("Ada"), party.join("phone")
    assert phone.you.may_move_back == [member]
    phone.do(c.MoveBack, member)
    assert (phone.turned_away.why, tab.at(seat).member) == ("moved", member)
    assert not any(each.away for each in tab.room.seats[:2])
    tab.do(c.Pause, True)


def test_the_shared_device_fetches_a_player_whose_phone_has_died():
    party, tab, cy = sofa()
    member = tab.at(1).member
    to_phone(party, tab, 1).close()
    assert (tab.you.may_move_back, cy.you.may_move_back) == ([member], [])
    tab.do(c.MoveBack, member)
    assert tab.at(1).member == member
    assert party.join("phone").turned_away.why == "started"


def test_a_rematch_keeps_the_device_s_players():
    party, tab, _ = sofa()
    tab.do(c.Abandon)
    tab.do(c.Rematch, by=tab.at(1).member)
    assert [party.rematch.members[seat.member].person for seat in party.rematch.seats] == [
        "Ada",
        "Ada",
        "Cy",
    ]


def test_a_move_that_ends_at_a_closed_door_is_saved_and_shown():
    party, ada, _ = lobby(spectators=False)
    ada.do(c.AddPlayer, "Kid")
    kid = ada.at(2).member
    ada.do(c.Sit, None, kid)
    ada.do(c.Start)
    phone = party.join("phone", move_key=ada.do(c.AskMoveKey, by=kid).move_key)
    assert (phone.messages[-1].why, ada.others) == ("started", [])
    assert snapshot.read(party.saved)[0] == party.state


def test_with_spectators_off_nobody_stays_who_could_not_come_back():
    party, ada, bo = lobby(spectators=False)
    bo.do(c.AddPlayer, "Kid")
    bo.do(c.Sit, None, bo.at(2).member)
    ada.do(c.Start)
    to_phone(party, bo, 1)
    assert (bo.messages[-1].why, party.state.members_of("Bo")) == ("started", [])


def test_a_host_who_began_without_a_seat_comes_back_after_handing_over():
    party, ada, bo = lobby(spectators=False)
    ada.do(c.AddPlayer, "Kid")
    ada.do(c.Sit, None)
    ada.do(c.Start)
    ada.do(c.HandOver, bo.you.member)
    to_phone(party, ada, 2)
    party.restart()
    assert party.join("Ada").you.seat is None
