"""Hints for a player whom the host has named."""

from passgo.engine import actions as a
from passgo.rooms import creation, game_results
from passgo.rooms.protocol import commands as c
from tests.engine.kit import player
from tests.rooms.kit import ADA, Party, lobby, resources, table


def ending(party):
    return game_results.ending_of(party.state, party.room.context.match.game)


def test_only_the_named_player_has_hints_and_everyone_is_told():
    _, ada, bo = table(player(), player(), turn=1)
    assert bo.refused(c.AllowHints, bo.member, True) == "Only the host can do that."
    ada.do(c.AllowHints, bo.member, True)
    ada.do(c.AllowHints, bo.member, True)
    assert (ada.you.may_hint, bo.you.may_hint) == (False, True)
    assert [seat.hinted for seat in ada.room.seats] == [False, True]
    assert ada.log.count("Bo may now ask for hints.") == 1
    assert bo.do(c.AskHint).hint.action == a.Roll(1)
    ada.do(c.AllowHints, bo.member, False)
    assert "only if the host allows" in bo.refused(c.AskHint)


def test_a_game_that_starts_with_hints_stays_unrated():
    party, ada, bo = lobby()
    ada.do(c.AllowHints, bo.member, True)
    assert bo.room.unrated == "hint"
    ada.do(c.Start)
    ada.do(c.AllowHints, bo.member, False)
    party.restart()
    assert (ending(party).unrated, bo.room.loss_counts) == ("hint", False)


def test_hints_that_are_taken_back_in_the_lobby_leave_the_game_rated():
    party, ada, bo = lobby()
    ada.do(c.AllowHints, bo.member, True)
    ada.do(c.AllowHints, bo.member, False)
    ada.do(c.Start)
    assert (ending(party).unrated, ending(party).no_gain) == (None, None)


def test_standing_up_before_the_start_brings_no_hints_into_a_rated_game():
    party, ada, bo = lobby()
    ada.do(c.AllowHints, bo.member, True)
    bo.do(c.Sit, None)
    ada.do(c.Start)
    assert "with a seat" in ada.refused(c.AllowHints, bo.member, True)
    bo.do(c.AskSeat, True)
    ada.do(c.GiveSeat, 1, bo.member)
    assert (ending(party).unrated, bo.you.may_hint) == (None, False)


def test_allowing_hints_during_a_game_forfeits_a_gain_and_excuses_no_loss():
    party, ada, bo = lobby()
    ada.do(c.Start)
    ada.do(c.AllowHints, bo.member, True)
    assert (ending(party).unrated, ending(party).no_gain) == (None, "hint")
    assert (bo.room.unrated, bo.room.loss_counts) == ("hint", True)


def test_a_public_game_that_began_rated_gets_no_hints():
    _, ada, _ = lobby(public=True)
    ada.do(c.Start)
    assert "before it starts" in ada.refused(c.AllowHints, ada.member, True)


def test_a_table_without_hints_has_none_even_against_bots():
    party, ada = table(player(), player(), bots=[1])
    party.state.host_may_not = ("allow_hints",)
    party.save()
    assert ada.refused(c.AskHint) == "There are no hints at this table."
    assert ada.refused(c.AllowHints, ada.member, True)
    assert not party.state.may_hint(0)


def test_a_learners_game_is_unrated_and_against_one_bot():
    party = Party(creation.new_room("learner", ADA, resources(), 0, level="easy"))
    ada = party.join("Ada")
    assert [seat.bot and seat.bot.level for seat in ada.room.seats] == [None, "easy"]
    assert (ada.room.phase, ending(party).unrated, ada.you.may_hint) == ("live", "hint", True)
