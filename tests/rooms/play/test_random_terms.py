"""Bots of every level keep their word about random drafts, all through seeded games."""

import random
from collections import Counter

import pytest

from passgo.bots.bot import Bot
from passgo.bots.profiles import LEVELS, PERSONALITIES
from passgo.engine import actions as a
from passgo.engine.decisions import Auction, Proposal, waited_on
from passgo.rooms.protocol import commands as c
from passgo.rooms.room import Room
from passgo.rooms.state import BotSpec
from tests.bots.kit import shipped
from tests.engine.kit import player
from tests.rooms.kit import resources, table

TURNS = 120


def game_against(level, rng):
    party, _ = table(*[player()] * 4, bots=[1, 2, 3], dice=(), turn_timer=0)
    for seat in party.state.seats[1:]:
        seat.bot = BotSpec(level, rng.choice(PERSONALITIES))
    party.deliver(party.room.conclude())
    party.room = Room.load(party.saved, party.version, resources(model=shipped()), party.now)
    return party, party.join("Ada")


def moves_of_ada(party):
    """Yields at each of her decisions but bids, and then has a bot make it."""
    helper = Bot(0, trades=False)

    def going_on():
        return party.table.decision and not party.table.players[0].out

    while going_on() and party.table.turns < TURNS:
        if 0 not in waited_on(party.table.decision):
            party.wait(1)
            continue
        if not isinstance(party.table.decision, Auction):
            yield
        if going_on() and 0 in waited_on(party.table.decision):
            party.room.context.match.play(helper.decide(party.table).action, party.now)
            party.deliver(party.room.conclude())


def random_draft(rng, table):
    def pile(seat):
        deeds = [deed for deed in table.deeds_of(seat) if not table.set_is_built(deed)]
        picked = rng.sample(deeds, min(len(deeds), rng.choice((0, 1, 1, 2))))
        cards = [card for card in table.players[seat].jail_cards if rng.random() < 0.5]
        return a.Goods(0, tuple(picked), tuple(cards))

    answering = isinstance(table.decision, Proposal)
    to = table.decision.maker if answering else rng.choice(table.seats_in()[1:])
    draft = a.Offer(0, to, pile(0), pile(to))
    return None if draft == a.Offer(0, to) else draft


def move_for(party, draft, cash):
    """The offer or counter in which Ada gets `cash`, or pays it if it is negative."""
    party.state.seats[0].offers = 0
    give = a.Goods(max(-cash, 0), draft.give.deeds, draft.give.jail_cards)
    take = a.Goods(max(cash, 0), draft.take.deeds, draft.take.jail_cards)
    answering = isinstance(party.table.decision, Proposal)
    return a.Counter(0, give, take) if answering else a.Offer(0, draft.to, give, take)


def answer_to(party, ada, move):
    before = len(party.actions)
    ada.do(c.Act, ada.game.step, move)
    while len(party.actions) < before + 2:
        party.wait(0.2)
    return party.actions[before + 1]


@pytest.mark.parametrize("level", LEVELS)
def test_named_terms_are_legal_and_accepted_even_after_a_restart(level):
    rng, seen = random.Random(level), Counter()
    party, ada = game_against(level, rng)
    for _ in moves_of_ada(party):
        if not (draft := random_draft(rng, party.table)):
            continue
        terms = ada.do(c.AskTerms, draft).terms
        if not (offer := terms.offer):
            assert "They" not in terms.why
            continue
        added = set(offer.give.deeds) - set(draft.give.deeds)
        assert added == set(terms.why_phrase.args.get("deeds", ()))
        assert set(offer.give.deeds) - added == set(draft.give.deeds)
        assert offer.take.deeds == tuple(sorted(draft.take.deeds))
        move = move_for(party, offer, offer.take.cash - offer.give.cash)
        assert party.room.context.match.refusal(move) is None
        if rng.random() < 0.5:
            continue
        if restart := seen.total() % 2:
            party.restart()
            ada = party.join("Ada")
        assert isinstance(answer_to(party, ada, move), a.Accept), terms
        seen[restart] += 1
    assert len(seen) == 2


@pytest.mark.parametrize("level", LEVELS)
def test_the_sum_that_a_refusal_names_is_enough(level):
    rng, mended = random.Random(level), 0
    party, ada = game_against(level, rng)
    for _ in moves_of_ada(party):
        match, draft = party.room.context.match, random_draft(rng, party.table)
        cash = rng.randrange(-200, 600)
        if not draft or isinstance(party.table.decision, Proposal):
            continue
        if match.refusal(move := move_for(party, draft, cash)):
            continue
        if not isinstance(answer_to(party, ada, move), a.Reject):
            continue
        remark = next(beat.remark_phrase for beat in reversed(ada.beats) if beat.remark)
        if not (gap := remark.args.get("gap")):
            continue
        amount = gap.args["amount"]
        if gap.key == "bot.out_of_reach":
            assert amount > party.table.players[0].cash
            continue
        move = move_for(party, draft, -amount if gap.key == "bot.gap_reversed" else cash - amount)
        if not match.refusal(move):
            assert isinstance(answer_to(party, ada, move), a.Accept), remark
            mended += 1
    assert mended


@pytest.mark.parametrize("level", ["normal", "smartest"])
def test_asking_does_not_change_how_bots_play(level):
    def played(*, asking):
        rng = random.Random(1)
        party, ada = game_against(level, rng)
        for _ in moves_of_ada(party):
            if asking and (draft := random_draft(rng, party.table)):
                ada.do(c.AskTerms, draft)
        return party.actions

    assert played(asking=True) == played(asking=False)
