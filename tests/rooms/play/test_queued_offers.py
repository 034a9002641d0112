import pytest

from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from tests.bots.kit import goods
from tests.engine.kit import player
from tests.rooms.kit import table

FOR_BALTIC = a.Offer(1, 0, goods(cash=80), goods(3))


def queued(**keys):
    """Bo waits for Ada's turn to end."""
    players = player(owns="3"), player(), player(owns="1")
    party, ada, bo, cy = table(*players, dice=[(4, 6)], **keys)
    bo.do(c.QueueOffer, FOR_BALTIC)
    return party, ada, bo, cy


def finish_turn(party, tab):
    tab.act(a.Roll)
    tab.act(a.EndTurn)
    party.wait(5)


def test_it_is_secret_until_the_rules_allow_it_and_is_then_sent_once():
    party, ada, bo, cy = queued()
    assert (ada.you.orders.offer, cy.you.orders.offer, party.actions) == (None, None, [])
    finish_turn(party, ada)
    assert (party.waiting(), bo.you.orders.offer) == (("trade", 0), None)
    ada.act(a.Reject)
    party.wait(5)
    assert party.actions.count(FOR_BALTIC) == party.state.seats[1].offers == 1


def test_it_outlives_a_restart():
    party, ada, *_ = queued()
    ada.act(a.Roll)
    party.restart()
    party.join("Bo")
    party.join("Ada").act(a.EndTurn)
    assert party.actions[-1] == FOR_BALTIC


def test_it_can_be_called_off():
    party, ada, bo, _ = queued()
    bo.do(c.QueueOffer, None)
    finish_turn(party, ada)
    assert party.waiting() == ("roll", 1)


def test_a_stand_in_does_not_send_it():
    party, ada, bo, _ = queued()
    bo.do(c.StandIn, 1, True)
    finish_turn(party, ada)
    assert FOR_BALTIC not in party.actions


def sell_baltic(ada, _bo, cy):
    ada.act(a.Offer, 2, goods(3), goods(cash=100))
    cy.act(a.Accept)


def mortgage_baltic(ada, _bo, _cy):
    ada.act(a.Mortgage, 3)


def give_bo_the_other_brown(ada, bo, cy):
    ada.act(a.Offer, 2, goods(cash=100), goods(1))
    cy.act(a.Accept)
    ada.act(a.Offer, 1, goods(1), goods(cash=100))
    bo.act(a.Accept)


@pytest.mark.parametrize(
    ("change", "key"),
    [
        (sell_baltic, "refusal."),
        (mortgage_baltic, "room.mortgage_changed"),
        (give_bo_the_other_brown, "room.sets_changed"),
    ],
)
def test_it_is_dropped_with_a_reason_if_its_terms_no_longer_stand(change, key):
    party, ada, bo, cy = queued()
    change(ada, bo, cy)
    assert bo.you.orders.offer.dropped.key.startswith(key)
    finish_turn(party, ada)
    assert party.waiting() == ("roll", 1)


def test_it_is_dropped_as_soon_as_its_partner_is_out():
    party, ada, bo, _ = queued()
    ada.do(c.GiveUp)
    party.wait(5)
    assert bo.you.orders.offer.dropped.key == "refusal.no_partner"


def test_one_that_could_never_be_sent_as_it_was_seen_is_refused_at_once():
    _, _, bo = table(player(owns="3m"), player(100))
    bo.refused(c.QueueOffer, FOR_BALTIC)
    bo.refused(c.QueueOffer, a.Offer(1, 0, goods(cash=101), goods(3)), (3,))
    bo.refused(c.QueueOffer, a.Offer(1, 7, goods(cash=1)))
    bo.refused(c.QueueOffer, a.Offer(0, 1, goods(3), goods(cash=1)), (3,))
    bo.do(c.QueueOffer, FOR_BALTIC, (3,))
