"""Seeded chaos: whatever people do, the table never sticks and the saves tell the truth."""

import copy
import itertools
import math
import random

import msgspec
import pytest
from msgspec.structs import replace

from passgo.engine import actions as a
from passgo.engine.building_plans import plan
from passgo.engine.formats.verify import first_difference
from passgo.rooms import recovery, snapshot, views
from passgo.rooms.broadcast import Audience
from passgo.rooms.people.names import look_alike
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Update
from passgo.rooms.state import TOKENS, BotSpec
from tests.engine.random_play import random_action, random_deal, random_settings
from tests.rooms.kit import NAMES, lobby


def random_command(rng, party):
    """Anything well-formed, from anyone, but for the commands that end a game."""
    seat, member, on = rng.randrange(5), rng.randrange(1, 8), rng.random() < 0.5
    step = max(0, party.state.step - rng.choice((0, 0, 0, 2)))
    timers = {"turn_timer": rng.choice((0, 30, 120)), "auction_timer": rng.choice((0, 10))}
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
            (c.Rename, rng.choice(("ada", "B0", "Cog", "Zed"))),
            (c.Configure, {}, {"stand_in": on}),
            (c.Pause, True),
            (c.GiveSeat, seat, member),
            (c.StandIn, seat, on),
            (c.Hold, on),
            (c.Settle, step),
            (c.AskHint,),
            (c.AddPlayer, rng.choice(("Kid", "Gran", "Aunt"))),
            (c.MoveBack, member),
            (c.AskPause,),
            (c.GiveTime, step),
            (c.FinishSoon, rng.choice(("propose", "agree", "decline"))),
            (c.SetOrders, step, rng.randrange(300), on),
            (c.SetOrders, step, msgspec.UNSET, msgspec.UNSET, on, (seat,)),
            (c.SetOrders, step, *[msgspec.UNSET] * 4, on),
            (c.Skip,),
            (c.GiveUp,) if rng.random() < 0.1 else (c.Hurry,),
        ]
    )


def present(party):
    return [party.tabs[link] for link in party.room.links]


def players_on(tab):
    return [tab.you, *tab.others] if tab.you else []


def post_action(party, action):
    for tab in present(party):
        for you in players_on(tab):
            if you.seat == action.seat:
                tab.post(c.Act, tab.game.step, action, by=you.member)


def plan_or_haggle(rng, party, tab):
    """A plan, an offer for later or a question to a bot, with the player's real deeds."""
    you, game = rng.choice(players_on(tab)), party.room.context.match.game
    if you.seat is None:
        return
    offer = random_deal(rng, game, a.Offer, you.seat)
    levels = {deed: rng.randint(-1, 1) for deed in game.table.deeds_of(you.seat)[:2]}
    planned = plan(game.table, you.seat, levels)
    commands = [
        (c.PlayPlan, tab.game.step, levels, planned.cash),
        (c.QueueOffer, offer),
        (c.AskTerms, offer),
    ]
    tab.post(*rng.choice(commands), by=you.member)


def bring_a_device(rng, party, tab):
    """A screen comes, and is let in or not; or a player moves to another device."""
    name = rng.choice((*NAMES[:6], "tv"))
    if rng.random() < 0.5:
        party.join(name, screen=True)
        for each in present(party):
            if each.you and each.you.screens:
                each.post(c.SetScreen, rng.choice(each.you.screens).number, rng.random() < 0.7)
    elif tab.you:
        asked = tab.post(c.AskMoveKey, by=rng.choice(players_on(tab)).member)
        party.join(name, move_key=getattr(tab.answer(asked), "move_key", None))


def at_table(party):
    """Whether a player or a spectator is connected."""
    return party.room.context.attended


def watches(tab):
    """A spectator's link counts too, or a device whose own seat has moved is offered that back."""
    moved_to_watch = "move_key" in tab.hello and tab.you is not None and tab.you.seat is None
    return tab.hello.get("watch", moved_to_watch)


def come_back(party, tabs):
    return [
        party.join(tab.name, watch=watches(tab), screen=tab.hello.get("screen", False))
        for tab in tabs
    ]


def wait(rng, party):
    empty, before = not at_table(party), snapshot.read(party.saved)
    party.wait(rng.choice((0.2, 3, 3, 15, 70, 400 if empty else 0)))
    if empty and not (party.state.phase == "lobby" and party.state.settings.public):
        state, game = snapshot.read(party.saved)
        assert (state, game and game.save()) == (before[0], before[1] and before[1].save())


def everyone_leaves(rng, party):
    tabs, played = present(party), len(party.actions)
    for tab in tabs:
        tab.close()
    wait(rng, party)
    if rng.random() < 0.5:
        party.wait(max(0, party.room.unload_at - party.now))
        party.restart()
    assert len(party.actions) == played
    come_back(party, [tab for tab in tabs if rng.random() < 0.7])


def stir(rng, party):
    tabs = present(party)
    luck = rng.random()
    if party.state.paused and luck > 0.9:
        party.join(party.state.members[party.state.host].person).post(c.Pause, False)
    elif luck < 0.08 or not tabs:
        party.join(rng.choice(NAMES[:6]), watch=rng.random() < 0.3, knock=rng.random() < 0.2)
    elif luck < 0.12:
        rng.choice(tabs).close()
    elif luck < 0.125:
        party.restart()
    elif luck < 0.135:
        everyone_leaves(rng, party)
    elif luck < 0.15:
        bring_a_device(rng, party, rng.choice(tabs))
    elif luck < 0.3:
        wait(rng, party)
    elif luck < 0.55 or party.state.phase != "live":
        tab = rng.choice(tabs)
        by = rng.choice(players_on(tab)).member if tab.you else 1
        tab.post(*random_command(rng, party), by=by)
    elif luck < 0.62 and (tab := rng.choice(tabs)).you:
        plan_or_haggle(rng, party, tab)
    else:
        post_action(party, random_action(rng, party.room.context.match.game))


def check(party):
    state, match = party.state, party.room.context.match
    seated = [seat.member for seat in state.seats if seat.member is not None]
    assert len(set(seated)) == len(seated)
    assert set(seated) <= set(state.members)
    assert all(map(state.members_of, party.room.context.presence.links.values()))
    assert len(state.screens) <= 2
    assert len({seat.token for seat in state.seats}) == len(state.seats) == state.settings.seats
    assert not any(look_alike(*pair) for pair in itertools.combinations(state.names(), 2))
    saved, game = snapshot.read(party.saved)
    assert saved == state
    assert (game and game.save()) == (match and match.game.save())
    assert party.listing == views.listing(party.room.context)
    for link, fresh in Audience().updates(party.room.context, party.version):
        if isinstance(fresh, Update):
            tab = party.tabs[link]
            assert (tab.room, tab.others) == (fresh.room, fresh.others)
            assert replace(tab.you, table=None) == replace(fresh.you, table=None)
    if state.phase == "lobby":
        # A screen is never host.
        assert state.host in state.members or not party.room.context.presence.links
    else:
        assert state.host in (*seated, state.starter)
        assert not any(seat.empty for seat in state.seats)
        if not at_table(party):
            played = len(party.actions)
            # A roll that was being held is refused at once.
            party.wait(0)
            assert (party.room.deadline, len(party.actions)) == (math.inf, played)


def check_that_one_player_can_move_the_game(rng, party):
    """In a copy of the room, everyone else does nothing, and the player only what is offered."""
    party = copy.deepcopy(party)
    players = [tab for tab in present(party) if tab.you and tab.you.seat is not None]
    if party.state.phase != "live" or not players:
        return
    me, step = rng.choice(players), party.state.step
    if party.state.paused:
        # A host who is there and has paused means it.
        for tab in present(party):
            if tab.name == party.state.members[party.state.host].person != me.name:
                tab.close()
    for _ in range(26):
        if me.you.may_resume:
            me.do(c.Pause, False)
        elif me.you.may_replace:
            me.do(c.StandIn, me.you.may_replace[0], True)
        elif me.you.seat in party.waiting()[1:]:
            me.do(c.StandIn, me.you.seat, True)
        party.wait(10)
        if party.state.step > step:
            return
    raise AssertionError(f"{me.name} cannot get the game moving")


def sights(tab):
    """What a tab shows, but for the running clocks."""
    return (
        tab.room,
        tab.you,
        tab.others,
        tab.game and (tab.game.step, tab.game.view, tab.game.holding),
    )


def play_on(party, seed):
    """The next 20 moves, where people answer only when nothing else is about to happen."""
    start, rngs = len(party.actions), {}
    for _ in range(80):
        if party.state.phase != "live" or len(party.actions) >= start + 20:
            break
        step = party.state.step
        party.wait(20)
        if party.state.step == step:
            rng = rngs.setdefault(step, random.Random(f"{seed}:{step}"))
            post_action(party, random_action(rng, party.room.context.match.game))
    return party.actions[start:][:20]


def is_inside(tab):
    """A player's own TV goes back to waiting for the host once their seat has moved away."""
    return tab.you and not tab.you.onlooker and not tab.at_the_door


def check_that_a_restart_goes_unnoticed(rng, party):
    """One copy of the room restarts and one does not. Clocks are off, since those start afresh."""
    steady = copy.deepcopy(party)
    if steady.state.phase == "live":
        host = steady.join(steady.state.members[steady.state.host].person, watch=True)
        host.post(c.Configure, {}, {"turn_timer": 0, "auction_timer": 0})
    tabs = [tab for tab in present(steady) if is_inside(tab)]
    for tab in present(steady):
        if tab not in tabs:
            tab.close()
    restarted = copy.deepcopy(steady)
    restarted.restart()
    back = come_back(restarted, tabs)
    assert [sights(tab) for tab in back] == [sights(tab) for tab in tabs]
    for old, new in zip(tabs, back, strict=True):
        for command in old.unanswered.values():
            new.send(command)
    if tabs:
        seed = rng.random()
        assert play_on(restarted, seed) == play_on(steady, seed)


@pytest.mark.parametrize("seed", [*range(16), 303, 324])
@pytest.mark.slow
def test_no_table_sticks_and_every_save_is_true(seed, caplog):
    rng = random.Random(seed)
    settings = {"stand_in": rng.random() < 0.5, "spectators": rng.random() < 0.7}
    kind = rng.choice(("public", "private"))
    party, *_ = lobby(3, kind=kind, seed=seed, rules=random_settings(rng), **settings)
    for move in range(1000):
        if move >= 60 and party.state.phase == "lobby" and party.state.members:
            host = party.join(party.state.members[party.state.host].person)
            host.post(c.Balance)
            host.post(c.Start)
        stir(rng, party)
        check(party)
        if rng.random() < 0.015:
            check_that_one_player_can_move_the_game(rng, party)
            check_that_a_restart_goes_unnoticed(rng, party)
    assert not caplog.records, "a bot's move was refused"
    assert party.state.phase == "over" or len(party.actions) > 50
    _, rebuilt = snapshot.read(recovery.rebuild(party.setup, party.actions))
    assert rebuilt.save() == party.room.context.match.game.save()

    heard = msgspec.json.encode([tab.messages for tab in party.tabs.values()])
    assert party.state.fairness.secret.encode() not in heard
    assert party.room.context.match.game.luck.seed.encode() not in heard

    party.join(party.state.members[party.state.host].person).post(c.Abandon)
    record = party.record()
    replayed = record.new_game()
    assert len(list(record.play(replayed))) == party.state.step
    assert replayed.table == party.table
    assert first_difference(record) is None


@pytest.mark.parametrize("preset", ["standard", "rulebook"])
def test_a_game_ends_even_if_no_player_ever_moves(preset):
    party, ada, bo = lobby(seats=3, rules={"preset": preset}, turn_timer=30)
    ada.do(c.Start)
    bo.close()
    party.wait(86_400)
    assert party.table.winner == 2
    assert {type(action) for action in party.actions if action.seat != 2} <= {a.Timeout, a.Pass}
