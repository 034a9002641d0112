"""What would you take? No test here depends on a bot's exact price."""

import pytest
from msgspec.structs import replace

from passgo.engine import actions as a
from passgo.engine.actions import Goods
from passgo.rooms.protocol import commands as c
from passgo.rooms.state import BotSpec
from tests.bots.kit import goods
from tests.engine.kit import player
from tests.rooms.kit import table

NOTHING = Goods()
FOR_ORIENTAL = a.Offer(0, 1, take=goods(6))


def ask(tab, give=NOTHING, take=NOTHING):
    return tab.do(c.AskTerms, a.Offer(0, 1, give, take)).terms


def is_accepted(party, tab, offer):
    """Send an offer, and turn down any counter."""
    before = len(party.actions)
    tab.do(c.Act, tab.game.step, offer)
    party.wait(10)
    answer = party.actions[before + 1]
    if isinstance(answer, a.Counter):
        tab.act(a.Reject)
    return isinstance(answer, a.Accept)


def promised_a_sale(**keys):
    """A promise to buy Baltic, which the bot is then too poor to make again."""
    players = player(owns="3 5"), player(owns="1 6"), player(owns="12")
    party, ada, cy = table(*players, bots=[1], turn_timer=0, dice=[(4, 6)] * 4, **keys)
    offer = ask(ada, give=goods(3)).offer
    party.table.players[1].cash = offer.take.cash + 5
    party.deliver(party.room.conclude())
    return party, ada, cy, offer


def test_asking_costs_no_offer_or_time_and_only_the_asker_hears_of_it():
    party, ada, cy = table(player(), player(owns="6"), player(), bots=[1])
    party.wait(10)
    heard, deadline, lines = len(cy.messages), party.room.deadline, len(ada.beats)
    answers = [ask(ada, take=goods(6)) for _ in range(10)]
    assert answers[0].why == f"Pay me ${answers[0].offer.give.cash:,}, and it is a deal."
    assert answers == answers[:1] * 10
    assert (len(cy.messages), party.room.deadline, len(ada.beats)) == (heard, deadline, lines)
    assert (party.state.seats[0].offers, party.state.seats[0].offer_seconds) == (0, 0)
    assert is_accepted(party, ada, answers[0].offer)


def test_a_question_sent_again_gets_its_answer_again_and_saves_nothing():
    party, ada = table(player(), player(owns="6"), bots=[1])
    terms, version = ada.do(c.AskTerms, FOR_ORIENTAL, id="same").terms, party.version
    assert (ada.do(c.AskTerms, FOR_ORIENTAL, id="same").terms, party.version) == (terms, version)


def test_the_cash_and_lifts_of_a_draft_are_ignored():
    _, ada = table(player(), player(owns="6"), bots=[1])
    wild = a.Offer(0, 1, Goods(9999), goods(6, cash=9999), lift=(39,))
    assert ada.do(c.AskTerms, wild).terms == ask(ada, take=goods(6))


def test_a_promise_outlasts_a_restart_and_the_bots_second_thoughts():
    party, _, _, offer = promised_a_sale()
    party.restart()
    assert is_accepted(party, party.join("Ada"), offer)


@pytest.mark.parametrize(("more", "accepted"), [(-1, True), (1, False)])
def test_a_promise_covers_cash_that_is_better_for_the_bot(more, accepted):
    party, ada, _, offer = promised_a_sale()
    assert is_accepted(party, ada, replace(offer, take=Goods(offer.take.cash + more))) == accepted


@pytest.mark.parametrize(("deed", "accepted"), [(5, True), (3, False)])
def test_a_promise_lapses_when_one_of_its_own_deeds_is_mortgaged(deed, accepted):
    party, ada, _, offer = promised_a_sale()
    ada.act(a.Mortgage, deed)
    assert is_accepted(party, ada, offer) == accepted


def test_a_promise_lapses_when_any_deed_changes_hands():
    party, ada, cy, offer = promised_a_sale()
    ada.act(a.Offer, 2, goods(5))
    cy.act(a.Accept)
    assert not is_accepted(party, ada, offer)


def test_a_promise_on_the_askers_turn_ends_with_it():
    party, ada, _, offer = promised_a_sale(rules={"anytime": True})
    ada.act(a.Roll)
    ada.act(a.EndTurn)
    assert not is_accepted(party, ada, offer)


def test_a_promise_on_anothers_turn_holds_for_the_askers_next():
    party, ada, cy, offer = promised_a_sale(turn=2)
    cy.act(a.Roll)
    cy.act(a.EndTurn)
    assert is_accepted(party, ada, offer)


def test_the_rules_refuse_a_promise_that_the_bot_can_no_longer_pay():
    party, ada, _, offer = promised_a_sale()
    party.table.players[1].cash = 1
    assert ada.refused(c.Act, ada.game.step, offer) == "They have only $1."


def test_a_bot_names_the_deeds_that_it_adds():
    party, ada = table(player(0, owns="5 26 37"), player(owns="6"), bots=[1])
    terms = ask(ada, take=goods(6))
    assert terms.why_phrase.key == "bot.terms_for_cash"
    assert tuple(terms.why_phrase.args["deeds"]) == terms.offer.give.deeds != ()
    assert is_accepted(party, ada, terms.offer)


def test_a_jail_card_has_a_price():
    party, ada = table(player(jail_cards=["chest"]), player(), bots=[1])
    offer = ask(ada, give=goods(cards=("chest",))).offer
    assert offer.take.cash > 0
    assert is_accepted(party, ada, offer)


@pytest.mark.parametrize(
    ("asker", "bot", "give", "take", "why"),
    [
        (player(0), player(owns="6"), (), (6,), "bot.out_of_reach"),
        (player(owns="3 5"), player(0), (3,), (), "bot.none_to_spare"),
        (player(owns="1"), player(owns="3"), (), (3,), "bot.guards_set"),
    ],
)
def test_a_bot_says_why_it_has_no_terms_and_nothing_is_saved(asker, bot, give, take, why):
    party, ada = table(asker, bot, bots=[1])
    party.state.seats[1].bot = BotSpec("expert")
    party.deliver(party.room.conclude())
    saved, terms = party.saved, ask(ada, goods(*give), goods(*take))
    assert (terms.offer, terms.why_phrase.key, party.saved) == (None, why, saved)


def test_a_debtor_is_named_no_terms_that_the_debt_forbids():
    _, ada = table(player(0, at=36, owns="24"), player(owns="37=5 39=5 21 23"), bots=[1])
    ada.act(a.Roll)
    terms = ask(ada, give=goods(24))
    assert terms.offer is None
    assert terms.why == "You owe $2,000, and could not pay it after this deal."


def test_a_bot_in_debt_speaks_of_it_as_its_own():
    party, ada = table(player(owns="37=5 39=5"), player(0, at=36, owns="3"), bots=[1], turn=1)
    party.room.context.match.play(a.Roll(1), party.now)
    party.save()
    assert ask(ada, take=goods(3)).why == "I could not pay my debt after that deal."


@pytest.mark.parametrize(
    ("draft", "reason"),
    [
        (a.Offer(0, 1, Goods(50)), "A deal needs at least one deed or jail card."),
        (a.Offer(0, 1, goods(6)), "You do not hold Oriental Avenue."),
        (a.Offer(0, 1, take=goods(5)), "They do not hold Reading Railroad."),
        (a.Offer(0, 1, take=goods(1)), "Mediterranean Avenue is in a set with buildings."),
        (a.Offer(0, 1, take=goods(cards=("chest",))), "They do not hold that jail card."),
        (a.Offer(0, 1, take=goods(6, 6)), "twice"),
        (a.Offer(0, 1, take=goods(30)), "30"),
        (a.Offer(0, 0, goods(5)), "You cannot trade with yourself."),
        (a.Offer(0, 7, goods(5)), "That player is not in the game."),
    ],
)
def test_a_draft_that_no_cash_could_mend_is_refused(draft, reason):
    _, ada = table(player(owns="5"), player(owns="1=1 3=1 6"), bots=[1])
    assert reason in ada.refused(c.AskTerms, draft)


def test_neither_a_stand_in_nor_a_program_is_asked():
    party, ada, bo = table(player(), player(owns="6"))
    bo.do(c.StandIn, 1, True)
    assert "own bots" in ada.refused(c.AskTerms, FOR_ORIENTAL)
    bo.do(c.StandIn, 1, False)
    party.join("Bo", program=True)
    assert "own bots" in ada.refused(c.AskTerms, FOR_ORIENTAL)


def test_each_player_of_a_device_asks_for_themselves_and_has_their_own_promise():
    party, ada = table(player(), player(owns="6"), player(), bots=[1], shared=[2])
    offer, theirs = ask(ada, take=goods(6)).offer, replace(FOR_ORIENTAL, seat=2)
    assert ada.refused(c.AskTerms, theirs) == "That is not your seat."
    terms = ada.do(c.AskTerms, theirs, by=ada.at(2).member).terms
    assert (terms.offer.seat, terms.last_turn) == (2, party.table.turns + 2)
    assert is_accepted(party, ada, offer)


def facing_an_offer():
    party, ada = table(player(owns="6 12"), player(owns="5"), bots=[1], turn=1)
    party.room.context.match.play(a.Offer(1, 0, Goods(1400), goods(6)), party.now)
    party.deliver(party.room.conclude())
    return party, ada


def test_terms_can_be_sent_as_a_counter():
    party, ada = facing_an_offer()
    offer = ask(ada, goods(6), goods(5)).offer
    assert is_accepted(party, ada, a.Counter(0, offer.give, offer.take))


def test_a_bot_names_no_terms_that_are_worse_than_its_open_offer():
    party, ada = facing_an_offer()
    party.table.players[1].cash = 1400
    terms = ask(ada, give=goods(6))
    assert (terms.offer, terms.why) == (None, "My offer is the best I will do for that.")
