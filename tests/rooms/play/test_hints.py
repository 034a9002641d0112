"""The coach's move, for a person who plays against bots alone."""

from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from passgo.rooms.state import BotSpec
from tests.engine.kit import player
from tests.rooms.kit import table


def one_short_of_a_set():
    made = table(player(owns="16 18"), player(owns="19"), player(), bots=[1, 2])
    made[0].state.seats[1].bot = BotSpec("easy")
    made[0].save()
    return made


def test_a_hint_is_a_move_with_its_reason_and_asking_again_changes_nothing():
    party, ada = table(player(at=36, owns="37"), player(), bots=[1])
    ada.act(a.Roll)
    hint, saved = ada.do(c.AskHint).hint, party.saved
    assert (ada.you.may_hint, hint.action) == (True, a.Buy(0))
    buying, declining = hint.lines
    assert buying.text == "Buy Boardwalk for $400."
    assert declining.text.startswith(f"Decline Boardwalk, and bid up to ${declining.bid_limit:,} ")
    assert hint.why.startswith("The dark blue set would earn you about")
    assert (ada.do(c.AskHint).hint, party.saved) == (hint, saved)


def test_there_is_no_hint_between_people_even_if_the_other_is_away_or_out():
    party, ada, bo = table(player(), player(), player(), bots=[2], turn=1)
    bo.do(c.GiveUp)
    bo.close()
    party.wait(30)
    assert not ada.you.may_hint
    assert ada.refused(c.AskHint) == "Between people, you have hints only if the host allows it."


def test_there_is_no_hint_for_a_spectator_or_out_of_turn():
    party, ada = table(player(), player(), bots=[1], turn=1)
    assert ada.refused(c.AskHint) == "It is not your move."
    assert "watching" in party.join("Cy", watch=True).refused(c.AskHint)


def test_a_hint_is_not_an_offer_that_the_room_would_refuse():
    party, ada = one_short_of_a_set()
    assert isinstance(ada.do(c.AskHint).hint.action, a.Offer)
    party.state.seats[0].offers = 5
    party.save()
    assert ada.do(c.AskHint).hint.action == a.Roll(0)


def test_the_offer_in_a_hint_is_one_that_the_bot_takes():
    party, ada = one_short_of_a_set()
    ada.do(c.Act, ada.game.step, ada.do(c.AskHint).hint.action)
    party.wait(10)
    assert party.table.holds_set(0, 16)


def test_a_line_is_played_whole_once_and_by_its_own_seat():
    party, ada = table(player(owns="16 18 19", at=8), player(), bots=[1], dice=[(1, 2)])
    step, houses = ada.game.step, [a.Build(0, street) for street in (16, 18, 19)]
    assert (
        "even" in ada.refused(c.PlayLine, step, [*houses, a.Build(0, 16), a.Build(0, 16)]).lower()
    )
    assert ada.refused(c.PlayLine, step, [a.Roll(0), *houses])
    assert ada.refused(c.PlayLine, step, [a.Mortgage(1, 1)])
    assert sum(party.table.level) == 0
    ada.do(c.PlayLine, step, houses)
    assert ada.refused(c.PlayLine, step, houses)
    assert sum(party.table.level) == 3


def test_one_tap_builds_and_ends_the_turn():
    party, ada = table(player(owns="16 18 19", at=7), player(), bots=[1], dice=[(1, 2)])
    ada.act(a.Roll)
    line = ada.do(c.AskHint).hint.lines[0]
    assert line.text.endswith("on the orange set. End the turn.")
    ada.do(c.PlayLine, ada.game.step, line.actions)
    assert (sum(party.table.level), party.table.turn) == (len(line.actions) - 1, 1)


def test_following_every_hint_plays_a_whole_game():
    party, ada = table(player(), player(), player(), bots=[1, 2], turn_timer=0)
    for _ in range(20_000):
        if ada.room.phase == "over" or party.table.players[0].out:
            break
        if 0 in ada.game.view.waiting.seats:
            ada.do(c.Act, ada.game.step, ada.do(c.AskHint).hint.action)
        else:
            party.wait(5)
    assert party.table.winner == 0 or party.table.players[0].out
