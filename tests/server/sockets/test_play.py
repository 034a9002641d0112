"""The faults that other online games have had. Each is tried on one node, and across two."""

import asyncio
import json

import pytest

from passgo.engine import actions as a
from passgo.engine.board import DECKS
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import CommandRefused, Done, Recalled, Said
from tests.engine.kit import player
from tests.server.kit import eventually

TO_BALTIC = [(1, 2)]


@pytest.fixture
def site(any_site):
    return any_site


async def one_link_fewer(site, tab):
    """Close a tab, and wait until its room has noticed."""
    driver = site.hub.awake[tab.code]
    links = len(driver.room.links)
    await tab.socket.close()
    await eventually(lambda: len(driver.room.links) < links)
    await site.wait(0)


@pytest.mark.parametrize("action", [a.Roll(0), a.Mortgage(0, 5)])
@pytest.mark.parametrize("ids", [("x", "x"), ("x", "y")], ids=["a retry", "two clicks"])
async def test_the_same_action_from_two_tabs_happens_once(site, action, ids):
    # Doubles on to Just Visiting, so that a second roll would be legal.
    ada, _ = await site.table(player(at=6, owns="5"), player(), dice=[(2, 2)])
    tabs = [ada, await ada.browser.join(ada.code)]
    for tab, key in zip(tabs, ids, strict=True):
        await tab.post(c.Act, 0, action, id=key)
    answers = [await tab.answer(key) for tab, key in zip(tabs, ids, strict=True)]
    assert sum(isinstance(answer, Done) for answer in answers) == (2 if ids[0] == ids[1] else 1)
    assert await ada.browser.played(ada.code) == [(0, a.verb(type(action)))]


async def test_a_player_is_present_while_any_game_tab_is_open_but_not_for_the_home_page(site):
    ada, bo = await site.table(player(), player())
    second = await ada.browser.join(ada.code)
    await one_link_fewer(site, ada)
    assert not (await bo.sync()).room.seats[0].away

    await one_link_fewer(site, second)
    assert (await ada.browser.request("GET", "/")).ok
    assert [room["code"] for room in (await ada.browser.get("/api/rooms"))["mine"]] == [ada.code]
    assert (await bo.sync()).room.seats[0].away


async def test_reconnecting_before_the_old_socket_closes_keeps_the_seat_and_the_deadline(site):
    old, bo = await site.table(player(), player(), dice=TO_BALTIC)
    await site.wait(20)
    new = await old.browser.join(old.code)
    assert (new.you.seat, new.seconds_left(0)) == (0, 40)
    before = (await bo.sync()).room, bo.game

    await one_link_fewer(site, old)
    assert ((await bo.sync()).room, bo.game) == before
    await new.act(a.Roll)
    assert new.waiting == ("buy", 0)


async def test_the_clock_plays_for_a_player_who_has_left_and_the_seat_stays(site):
    ada, bo = await site.table(player(), player(), dice=[(4, 6), (4, 6)])
    await one_link_fewer(site, bo)
    await ada.act(a.Roll)
    await ada.act(a.EndTurn)
    await site.wait(59)
    assert (await ada.sync()).waiting == ("roll", 1)
    await site.wait(70)
    assert (await ada.browser.played(ada.code))[2:] == [(1, "timeout"), (1, "timeout")]

    back = await bo.browser.join(bo.code)
    assert (back.you.seat, back.waiting) == (1, ("roll", 0))
    assert not back.game.view.players[1].out


async def open_auction(site):
    tabs = await site.table(player(), player(), player(), dice=TO_BALTIC, bidding="open")
    await tabs[0].act(a.Roll)
    await tabs[0].act(a.Decline)
    return [await tab.sync() for tab in tabs]


@pytest.mark.parametrize("order", [(20, 30), (30, 20)])
async def test_bids_that_cross_are_judged_on_their_amount_and_both_answered(site, order):
    ada, bo, cy = await open_auction(site)
    step, answers = ada.game.step, {}
    for amount in order:
        tab = bo if amount == 20 else cy
        answers[amount] = await tab.answer(await tab.post(c.Act, step, a.Bid(tab.you.seat, amount)))
    sale = (await ada.sync()).game.view.waiting
    assert (sale.high, sale.leader) == (30, 2)
    assert isinstance(answers[30], Done)
    assert isinstance(answers[20], Done if order[0] == 20 else CommandRefused)


async def test_one_deadline_ends_an_auction_with_two_idle_bidders(site):
    ada, bo, _ = await open_auction(site)
    await bo.act(a.Bid, 20)
    await site.wait(bo.seconds_left(0) - 0.1)
    assert (await ada.sync()).waiting == ("bid", 0, 2)
    await site.wait(0.2)
    assert (await ada.sync()).game.view.deeds[3].owner == 1


async def test_an_accept_that_crosses_a_withdrawal_and_a_new_offer_accepts_nothing(site):
    ada, bo = await site.table(player(), player(owns="39"))
    await ada.act(a.Offer, 1, a.Goods(900), a.Goods(deeds=(39,)))
    seen = (await bo.sync()).game.step
    await ada.act(a.Withdraw)
    await ada.act(a.Offer, 1, a.Goods(1), a.Goods(deeds=(39,)))

    assert "moved on" in await bo.refused(c.Act, seen, a.Accept(1))
    assert (bo.waiting, bo.game.view.deeds[39].owner) == (("trade", 1), 1)


async def test_a_timer_that_expires_just_after_the_player_acted_spares_the_next_player(site):
    ada, bo = await site.table(player(), player(), dice=[(4, 6)])
    await ada.act(a.Roll)
    # Past the deadline, with the timer not yet run.
    site.clock.time += ada.seconds_left(0) + 0.01
    await ada.act(a.EndTurn)
    await site.wait(1)
    assert await ada.browser.played(ada.code) == [(0, "roll"), (0, "end_turn")]
    assert (await bo.browser.join(bo.code)).seconds_left(1) == pytest.approx(59, abs=0.1)


async def test_games_that_differ_only_in_what_is_to_come_send_the_same_messages(site):
    async def transcript(seed, next_throw, cards):
        ada, bo = await site.table(
            player(),
            player(),
            seed=seed,
            dice=[(1, 2), next_throw],
            chance=cards,
            room={"turn_timer": 0},
        )
        await ada.act(a.Roll)
        await ada.act(a.Buy)
        await ada.act(a.EndTurn)
        watcher = await site.browser(secret="w" * 43).join(ada.code, watch=True)
        again = await bo.browser.join(ada.code)
        await again.send(c.Recall(2**30))
        await again.hear(Recalled)
        record = await bo.browser.get(f"/api/rooms/{ada.code}/record")
        tabs = [await tab.sync() for tab in (ada, bo, watcher, again)]
        texts = [t.replace(ada.code, "") for tab in tabs for t in tab.texts if '"done"' not in t]
        await again.act(a.Roll)
        for tab in tabs:
            assert not any(
                p.secret in t or p.person in t for t in tab.texts for p in (ada.browser, bo.browser)
            )
        return [*texts, json.dumps(record)], again.game.view.dice

    cards = list(dict.fromkeys(DECKS["chance"]))
    first, first_throw = await transcript("one", (1, 4), cards)
    second, second_throw = await transcript("two", (2, 4), cards[::-1])
    assert first == second
    assert first_throw != second_throw


async def test_a_wrong_secret_gets_none_of_a_seats_powers_then_or_later(site):
    ada, _ = await site.table(player(), player(), dice=TO_BALTIC)
    secret = ada.browser.secret
    near_miss = site.browser(secret=secret[:-1] + ("A" if secret[-1] != "A" else "B"))
    assert (await near_miss.join(ada.code)).turned_away == "started"
    assert (await near_miss.join(ada.code, move_key="0" * 32)).turned_away == "moved"
    # What the database holds is no key either.
    assert (await site.browser(secret=ada.browser.person).join(ada.code)).turned_away == "protocol"

    watcher = await near_miss.join(ada.code, watch=True)
    assert "watching" in await watcher.refused(c.Act, 0, a.Roll(0))
    await one_link_fewer(site, ada)
    assert "watching" in await watcher.refused(c.Act, 0, a.Roll(0))
    assert "host" in await watcher.refused(c.GiveSeat, 0, watcher.you.member)
    assert (watcher.you.seat, watcher.you.options) == (None, [])
    assert await ada.browser.played(ada.code) == []


async def test_anothers_seat_and_the_hosts_commands_are_refused(site):
    ada, bo = await site.table(player(), player())
    assert "not your seat" in await bo.refused(c.Act, 0, a.Roll(0))
    assert "Only the host" in await bo.refused(c.Pause, True)
    assert "Only the host" in await bo.refused(c.Abandon)
    assert ((await ada.sync()).room.phase, ada.room.paused, ada.game.step) == ("live", False, 0)


async def test_the_ninth_spectator_is_refused(site):
    ada, _ = await site.table(player(), player())
    tabs = await asyncio.gather(*(site.browser().join(ada.code, watch=True) for _ in range(9)))
    assert sorted(tab.turned_away or "in" for tab in tabs) == ["in"] * 8 + ["started"]


async def test_after_a_restart_a_client_gets_the_true_position_and_a_full_clock(site):
    ada, bo = await site.table(player(), player(), dice=TO_BALTIC)
    roll = await ada.post(c.Act, 0, a.Roll(0))
    await ada.answer(roll)
    await site.wait(45)
    assert await site.stop(ada, bo) == [1012, 1012]
    site.clock.time += 3600
    await site.start()

    back = await ada.browser.join(ada.code)
    assert (back.you.seat, back.game.view, back.seconds_left(0)) == (0, ada.game.view, 60)
    await back.do(c.Act, 0, a.Roll(0), id=roll)
    await back.act(a.Buy)
    assert await ada.browser.played(ada.code) == [(0, "roll"), (0, "buy")]


@pytest.mark.parametrize(
    "text", ["<b onclick=x>&amp;</b>", "👩‍👩‍👧 🎩", "שלום, مرحبا", "'); DROP --{0}%s"]
)
async def test_names_and_chat_arrive_and_are_kept_as_typed(site, text):
    ada, bo = await site.table(player(), player())
    await ada.do(c.Rename, text)
    await ada.do(c.Say, text)
    line = (await bo.hear(Said)).line
    assert (line.name, line.text, bo.room.seats[0].name) == (text, text, text)
    await bo.send(c.Recall(2**30))
    assert (await bo.hear(Recalled)).chat == [line]
    assert (await ada.browser.get("/api/me"))["name"] == text
