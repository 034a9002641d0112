from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.days import VotePace
from tests.engine.kit import player
from tests.rooms import kit
from tests.rooms.days.kit import TENS, leave, over_days, replayed, rolls


def test_a_lobby_over_days_has_automatic_rent_and_bidding_in_turns():
    party, ada, bo = kit.lobby(rules={"preset": "rulebook"})
    bo.refused(c.Configure, room={"pace": "days"})
    ada.do(c.Configure, room={"pace": "days"})
    assert (party.state.rules.rent, party.state.rules.bidding) == ("automatic", "turns")
    assert "automatic rent" in ada.refused(c.Configure, rules={"bidding": "open"})
    for wrong in ({"pace": "weeks"}, {"look_turns": 3}, {"answer_days": 4}):
        ada.refused(c.Configure, room=wrong)


def test_a_live_game_goes_on_over_days_when_all_agree():
    party, ada, bo, cy = kit.table(player(), player(), player(), player(), bots=[3], dice=TENS)
    ada.refused(c.Configure, room={"pace": "days"})
    ada.do(VotePace, "days")
    bo.do(VotePace, "live")
    assert cy.game.pace_vote is None
    for tab in (bo, bo, cy):
        tab.do(VotePace, "days")
    assert (ada.game.pace_vote.undecided, ada.room.settings.pace) == ([0], "live")
    ada.do(VotePace, "days")
    leave(ada, bo, cy)
    assert (rolls(party, 0), kit.timeouts(party)) == (4, [])


def test_a_game_that_began_live_keeps_its_rules_and_orders_claim_the_rent():
    party, ada, bo = kit.table(
        player(), player(owns="5"), rules={"preset": "rulebook"}, dice=[(2, 3), *TENS]
    )
    ada.do(VotePace, "days")
    bo.do(VotePace, "days")
    leave(ada, bo)
    assert (party.state.rules.rent, a.Claim(1) in party.actions) == ("ask", True)
    assert replayed(party) == party.table


def test_going_live_needs_everyone_there_at_once():
    party, ada, bo = over_days(player(), player())
    ada.do(VotePace, "live")
    ada.close()
    bo.do(VotePace, "live")
    assert party.state.settings.pace == "days"
    ada = party.join("Ada")
    ada.do(VotePace, "live")
    assert (ada.you.days, ada.game.days, kit.clock(ada, 0) >= 60) == (None, None, True)
