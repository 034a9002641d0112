"""Bots' offers do not try a person's patience."""

import pytest

from passgo.bots.bot import Bot
from passgo.engine import actions as a
from passgo.rooms import creation
from passgo.rooms.play.automatic_moves import next_due
from passgo.rooms.protocol import commands as c
from passgo.rooms.state import BotSpec
from tests.bots.kit import shipped
from tests.engine.kit import player
from tests.rooms.kit import ADA, Party, resources, table


def cash_offers_to_a_refuser(seed):
    party = Party(creation.new_room("private", ADA, resources(seed, shipped()), 1000.0))
    ada = party.join("Ada")
    ada.do(c.Configure, room={"seats": 4, "turn_timer": 0})
    for seat in (1, 2, 3):
        ada.do(c.SetBot, seat, BotSpec("smartest"))
    ada.do(c.Start)
    refuser = Bot(ada.you.seat, trades=False)
    while party.table.turns < 12:
        party.wait(10)
        if party.room.context.match.waits_on(ada.you.seat):
            ada.do(c.Act, ada.game.step, refuser.decide(party.table).action)
    offers = (each for each in party.actions if type(each) is a.Offer)
    return [each for each in offers if each.to == ada.you.seat and not each.give.deeds]


def test_a_person_is_not_offered_what_they_have_refused_from_another_bot():
    made = 0
    for seed in range(1, 7):
        refused = {}
        for offer in cash_offers_to_a_refuser(seed):
            assert offer.give.cash > refused.get(offer.take.deeds, 0)
            refused[offer.take.deeds] = offer.give.cash
            made += 1
    assert made >= 5


def test_a_bot_answers_another_bot_sooner_than_a_person():
    def pause(bots):
        party, *_ = table(player(), player(), player(owns="39"), bots=bots, turn=1)
        match = party.room.context.match
        match.play(a.Offer(1, 2, a.Goods(1), a.Goods(deeds=(39,))), party.now)
        return next_due(match).pause

    assert (pause([1, 2]), pause([2])) == pytest.approx((0.6, 1.8))
