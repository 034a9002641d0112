"""What an organiser and the players can do, and what they are told when they cannot."""

import asyncio
import csv
import io
import ipaddress

import pytest

from passgo.engine import actions as a
from passgo.engine.board import SPACES
from passgo.rooms.protocol import commands as c
from tests.server.events.kit import Hall, ask


def key_of(refusal):
    return refusal["phrase"]["key"]


def names(view):
    return [row["name"] for row in view["standings"]]


async def test_the_least_that_a_program_must_send(site):
    nobody = site.browser(headers={"Cookie": ""})
    made = await nobody.request("POST", "/api/events", data='{"name": "Cup", "rounds": 2}')
    organiser = site.browser(secret=made.cookies["passgo"].value)
    path = f"/api/events/{(await made.json())['code'].lower()}"
    for name in ("Ada", "Bo", "Cy"):
        joined = await nobody.request("POST", f"{path}/join", json={"name": name})
    cy = site.browser(secret=joined.cookies["passgo"].value)
    assert (await cy.get(f"{path}/me"))["you"]["name"] == "Cy"
    await ask(nobody, "POST", f"{path}/round", 401)
    # A browser that blocks cookies would be a new player at each tap.
    blocking = site.browser(headers={"Cookie": "", "Origin": site.next_url()})
    assert key_of(await ask(blocking, "POST", f"{path}/join", 401, name="Di")) == "error.cookie"
    assert key_of(await ask(organiser, "POST", f"{path}/round", 409)) == "entry.too_few"
    await ask(site.browser(), "POST", f"{path}/join", name="ada")
    await ask(organiser, "POST", f"{path}/round")
    await ask(organiser, "POST", f"{path}/round", 409)
    view = await nobody.get(path)
    (played,) = view["rounds"]
    assert view["settings"]["final"] == 4
    assert sorted(played["tables"][0]["players"]) == ["Ada", "Bo", "Cy", "ada 2"]


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"rounds": 0}, "rounds"),
        ({"rounds": 7}, "rounds"),
        ({"minutes": 19}, "minutes"),
        ({"final": 3}, "final"),
        ({"name": " "}, "blank"),
        ({"name": "x" * 61}, "60"),
        ({"board": "moon"}, "oard"),
        ({"rules": {"starting_cash": 1}}, "cash"),
        ({"round": 2}, "round"),
    ],
)
async def test_bad_settings_are_refused_by_name(site, wrong, cause):
    hall = await Hall.open(site)
    made = await ask(hall.organiser, "POST", "/api/events", 400, **{"name": "Cup"} | wrong)
    for refusal in (made, await hall.ask("PATCH", "", 400, **wrong)):
        assert cause in refusal["error"]


async def test_the_tables_have_the_events_board_and_rules(site):
    town = {"name": "Town", "currency": "EUR", "spaces": {"1": "High Street"}}
    rules = {"preset": "quick", "inflation_from": 0, "dealt_deeds": 14}
    hall = await Hall.open(site, 5, board=town, rules=rules, final=True)
    settings = (await hall.ask("PATCH", minutes=30, name="Autumn Cup"))["settings"]
    assert settings["final"] == 4
    await hall.start()
    tab = hall.players[0].tab
    assert (tab.room.board.spaces, tab.room.rules.inflation_from) == ({1: "High Street"}, 0)
    assert (tab.room.placard.name, tab.game.bell_in_ms) == ("Autumn Cup", 1_800_000)


async def test_joining_twice_withdrawing_and_coming_back(site):
    hall = await Hall.open(site, 6, rounds=3)
    leaver, changed_mind = hall.players[:2]
    assert (await leaver.ask("POST", "/join", name="Other"))["you"]["name"] == leaver.name
    assert (await changed_mind.ask("POST", "/withdraw"))["you"] is None
    await hall.start(but=[changed_mind])
    you = (await leaver.ask("POST", "/withdraw"))["you"]
    assert (you["status"], you["room"]) == ("withdrawn", leaver.tab.code)
    assert leaver.name in names(await hall.ring())
    assert leaver.name not in (await hall.ask("POST", "/draw"))["draw"]["tables"][0]["players"]
    await hall.ask("PATCH", closed=True)
    assert key_of(await changed_mind.ask("POST", "/join", 409, name="Bo")) == "entry.closed"
    assert (await leaver.ask("POST", "/join", name="Other"))["you"]["table"] == 1


async def test_a_round_is_played_as_it_was_drawn_and_swapped(site):
    hall = await Hall.open(site, 8)
    one, other = (
        t["seats"][0]["player"] for t in (await hall.ask("POST", "/draw"))["draw"]["tables"]
    )
    await hall.ask("POST", "/swap", 409, player=one, table=3, seat=0)
    drawn = (await hall.ask("POST", "/swap", player=one, table=2, seat=0))["draw"]["tables"]
    assert [table["seats"][0]["player"] for table in drawn] == [other, one]
    await hall.start()
    for table in drawn:
        assert [seat.name for seat in hall.at(table)[0].tab.room.seats] == table["players"]


async def test_the_organiser_sees_and_runs_every_table_on_any_node(any_site):
    hall = await Hall.open(any_site, 8)
    (table, _), absent = (await hall.start(but=hall.players[:1]))["tables"], hall.players[0]
    await hall.wait(20)
    live = await hall.ask("GET", "/live")
    seats = {seat["player"]: seat for each in live["tables"] for seat in each["seats"]}
    assert (seats[absent.id]["came"], seats[absent.id]["away"]) == (False, True)
    assert sum(seat["waited_on"] for seat in seats.values()) == 2
    assert all(10_000 < each["waiting_ms"] <= 20_000 for each in live["tables"])
    assert sorted(row["points"] for row in live["standings"]) == [0] + [9.25] * 7

    renamed, removed = [player for player in hall.at(table) if player is not absent][:2]
    await hall.ask("POST", "/clock", paused=True)
    await hall.wait(3600)
    for _ in range(2):
        await hall.ask("POST", "/clock", round=1, added_minutes=5)
    await hall.ask("POST", "/clock", 409, round=2, ring=True)
    await hall.ask("PUT", f"/players/{renamed.id}", 409, name=removed.name.upper())
    await hall.ask("PUT", f"/players/{renamed.id}", name="Polite")
    await hall.ask("DELETE", f"/players/{removed.id}")
    await hall.wait()
    await removed.tab.closed()
    assert (removed.tab.turned_away, (await removed.you())["room"]) == ("removed", None)
    assert key_of(await removed.ask("POST", "/join", 409, name="Again")) == "entry.removed"
    assert (await removed.browser.get("/api/events"))["events"] == []
    tab = await renamed.tab.sync()
    assert (tab.room.paused, tab.room.seats[tab.you.seat].name) == (True, "Polite")

    await hall.ask("POST", "/clock", paused=False)
    await hall.wait()
    clock = (await renamed.ask("GET", "/me"))["clock"]
    assert clock == {"left_ms": 1_480_000, "paused": False, "added_minutes": 5}
    for player in hall.players[1:]:
        if player is not removed:
            assert (await player.tab.sync()).game.bell_in_ms == 1_480_000
    assert removed.name not in names(await hall.view())


async def test_a_gift_is_seen_and_its_result_corrected(site):
    hall = await Hall.open(site, 4, rules={"dealt_deeds": 1})
    (table,) = (await hall.start())["tables"]
    seated = hall.at(table)
    giver = seated[seated[0].tab.waiting[1]]
    friend = next(player for player in seated if player is not giver)
    deeds = giver.tab.game.view.deeds
    deed = next(at for at in deeds if deeds[at].owner == giver.tab.you.seat)
    await giver.tab.act(a.Offer, friend.tab.you.seat, a.Goods(900, (deed,)))
    await friend.tab.act(a.Accept)
    path = "/rounds/1/tables/1"
    assert (await hall.ask("GET", "/live"))["tables"][0]["deals"] == 1
    (deal,) = (await hall.ask("GET", f"{path}/deals"))["deals"]
    assert [deal[key] for key in ("maker", "taker", "give_value", "take_value")] == [
        giver.id, friend.id, 900 + SPACES[deed].price, 0
    ]  # fmt: skip

    fair = [{"assets": 1000, "out": player in (giver, friend)} for player in seated]
    assert key_of(await hall.ask("PUT", f"{path}/result", 409, seats=fair)) == "entry.no_result"
    played = await hall.ring()
    assert names(played)[0] == friend.name
    assert (await hall.ask("GET", f"{path}/deals"))["deals"] == [deal]
    await hall.ask("PUT", f"{path}/result", 409, seats=fair[1:])
    rows = (await hall.ask("PUT", f"{path}/result", seats=fair))["standings"]
    assert [(row["points"], row["corrected"]) for row in rows] == [(19.5, True)] * 2 + [
        (0, True)
    ] * 2
    assert (await hall.ask("DELETE", f"{path}/result"))["standings"] == played["standings"]


async def test_the_organisers_link(site):
    hall, phone = await Hall.open(site), site.browser()
    old, key = [(await hall.ask("POST", "/link"))["key"] for _ in range(2)]
    await ask(phone, "POST", f"{hall.path}/organiser", 404, key=old)
    assert (await ask(phone, "POST", f"{hall.path}/organiser", key=key))["organiser"]
    await ask(phone, "PATCH", hall.path, rounds=4)
    await hall.ask("DELETE", "/link", 204)
    await ask(phone, "PATCH", hall.path, 403, rounds=5)
    await ask(phone, "POST", f"{hall.path}/organiser", 404, key=key)


async def test_a_player_who_loses_their_cookie_gets_their_entry_and_seat_back(any_site):
    hall, phone = await Hall.open(any_site, 4, rounds=2), any_site.browser()
    await hall.start()
    ada, bo, *_ = hall.players
    old, key = [(await hall.ask("POST", f"/players/{ada.id}/link"))["key"] for _ in range(2)]
    path = f"{hall.path}/entry"
    await ask(phone, "POST", f"{hall.path}/join", name=ada.name)
    await ask(phone, "POST", path, 404, key=old)
    assert key_of(await bo.ask("POST", "/entry", 409, key=key)) == "entry.other_player"
    for _ in range(2):
        pulse = await ask(phone, "POST", path, key=key)
        assert (pulse["you"]["player"], pulse["players"]) == (ada.id, 4)
    assert (await phone.join(pulse["you"]["room"])).you.seat == ada.tab.you.seat
    await ada.tab.closed()
    assert (ada.tab.turned_away, await ada.you()) == ("moved", None)
    await ada.ask("POST", "/entry", 404, key=key)


async def test_the_organiser_withdraws_someone_and_undoes_a_removal(site):
    hall = await Hall.open(site, 5, final=4)
    ada, bo, *_ = hall.players
    await hall.ask("DELETE", f"/players/{bo.id}")
    await hall.ask("PUT", f"/players/{ada.id}", name=bo.name)
    view = await hall.ask("PUT", f"/players/{bo.id}", status="in")
    assert names(view)[:2] == [bo.name, f"{bo.name} 2"]
    await hall.ask("POST", "/round")
    await hall.ask("PUT", f"/players/{ada.id}", status="withdrawn")
    assert bo.name in names(await hall.ring())
    assert bo.name not in (await hall.ask("POST", "/draw"))["draw"]["tables"][0]["players"]


async def test_on_a_private_server_a_player_can_play_and_do_nothing_else(open_site):
    site = await open_site(password="secret")
    organiser = site.browser()
    await ask(organiser, "POST", "/api/events", 401, name="Cup")
    await ask(organiser, "POST", "/api/password", 204, password="secret")
    hall = await Hall.open(site, 4, organiser)
    await hall.start()
    player = hall.players[0]
    tab = player.tab
    await hall.ask("POST", "/clock", ring=True)
    await hall.play(100, pace=5)
    assert (await tab.sync()).room.phase == "over"
    assert "password" in await tab.refused(c.Rematch)
    rooms = await ask(player.browser, "GET", "/api/rooms")
    assert ([room["code"] for room in rooms["mine"]], rooms["public"]) == ([tab.code], [])
    await ask(site.browser(), "GET", "/api/rooms", 401)
    await ask(player.browser, "POST", "/api/rooms", 401, kind="bots")
    await ask(player.browser, "POST", "/api/events", 401, name="Mine")
    await ask(player.browser, "POST", f"/api/rooms/{tab.code}/play", 401, turn=1, seat=0)
    await player.ask("POST", "/organiser", key=(await hall.ask("POST", "/link"))["key"])
    await player.ask("POST", "/again", 401)


async def test_names_stay_text_in_the_standings_file(site):
    hall = await Hall.open(site)
    typed = ["=SUM(A1)", "+1", "-1", "@x", "007", "a;=1", 'Zo\xeb, "Z"', "\uff1dA1"]
    dates, words = ["April 2", "Mai-3", "FAUX"], ["April", "Max 2"]
    for name in typed + dates + words:
        await hall.join(name)
    answer = await site.browser().request("GET", f"{hall.path}/standings.csv")
    assert answer.content_type == "text/csv"
    cells = [line["name"] for line in csv.DictReader(io.StringIO(await answer.text("utf-8-sig")))]
    assert cells[:8] == [*(f"'{name}" for name in typed[:5]), "a;'=1", typed[6], f"'{typed[7]}"]
    assert cells[8:] == [*(f"'{name}" for name in dates), *words]


async def test_running_it_again_keeps_the_settings_and_a_seasons_table(any_site):
    hall = await Hall.open(any_site, 4, minutes=25)
    assert key_of(await hall.ask("POST", "/again", 409)) == "entry.not_over"
    await hall.start()
    first = await hall.ring()
    taps = [hall.organiser.request("POST", f"{hall.path}/again") for _ in range(2)]
    (code,) = {(await tap.json())["code"] for tap in await asyncio.gather(*taps)}
    assert (await hall.players[0].ask("GET", "/me"))["next"] == code
    again = Hall(any_site, hall.organiser, code)
    for player in hall.players:
        await again.join(player.name, player.browser)
    await again.start()
    second = await again.ring()
    assert (second["settings"], second["previous"]) == (first["settings"], hall.code)
    season = await hall.players[0].ask("GET", "/season")
    assert [run["code"] for run in season["runs"]] == [hall.code, code]
    points = [{row["name"]: row["points"] for row in v["standings"]} for v in (first, second)]
    for row in season["standings"]:
        assert row["by_run"] == [each[row["name"]] for each in points]
    assert [row["name"] for row in season["standings"] if row["is_you"]] == ["Player 1"]
    assert len((await hall.players[0].browser.get("/api/events"))["events"]) == 2

    phone, key = any_site.browser(), (await again.ask("POST", "/players/1/link"))["key"]
    await ask(phone, "POST", f"{again.path}/entry", key=key)
    assert (await phone.get(f"{hall.path}/season"))["standings"] == season["standings"]
    await again.ask("DELETE", "", 204)
    assert (await hall.view())["next"] is None


async def test_ending_early_and_deleting(site):
    hall = await Hall.open(site, 4, rounds=3)
    await hall.start()
    await hall.ask("POST", "/end", 409)
    await hall.ask("DELETE", "", 409)
    await hall.ring()
    assert (await hall.ask("POST", "/end"))["phase"] == "over"
    await hall.ask("POST", "/round", 409)
    await hall.ask("DELETE", "", 204)
    assert key_of(await hall.ask("GET", "", 404)) == "entry.gone"


async def test_a_full_hall_behind_one_address_meets_no_limit(open_site):
    site = await open_site(proxies=(ipaddress.ip_network("127.0.0.1"),))

    def phone():
        return site.browser(headers={"X-Forwarded-For": "192.0.2.7"})

    hall = await Hall.open(site, organiser=phone())
    await asyncio.gather(*(hall.join(f"Player {n}", phone()) for n in range(256)))
    assert key_of(await ask(phone(), "POST", f"{hall.path}/join", 409, name="X")) == "entry.full"
    # Someone who guesses at codes shuts out nobody who has joined.
    guesses = [await phone().request("GET", "/api/events/BBBBBBB") for _ in range(61)]
    assert [guess.status for guess in guesses] == [404] * 60 + [429]
    assert len((await hall.start())["tables"]) == 64
    assert all(player.tab.you.seat is not None for player in hall.players)
    await asyncio.gather(*(player.stand_up() for player in hall.players))


async def test_replays_are_kept_as_long_as_their_event_and_no_longer(open_site):
    site = await open_site(keep_days=1)
    hall = await Hall.open(site, 4)
    (table,) = (await hall.start())["tables"]
    await hall.ring()
    await site.wait(20 * 3600)
    await hall.ask("PATCH", name="Still of interest")
    await site.wait(20 * 3600)
    await ask(hall.organiser, "GET", f"/api/rooms/{table['room']}/replay")
    await site.wait(8 * 3600)
    await hall.ask("GET", "", 404)
    await ask(hall.organiser, "GET", f"/api/rooms/{table['room']}", 404)


async def test_a_damaged_event_says_so(site):
    hall = await Hall.open(site)
    await site.hub.store._write("UPDATE events SET version = version + 1")
    assert key_of(await hall.ask("GET", "", 410)) == "entry.damaged"
    assert (await hall.organiser.get("/api/events"))["events"] == []


async def test_those_who_do_not_come_get_one_notice(site, monkeypatch):
    hall, told = await Hall.open(site, 4), []

    async def round_began(*notice):
        told.append(notice)

    monkeypatch.setattr(site.hub.notices, "round_began", round_began)
    await hall.start(but=hall.players[:1])
    for _ in range(3):
        await hall.wait(8)
    assert told == [(hall.code, 1, [hall.players[0].browser.person])]
