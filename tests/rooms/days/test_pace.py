from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.days import VotePace
from tests.engine.kit import player
from tests.rooms import kit
from tests.rooms.days.kit import (
    DAY,
    HOUR,
    TENS,
    give_orders,
    leave,
    over_days,
    replayed,
    rolls,
    told,
)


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


def test_a_window_left_open_does_not_agree_to_go_live_hours_later():
    party, ada, bo = over_days(player(), player(), turn=1, dice=[(2, 3)])
    give_orders(bo, pay="ask")
    leave(bo)
    ada.do(VotePace, "live")
    party.wait(HOUR)
    party.join("Bo").do(VotePace, "live")
    assert (party.state.settings.pace, ada.game.pace_vote.undecided) == ("days", [0])
    ada.do(VotePace, "live")
    assert party.state.settings.pace == "live"


def asked_in_the_last_round():
    party, ada, bo = over_days(player(), player(), dice=[(4, 6), (2, 3)])
    give_orders(bo, pay="ask")
    ada.do(c.CallTime)
    leave(ada, bo, seconds=DAY)
    return party


def test_the_last_round_waits_for_everyones_turn_asleep():
    party = asked_in_the_last_round()
    assert (party.waiting(), party.room.unload_at < party.now) == (("buy", 1), True)
    party.restart()
    assert party.room.wake_in > HOUR
    assert party.join("Ada").game.last_round_ms is None
    party.wait(2 * DAY)
    assert (party.state.phase, party.table.owner[5], kit.timeouts(party)) == ("over", 1, [])


def test_a_last_round_that_goes_on_live_has_its_five_minutes():
    party = asked_in_the_last_round()
    for name in ("Ada", "Bo"):
        (tab := party.join(name)).do(VotePace, "live")
    assert tab.game.last_round_ms == 300_000


def test_a_rematch_has_the_rules_of_its_pace_and_no_old_notices():
    party, ada, bo = kit.table(player(), player(), rules={"preset": "rulebook"})
    ada.do(VotePace, "days")
    bo.do(VotePace, "days")
    bo.close()
    ada.do(c.Abandon)
    ada.do(c.Rematch)
    lobby = party.rematch
    assert (lobby.settings.pace, lobby.rules.rent, lobby.rules.bidding) == (
        "days",
        "automatic",
        "turns",
    )
    assert (told(party), lobby.members[bo.member].unread) == ([("Bo", "end")], {})


def test_the_news_of_a_game_that_began_live_starts_at_the_change():
    party, ada, bo = kit.table(player(), player(), dice=TENS)
    ada.act(a.Roll)
    ada.act(a.EndTurn)
    ada.do(VotePace, "days")
    ada.close()
    bo.do(VotePace, "days")
    leave(bo)
    back = party.join("Ada").you.days
    assert (back.look, back.since_turn) == (1, 2)
