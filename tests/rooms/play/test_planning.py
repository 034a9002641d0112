from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from tests.engine.kit import player
from tests.rooms.kit import table

LEVELS = {16: 3, 18: 3, 19: 3}


def test_asking_saves_nothing_and_only_the_asker_hears():
    party, ada, bo = table(player(owns="16 18 19"), player())
    version, heard = party.version, len(bo.messages)
    assert ada.do(c.AskPlan, LEVELS).plan.cash == -900
    assert (party.version, len(bo.messages)) == (version, heard)


def test_a_plan_is_one_save_however_often_it_is_sent():
    party, ada, _ = table(player(3000, owns="16 18 19"), player())
    step, version = ada.game.step, party.version
    for _ in range(2):
        ada.do(c.PlayPlan, step, LEVELS, -900, id="same")
    assert (party.version, len(party.actions)) == (version + 1, 9)
    ada.refused(c.PlayPlan, step, LEVELS, -900)
    ada.refused(c.PlayPlan, ada.game.step, LEVELS, -900)
    assert party.table.players[0].cash == 2100


def test_none_of_a_plan_is_played_if_it_is_too_dear_or_not_the_total_that_was_seen():
    party, ada, _ = table(player(899, owns="16 18 19"), player())
    assert "you have $899" in ada.refused(c.PlayPlan, ada.game.step, LEVELS, -900)
    assert "changed" in ada.refused(c.PlayPlan, ada.game.step, {19: 1}, -50)
    assert not party.actions


def test_a_plan_on_a_rivals_turn_needs_the_rule_and_outlives_their_move():
    players = player(), player(owns="16 18 19")
    _, _, bo = table(*players)
    bo.refused(c.PlayPlan, bo.game.step, LEVELS, -900)

    party, ada, bo = table(*players, rules={"anytime": True}, dice=[(4, 6)])
    seen = bo.game.step
    ada.act(a.Roll)
    bo.do(c.PlayPlan, seen, LEVELS, -900)
    assert party.table.level[16] == 3
