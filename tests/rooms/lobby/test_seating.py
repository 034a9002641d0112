"""Sitting down, tokens, and the host's three ways to fill the seats."""

from passgo.rooms.protocol import commands as c
from passgo.rooms.state import BotSpec
from tests.rooms.kit import lobby


def test_people_move_and_stand_by_themselves_and_keep_their_token():
    party, ada, bo = lobby()
    token = bo.room.seats[1].token
    bo.do(c.Sit, 3)
    assert (party.names(), ada.room.seats[3].token) == (["Ada", "", "", "Bo"], token)
    bo.do(c.Sit, None)
    assert (party.names(), bo.you.seat) == (["Ada", "", "", ""], None)


def test_nobody_takes_a_seat_that_is_taken_or_not_there():
    _, ada, bo = lobby()
    ada.do(c.SetBot, 2, BotSpec())
    assert bo.refused(c.Sit, 0) == bo.refused(c.Sit, 2) == "That seat is taken."
    assert bo.refused(c.Sit, 4) == "There is no such seat."
    assert ada.refused(c.SetBot, 1, BotSpec()) == "Someone is sitting there."


def test_the_host_seats_and_swaps_people():
    party, ada, bo = lobby()
    ada.do(c.Sit, 0, member=bo.member)
    assert party.names() == ["Bo", "Ada", "", ""]
    assert "no longer in the room" in ada.refused(c.Sit, 2, member=99)


def test_tokens_stay_different():
    _, ada, bo = lobby()
    first, second, third, fourth = (seat.token for seat in ada.room.seats)
    assert bo.refused(c.ChooseToken, first) == "Someone else has that token."
    bo.do(c.ChooseToken, third)
    ada.do(c.ChooseToken, "cactus")
    assert [seat.token for seat in ada.room.seats] == ["cactus", third, second, fourth]
    ada.do(c.Configure, room={"seats": 8})
    assert len({seat.token for seat in ada.room.seats}) == 8


def test_the_host_adds_changes_and_removes_bots():
    party, ada, _ = lobby()
    ada.do(c.SetBot, 2, BotSpec())
    name = party.names()[2]
    ada.do(c.SetBot, 2, BotSpec("hard"))
    assert (ada.room.seats[2].bot.level, ada.room.seats[2].name) == ("hard", name)
    ada.do(c.SetBot, 2, None)
    assert party.join("Cy").you.seat == 2


def test_fewer_seats_drop_empty_ones_before_bots():
    party, ada, _ = lobby(seats=5)
    ada.do(c.SetBot, 4, BotSpec())
    ada.do(c.Configure, room={"seats": 3})
    assert party.names() == ["Ada", "Bo", "Bolt"]
    ada.do(c.Configure, room={"seats": 2})
    assert party.names() == ["Ada", "Bo"]


def test_balance_seats_those_standing_and_spreads_people_among_the_bots():
    party, ada, _, cy = lobby(3, seats=6)
    cy.do(c.Sit, None)
    for seat in (3, 4, 5):
        ada.do(c.SetBot, seat, BotSpec())
    ada.do(c.Balance)
    assert party.names() == ["Ada", "Bolt", "Bo", "Cog", "Cy", "Dynamo"]


def test_balance_leaves_the_extra_people_standing():
    party, ada, _ = lobby(seats=2)
    cy = party.join("Cy", watch=True)
    ada.do(c.Balance)
    assert (party.names(), cy.you.seat) == (["Ada", "Bo"], None)


def test_shuffle_seats_everyone_and_reaches_every_order():
    party, ada, _, cy = lobby(3, seats=3)
    cy.do(c.Sit, None)
    orders = set()
    for _ in range(40):
        ada.do(c.Shuffle)
        orders.add(tuple(party.names()))
    assert len(orders) == 6
    assert {frozenset(order) for order in orders} == {frozenset({"Ada", "Bo", "Cy"})}


def test_a_draft_fills_each_free_seat_in_turn():
    party, ada, bo, cy = lobby(3, seats=5)
    cy.do(c.Sit, 4)
    ada.do(c.SetBot, 2, BotSpec())
    ada.do(c.Draft, True)
    assert (party.names(), bo.room.drafting) == (["", "", "Bolt", "", ""], 0)
    assert bo.refused(c.Sit, 0) == "The host is drafting the seats."
    ada.do(c.Pick, cy.member)
    assert ada.refused(c.Pick, cy.member) == "Pick someone who is standing."
    ada.do(c.Pick, None)
    ada.do(c.Pick, ada.member)
    ada.do(c.Pick, bo.member)
    assert (party.names(), bo.room.drafting) == (["Cy", "", "Bolt", "Ada", "Bo"], None)
    assert ada.refused(c.Pick, None) == "There is no draft."


def test_people_keep_their_tokens_through_a_draft_and_on_sitting_down_again():
    _, ada, bo = lobby()
    bo.do(c.ChooseToken, "ghost")
    ada.do(c.Draft, True)
    ada.do(c.Pick, bo.member)
    ada.do(c.Pick, ada.member)
    assert [seat.token for seat in ada.room.seats[:2]] == ["ghost", "rocket"]
    bo.do(c.Sit, None)
    bo.do(c.Sit, 3)
    assert ada.room.seats[3].token == "ghost"
    assert len({seat.token for seat in ada.room.seats}) == 4


def test_a_newcomer_stands_during_a_draft_and_the_host_can_call_it_off():
    party, ada, _ = lobby()
    ada.do(c.Draft, True)
    cy = party.join("Cy")
    assert cy.you.seat is None
    assert ada.refused(c.Start) == "Finish the draft first, or call it off."
    ada.do(c.Pick, cy.member)
    ada.do(c.Draft, False)
    assert party.names() == ["Ada", "Bo", "", ""]
    cy.do(c.Sit, 2)


def test_a_draft_that_is_asked_for_twice_or_outlives_a_restart_still_restores_the_seats():
    party, ada, bo = lobby()
    bo.do(c.Sit, 3)
    before = ada.room.seats
    ada.do(c.Draft, True)
    ada.do(c.Draft, True)
    party.restart()
    ada, bo = party.join("Ada"), party.join("Bo")
    ada.do(c.Draft, False)
    assert bo.room.seats == before


def test_changing_the_number_of_seats_in_a_draft_leaves_nobody_standing():
    party, ada, *_ = lobby(3)
    ada.do(c.Draft, True)
    assert "3 people are seated" in ada.refused(c.Configure, room={"seats": 2})
    ada.do(c.Configure, room={"seats": 3})
    assert (party.names(), ada.room.drafting) == (["Ada", "Bo", "Cy"], None)


def test_a_person_takes_a_bots_place_and_the_lobby_is_told():
    party, ada = lobby(1, seats=3)
    for seat in (1, 2):
        ada.do(c.SetBot, seat, BotSpec())
    assert party.join("Robot", program=True).turned_away.why == "full"
    assert party.join("Watcher", watch=True).you.seat is None
    assert party.join("Bo").you.seat == 2
    assert ada.log == ["Bo took the place of Cog, a bot."]
    party.join("Watcher").do(c.Sit, 1)
    assert party.names() == ["Ada", "Watcher", "Bo"]
    assert party.join("Cy").turned_away.why == "full"
