"""Seeded chaos over days: under any rules, the game never sticks and the saves tell the truth."""

import random

import pytest

from passgo.engine import actions as a
from passgo.rooms import snapshot
from passgo.rooms.days import time_to_answer
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol import days
from passgo.rooms.state import BotSpec
from tests.engine.random_play import random_action, random_deal, random_settings
from tests.rooms.days.kit import DAY, HOUR, replayed
from tests.rooms.kit import NAMES, lobby
from tests.rooms.test_random_rooms import players_on, post_action, present, random_command


def switched_game(rng, seed):
    """It begins live, so that it can have any rules."""
    people = rng.randint(2, 5)
    rules = random_settings(rng)
    party, host, *guests = lobby(people, seed=seed, rules=rules, seats=6, answer_days=1)
    host.post(c.Configure, {}, {"seats": rng.randint(people, 8)})
    host.post(c.AddPlayer, "Kid")
    host.post(c.SetBot, party.state.settings.seats - 1, BotSpec())
    host.do(c.Start)
    for tab in (host, *guests):
        for you in players_on(tab):
            tab.post(days.VotePace, "days", by=you.member)
    assert party.state.over_days
    return party, NAMES[:people]


def command_over_days(rng, party, you):
    offers = [offer.id for offer in party.state.progress.side_offers] or [1]
    orders = days.DayOrders(
        keep_cash=rng.choice((0, 100, 900)),
        pay=rng.choice((0, 100, 300, "ask")),
        jail=rng.choice(("leave", "stay")),
        mortgage_spares=rng.random() < 0.8,
    )
    return rng.choice(
        [
            (days.SetDayOrders, orders),
            (days.Look, rng.random() < 0.5),
            (days.TakeHoliday, rng.choice((0, 0, 1))),
            *[(days.AnswerOffer, rng.choice(offers), rng.random() < 0.8)] * 3,
            *[(c.QueueOffer, random_deal(rng, party.room.game, a.Offer, you.seat))] * 3,
        ]
    )


def stir(rng, party, names):
    tabs, luck = [tab for tab in present(party) if tab.you], rng.random()
    if party.state.paused and luck > 0.7:
        party.join(party.state.members[party.state.host].person).post(c.Pause, False)
    elif luck < 0.1:
        party.join(rng.choice(names), idle=rng.random() < 0.2)
    elif luck < 0.12:
        party.restart()
    elif luck < 0.3 or not tabs:
        party.wait(rng.choice((3, 25, 25, 400, HOUR, DAY)))
    elif luck < 0.4:
        rng.choice(tabs).close()
    elif luck < 0.8:
        you = rng.choice(players_on(tab := rng.choice(tabs)))
        usual = luck < 0.5 or you.seat is None
        command = random_command(rng, party) if usual else command_over_days(rng, party, you)
        tab.post(*command, by=you.member)
    else:
        post_action(party, random_action(rng, party.room.game))


@pytest.mark.parametrize("seed", [13, 14, 29])
@pytest.mark.slow
def test_a_game_over_days_always_has_a_time_at_which_it_goes_on(seed, caplog):
    rng = random.Random(seed)
    party, names = switched_game(rng, seed)
    for _ in range(300):
        stir(rng, party, names)
        state, match = party.state, party.room.context.match
        if state.phase == "over":
            break
        assert snapshot.read(party.saved)[0] == state
        if match.people_in() and not (state.paused or time_to_answer.is_deserted(match)):
            assert party.room.wake_in <= (days.HOLIDAY_DAYS + 1.01) * DAY
    assert not caplog.records, "a bot's move was refused"
    party.join(party.state.members[party.state.host].person).post(c.Abandon)
    assert replayed(party) == party.table
