"""Seeded chaos: whatever people do, the table never sticks and the saves tell the truth."""

import random

import msgspec
import pytest

from passgo.engine import actions as a
from passgo.engine.verify import first_difference
from passgo.rooms import commands as c
from passgo.rooms import snapshot
from passgo.rooms.state import TOKENS, BotSpec
from tests.engine.random_play import random_action, random_settings
from tests.rooms.kit import NAMES, lobby


def random_command(rng, party):
    """Anything well-formed, from anyone, but for the commands that end a game."""
    seat, member, on = rng.randrange(5), rng.randrange(1, 8), rng.random() < 0.5
    step = max(0, party.state.step - rng.choice((0, 0, 0, 2)))
    timers = {"turn_timer": rng.choice((30, 120)), "auction_timer": rng.choice((0, 10))}
    return rng.choice(
        [
            (c.Sit, rng.choice((seat, None)), rng.choice((member, None))),
            (c.ChooseToken, rng.choice(TOKENS)),
            (c.SetBot, seat, rng.choice((BotSpec(), None))),
            (c.Configure, {}, rng.choice((timers, {"seats": rng.randint(2, 6)}))),
            (c.Balance,),
            (c.Shuffle,),
            (c.Draft, on),
            (c.Pick, member),
            (c.Contribute, str(rng.getrandbits(64))),
            (c.HandOver, member),
            (c.Remove, member) if rng.random() < 0.2 else (c.Say, "Hello"),
            (c.Leave,),
            (c.Pause, True),
            (c.GiveSeat, seat, member),
            (c.StandIn, seat, on),
            (c.Hold, on),
            (c.Settle, step),
            (c.AskHint,),
            (c.SetOrders, step, rng.randrange(300), on),
            (c.SetOrders, step, msgspec.UNSET, msgspec.UNSET, on, (seat,)),
            (c.GiveUp,) if rng.random() < 0.1 else (c.Hurry,),
        ]
    )


def stir(rng, party):
    tabs = [party.tabs[link] for link in party.room.links]
    luck = rng.random()
    if party.state.paused and luck > 0.9:
        party.join(party.state.members[party.state.host].person).post(c.Pause, False)
    elif luck < 0.08 or not tabs:
        party.join(rng.choice(NAMES[:6]), watch=rng.random() < 0.3, knock=rng.random() < 0.2)
    elif luck < 0.12:
        rng.choice(tabs).close()
    elif luck < 0.125:
        party.restart()
    elif luck < 0.3:
        party.wait(rng.choice((0.2, 3, 3, 15, 70)))
    elif luck < 0.55 or party.state.phase != "live":
        rng.choice(tabs).post(*random_command(rng, party))
    else:
        action = random_action(rng, party.room.scene.match.game)
        for tab in tabs:
            if tab.you and tab.you.seat == action.seat:
                tab.post(c.Act, tab.game.step, action)


def check(party):
    state, match = party.state, party.room.scene.match
    seated = [seat.member for seat in state.seats if seat.member is not None]
    assert len(set(seated)) == len(seated)
    assert set(seated) | set(party.room.scene.presence.links.values()) <= set(state.members)
    assert len({seat.token for seat in state.seats}) == len(state.seats) == state.settings.seats
    assert state.host in state.members or not party.room.links
    saved, game = snapshot.read(party.saved)
    assert saved == state
    assert (game and game.save()) == (match and match.game.save())
    if state.phase == "live" and not state.paused:
        assert not any(seat.empty for seat in state.seats)
        assert party.room.deadline < party.now + 300, "nothing will ever move the game"


@pytest.mark.parametrize("seed", range(16))
def test_no_table_sticks_and_every_save_is_true(seed, caplog):
    rng = random.Random(seed)
    settings = {"stand_in": rng.random() < 0.5, "spectators": rng.random() < 0.7}
    party, *_ = lobby(3, seed=seed, rules=random_settings(rng), **settings)
    for move in range(1000):
        if move >= 60 and party.state.phase == "lobby" and party.state.members:
            host = party.join(party.state.members[party.state.host].person)
            host.post(c.Balance)
            host.post(c.Start)
        stir(rng, party)
        check(party)
    assert not caplog.records, "a bot's move was refused"
    assert party.state.phase == "over" or len(party.actions) > 50

    heard = msgspec.json.encode([tab.messages for tab in party.tabs.values()])
    assert party.state.fairness.secret.encode() not in heard
    assert party.room.scene.match.game.luck.seed.encode() not in heard

    party.join(party.state.members[party.state.host].person).post(c.Abandon)
    record = party.record()
    replayed = record.new_game()
    assert len(list(record.play(replayed))) == party.state.step
    assert replayed.table == party.table
    assert first_difference(record) is None


@pytest.mark.parametrize("preset", ["standard", "rulebook"])
def test_a_game_ends_even_if_every_person_walks_away(preset):
    party, ada, bo = lobby(seats=3, rules={"preset": preset}, turn_timer=30)
    ada.do(c.Start)
    ada.close()
    bo.close()
    party.wait(86_400)
    assert party.table.winner == 2
    assert {type(action) for action in party.actions if action.seat != 2} <= {a.Timeout, a.Pass}
