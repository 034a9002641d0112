from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from tests.engine.kit import player
from tests.rooms.kit import clock, lobby, table


def three(**keys):
    return table(player(), player(owns="3"), player(), **keys)


def test_rents_rise_once_every_person_agrees_even_across_a_restart():
    party, ada, bo = table(player(), player(owns="39"), player(), player(), bots=[2], shared=[3])
    bo.do(c.FinishSoon, "propose")
    ada.do(c.FinishSoon, "agree")
    party.restart()
    ada, bo = party.join("Ada"), party.join("Bo")
    assert (bo.game.finish_vote.agreed, bo.game.finish_vote.undecided) == ([1, 0], [3])
    party.wait(20)
    ada.do(c.FinishSoon, "agree", by=ada.at(3).member)
    assert (party.actions, bo.game.finish_vote) == ([a.Inflate(0)], None)
    assert (bo.game.view.rent_percent, bo.game.view.deeds[39].rent) == (110, 55)
    assert clock(ada, 0) == 40
    assert bo.refused(c.FinishSoon, "propose") == "Rents are already rising."
    ada.do(c.Act, 0, a.Roll(0))


def test_it_waits_for_a_moment_when_the_rules_allow_it():
    party, ada, bo = table(player(), player())
    ada.act(a.Roll)
    for tab in (bo, ada):
        tab.do(c.FinishSoon, "propose")
    assert party.table.rent_percent == 100
    ada.act(a.Buy)
    assert party.actions[-1] == a.Inflate(0)


def test_it_waits_for_the_end_of_a_pause():
    party, ada = table(player(), player(), bots=[1])
    ada.do(c.Pause, True)
    ada.do(c.FinishSoon, "propose")
    assert party.actions == []
    ada.do(c.Pause, False)
    assert party.actions == [a.Inflate(0)]


def test_one_no_ends_it_and_a_late_yes_does_not_revive_it():
    party, ada, bo, cy = three()
    ada.do(c.FinishSoon, "propose")
    bo.do(c.FinishSoon, "decline")
    assert cy.refused(c.FinishSoon, "agree") == "Nobody is proposing to finish soon."
    assert ada.refused(c.FinishSoon, "propose") == "You can propose that once a round."
    cy.do(c.FinishSoon, "propose")
    assert (cy.game.finish_vote.undecided, party.actions) == ([0, 1], [])


def test_someone_away_holds_it_up_until_a_bot_stands_in():
    party, ada, bo, cy = three(turn_timer=0)
    ada.do(c.FinishSoon, "propose")
    bo.do(c.FinishSoon, "agree")
    cy.close()
    party.wait(60)
    assert party.table.rent_percent == 100
    party.join("Cy").do(c.StandIn, 2, True)
    assert party.table.rent_percent == 110


def test_someone_with_a_stand_in_cannot_block_it():
    _, ada, bo, cy = three()
    cy.do(c.StandIn, 2, True)
    ada.do(c.FinishSoon, "propose")
    assert "have a say" in cy.refused(c.FinishSoon, "decline")
    assert bo.game.finish_vote.undecided == [1]


def test_a_program_has_no_say():
    party, ada = lobby(1, seats=2)
    party.join("bot", program=True)
    ada.do(c.Start)
    ada.do(c.FinishSoon, "propose")
    assert party.table.rent_percent == 110
