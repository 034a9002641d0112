import pytest

from passgo.engine import actions as a
from passgo.rooms import notices
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.days import AnswerOffer, Look
from passgo.text.english import english
from tests.engine.kit import player, start
from tests.rooms.days.kit import HOUR, TENS, give_orders, leave, over_days, replayed, rolls, told

#: Ada pays Bo $300 for the railroad.
OFFER = a.Offer(0, 1, a.Goods(300), a.Goods(deeds=(5,)))


def three(turn=2, **keys):
    return over_days(player(), player(owns="5 15"), player(), turn=turn, **keys)


def only_offer(tab):
    (offer,) = tab.you.days.offers
    return offer


@pytest.mark.parametrize("by_hand", [True, False])
def test_an_offer_to_someone_who_is_away_blocks_nothing(by_hand):
    party, ada, bo, cy = three(turn=0)
    leave(bo, seconds=20)
    ada.act(a.Offer, 1, OFFER.give, OFFER.take) if by_hand else ada.do(c.QueueOffer, OFFER)
    party.wait(0)
    assert (party.actions, told(party), cy.you.days.offers) == ([], [("Bo", "offer")], [])
    leave(ada, cy)
    assert (rolls(party, 0), party.table.owner[5]) == (4, 1)
    assert only_offer(party.join("Bo")).terms.action == OFFER


@pytest.mark.parametrize("turn", [0, 1, 2])
def test_an_agreed_deal_is_played_at_the_first_legal_moment(turn):
    party, ada, bo, cy = three(turn)
    ada.do(c.QueueOffer, OFFER)
    bo.do(AnswerOffer, only_offer(bo).id, True)
    if turn == 2:
        assert (party.actions, only_offer(ada).agreed) == ([], True)
        assert "agreed" in ada.refused(AnswerOffer, only_offer(ada).id, False)
        cy.act(a.Roll)
        cy.act(a.EndTurn)
    assert [type(action) for action in party.actions[-2:]] == [a.Offer, a.Accept]
    assert (party.table.owner[5], party.table.players[1].cash, ada.you.days.offers) == (0, 1800, [])
    assert replayed(party) == party.table


def test_a_counter_takes_the_offers_place_and_the_old_one_cannot_be_accepted():
    party, ada, bo, cy = three()
    ada.do(c.QueueOffer, OFFER)
    first = only_offer(bo).id
    ada.do(c.QueueOffer, a.Offer(0, 1, a.Goods(1), OFFER.take))
    assert "no longer open" in bo.refused(AnswerOffer, first, True)
    bo.do(c.QueueOffer, a.Offer(1, 0, OFFER.take, a.Goods(400)))
    counter = only_offer(ada).id
    bo.refused(AnswerOffer, counter, True)
    cy.refused(AnswerOffer, counter, True)
    cy.do(AnswerOffer, counter, False)
    ada.do(AnswerOffer, counter, False)
    assert [english(news.why) for news in bo.you.days.news] == ["They rejected your offer."]
    bo.do(AnswerOffer, counter, False)
    assert (bo.you.days.news, party.actions) == ([], [])


def test_both_are_told_why_an_agreed_deal_was_not_played():
    party, ada, bo, cy = over_days(
        player(), player(310, owns="1"), player(at=14), turn=2, dice=[(1, 2)]
    )
    party.room.game.luck.piles["chest"] = start(
        player(), player(), chest=["collect_each_10"]
    ).luck.piles["chest"]
    bo.do(c.QueueOffer, a.Offer(1, 0, a.Goods(310, (1,))))
    ada.do(AnswerOffer, only_offer(ada).id, True)
    cy.act(a.Roll)
    cy.act(a.EndTurn)
    reasons = [english(tab.you.days.news[0].why) for tab in (ada, bo)]
    assert (party.table.owner[1], ["$300" in reason for reason in reasons]) == (1, [True, True])
    assert reasons[0] != reasons[1]


def test_an_offer_goes_when_a_deed_in_it_is_mortgaged():
    _, ada, bo, _ = three(turn=1)
    ada.do(c.QueueOffer, OFFER)
    bo.act(a.Mortgage, 5)
    assert (ada.you.days.offers, len(ada.you.days.news), len(bo.you.days.news)) == ([], 1, 1)


def test_orders_leave_alone_the_cash_that_is_on_offer():
    party, ada, bo = over_days(player(500, owns="1 3"), player(owns="5"), look_turns=2)
    give_orders(ada, keep_cash=0)
    ada.do(c.QueueOffer, OFFER)
    leave(ada, bo)
    assert (party.table.level[1] + party.table.level[3], party.table.players[0].cash) == (4, 300)


def test_orders_do_not_use_a_jail_card_that_is_on_offer():
    party, ada, bo = over_days(player(at=10, jail=0, jail_cards=["chance"]), player(owns="5"))
    ada.do(c.QueueOffer, a.Offer(0, 1, a.Goods(jail_cards=("chance",)), OFFER.take))
    leave(ada, bo)
    bo = party.join("Bo")
    bo.do(AnswerOffer, only_offer(bo).id, True)
    assert (party.actions[0], party.table.owner[5]) == (a.PayFine(0), 0)


def test_an_open_offer_is_set_aside_when_its_reader_leaves():
    party, ada, bo, _ = three(turn=0)
    ada.act(a.Offer, 1, OFFER.give, OFFER.take)
    assert party.waiting() == ("trade", 1)
    leave(bo, seconds=30)
    assert (party.waiting(), only_offer(ada).terms.action) == (("roll", 0), OFFER)


def test_a_bots_offer_waits_for_the_player_and_sends_no_notice():
    party, ada = over_days(player(owns="19 39"), player(owns="16 18 37"), bots=[1])
    leave(ada, seconds=HOUR)
    ada = party.join("Ada")
    assert told(party) == [("Ada", "move")]
    ada.do(AnswerOffer, only_offer(ada).id, True)
    assert party.table.owner[19] == 1


def test_offers_cannot_keep_a_phone_ringing():
    party, ada, bo, _ = three()
    leave(bo, seconds=20)
    for cash in (1, 2):
        ada.do(c.QueueOffer, a.Offer(0, 1, a.Goods(cash), OFFER.take))
        party.wait(1)
    assert (len(told(party)), notices.stands(party.state, party.effects[-1])) == (1, True)
    for _ in range(9):
        ada.do(AnswerOffer, only_offer(ada).id, False)
        assert not notices.stands(party.state, party.effects[-1])
        ada.do(c.QueueOffer, OFFER)
        party.wait(1)
    assert len(told(party)) == 3


@pytest.mark.parametrize("untouched", [10, HOUR])
def test_an_offer_reaches_someone_who_has_left_a_window_open(untouched):
    party, ada, bo, cy = three(dice=[(2, 4)])
    give_orders(cy, pay="ask")
    leave(cy, seconds=60)
    give_orders(bo)
    party.wait(untouched)
    ada.do(c.QueueOffer, OFFER)
    party.wait(300)
    assert told(party)[1:] == [("Bo", "offer")]
    assert (notices.stands(party.state, party.effects[-1]), bo.you.days.idle) == (True, False)
    give_orders(bo)
    assert not notices.stands(party.state, party.effects[-1])


def test_someone_who_has_stirred_since_an_offer_came_is_not_told_of_it():
    party, ada, bo, _ = three()
    ada.do(c.QueueOffer, OFFER)
    give_orders(bo)
    leave(bo)
    assert ("Bo", "offer") not in told(party)


def test_someone_who_watches_their_orders_play_is_told_of_an_offer_only_later():
    party, ada, bo, _ = three()
    bo.do(Look, False)
    ada.do(c.QueueOffer, OFFER)
    party.wait(200)
    assert told(party) == []
    party.wait(110)
    assert ("Bo", "offer") in told(party)


def test_a_reader_who_never_answers_does_not_hold_up_the_game():
    party, ada, bo, _ = three(turn=0)
    ada.act(a.Offer, 1, OFFER.give, OFFER.take)
    for _ in range(3):
        give_orders(bo)
        party.wait(210)
    assert only_offer(bo).terms.action == OFFER


def test_someone_who_rejects_all_of_a_players_offers_is_not_troubled():
    party, ada, bo, _ = three()
    bo.order(reject_from=(0,))
    bo.close()
    ada.do(c.QueueOffer, OFFER)
    assert (ada.you.days.offers, len(ada.you.days.news), told(party)) == ([], 1, [])


@pytest.mark.parametrize(("owns", "mortgaged"), [("5", []), ("5 39", [39])])
def test_orders_do_not_mortgage_the_deed_that_a_debtor_has_offered(owns, mortgaged):
    party, ada, bo = over_days(player(110, owns=owns), player(), dice=[(1, 3), *TENS])
    bo.close()
    ada.act(a.Roll)
    ada.act(a.Offer, 1, a.Goods(deeds=(5,)), a.Goods(250))
    leave(ada)
    assert [each.space for each in party.actions if isinstance(each, a.Mortgage)] == mortgaged
    bo = party.join("Bo")
    bo.do(AnswerOffer, only_offer(bo).id, True)
    assert (party.table.owner[5], party.waiting()[0] != "debt") == (1, True)


def test_an_offer_to_a_program_is_made_in_the_game_where_it_can_answer():
    party, ada, bo, cy = three()
    bo.close()
    party.join("Bo", program=True)
    ada.do(c.QueueOffer, OFFER)
    cy.act(a.Roll)
    cy.act(a.EndTurn)
    assert (ada.you.days.offers, party.waiting()) == ([], ("trade", 1))
