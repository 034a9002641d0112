"""What shortens the wait between a player's turns."""

from passgo.engine import actions as a
from passgo.rooms import creation
from passgo.rooms.protocol import commands as c
from tests.engine.kit import player
from tests.rooms.kit import ADA, Party, resources, table

TO_JAILS_CORNER = [(4, 6)] * 8


def after_adas_turn(**keys):
    party, ada, *others = table(*[player()] * 4, dice=TO_JAILS_CORNER, **keys)
    ada.act(a.Roll)
    ada.act(a.EndTurn)
    return party, ada, *others


def test_a_skip_goes_to_ones_next_move_and_no_further():
    party, ada = after_adas_turn(bots=[1, 2, 3])
    assert (party.waiting(), ada.you.may_skip) == (("roll", 1), True)
    ada.do(c.Skip)
    party.wait(0.1)
    assert party.waiting() == ("roll", 0)
    # As from a second tap, which comes too late.
    ada.do(c.Skip)
    ada.act(a.Roll)
    ada.act(a.EndTurn)
    party.wait(0.1)
    assert party.waiting() == ("roll", 1)


def test_nobody_skips_what_a_person_on_another_device_is_watching():
    _, ada, _ = after_adas_turn(bots=[1, 2])
    assert not ada.you.may_skip
    ada.refused(c.Skip)

    party, ada = after_adas_turn(bots=[1, 2], shared=[3])
    ada.do(c.Skip)
    party.wait(0.1)
    assert party.waiting() == ("roll", 3)


def ending_turns(me):
    party, ada, _ = table(me, player(), dice=TO_JAILS_CORNER)
    ada.order(end_turns=True)
    party.wait(5)
    assert party.waiting() == ("roll", 0)
    ada.act(a.Roll)
    assert party.waiting() == ("manage", 0)
    party.wait(5)
    return party, ada


def test_a_turn_with_nothing_to_build_ends_once_it_has_been_shown():
    for me in (
        player(),
        player(49, owns="1 3"),
        player(32, owns="1m 3"),
        player(owns="1=5 3=5"),
        player(owns="1m 12m 28"),
    ):
        party, _ = ending_turns(me)
        assert party.actions == [a.Roll(0), a.EndTurn(0)]


def test_a_turn_stays_open_while_something_could_be_built():
    party, ada = ending_turns(player(50, owns="1 3"))
    assert party.waiting() == ("manage", 0)
    ada.act(a.Build, 1)
    party.wait(5)
    assert party.waiting() == ("roll", 1)


def test_a_turn_stays_open_while_a_mortgage_could_be_lifted_from_a_whole_set():
    party, _ = ending_turns(player(33, owns="1m 3"))
    assert party.waiting() == ("manage", 0)


def test_a_turn_that_is_kept_stays_open_and_the_next_ends_again():
    party, ada, bo = table(player(), player(), dice=TO_JAILS_CORNER)
    ada.order(end_turns=True, keep_turn=ada.game.view.turns)
    for tab in (ada, bo):
        tab.act(a.Roll)
        party.wait(5)
        tab.act(a.EndTurn)
    ada.act(a.Roll)
    party.wait(5)
    assert party.waiting() == ("roll", 1)


def test_a_game_against_bots_has_fast_ones_of_the_chosen_level():
    party = Party(creation.new_room("bots", ADA, resources(), 0.0, level="expert"))
    bots = [seat.bot for seat in party.state.seats if seat.bot]
    assert [(bot.level, bot.speed) for bot in bots] == [("expert", "fast")] * 3
