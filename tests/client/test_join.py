"""`passgo join`: a user's own bot in a room, over real sockets."""

import asyncio
import json
import socket
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import passgo
from passgo.cli import app
from passgo.client.decoding import events_in
from passgo.client.join import CannotJoin, RemoteBot, sign_in
from passgo.lab.players import seat_player
from passgo.rooms.protocol import commands as c
from tests.engine.kit import player
from tests.lab.kit import LISTENER, VANDAL, Listener
from tests.server.kit import PATIENCE, eventually

ROOT = Path(__file__).parents[2]
EXAMPLE = "examples.collector:Collector"


class Raises:
    def decide(self, table, seat):
        raise RuntimeError("no idea")


class Cheats:
    def decide(self, table, seat):
        return passgo.Build(seat, 39)


class Pesters:
    """Offers a dollar for anything, for ever."""

    def decide(self, table, seat):
        for deed in table.deeds_of(other := table.seats_after(seat)[0]):
            offer = passgo.Offer(seat, other, passgo.Goods(1), passgo.Goods(deeds=(deed,)))
            if not passgo.check(table, offer):
                return offer
        can = {option.do: option for option in passgo.options(table, seat) if not option.refusal}
        return next(can[do] for do in ("roll", "end_turn", "decline", "pass") if do in can).action(
            seat
        )


@pytest.fixture
async def run_bot(site):
    """Start a bot. The site's clock stands still, so only the bots move the game."""
    tasks = []

    async def start(code, name):
        lines, origin = [], site.next_url()
        bot = RemoteBot(lambda seat: seat_player(name, seat), lines.append, patient=False, text="1")
        secret = await sign_in(origin, name.rpartition(":")[2].partition("(")[0])
        tasks.append(asyncio.create_task(bot.play(origin, code, secret)))
        await eventually(lambda: lines or tasks[-1].done())
        return asyncio.wait_for(tasks[-1], PATIENCE * 4), lines

    yield start
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def host_of(site, **rules):
    """A tab that hosts two empty seats."""
    browser = site.browser()
    host = await browser.join(await browser.create())
    await host.do(c.Sit, None)
    await host.do(c.Configure, rules=rules, room={"seats": 2})
    return host


async def start_game(site, host):
    members = site.hub.awake[host.code].room.context.state.members.values()
    await eventually(lambda: all(member.text for member in members if member.program))
    await host.do(c.Start)


@pytest.mark.parametrize("preset", ["standard", "rulebook"])
async def test_a_bot_that_raises_or_cheats_is_reported_and_times_out_to_the_end(
    site, run_bot, preset
):
    host = await host_of(site, preset=preset, starting_cash=300, go_salary=0)
    (first, raised), (second, cheated) = [
        await run_bot(host.code, f"{__name__}:{name}") for name in ("Raises", "Cheats")
    ]
    await start_game(site, host)
    assert [(seat.name, seat.program) for seat in host.room.seats] == [
        ("Raises", True),
        ("Cheats", True),
    ]
    *results, _ = await asyncio.gather(first, second, host.until(lambda t: t.room.phase == "over"))
    assert [result.split(" in turn")[0] for result in sorted(results)] == [
        "The bot went out",
        "The bot won.",
    ]
    assert 'it raised RuntimeError: no idea Position: {"turn"' in raised[1]
    assert "Build(seat=1, space=39) was refused" in cheated[1]
    record = await host.browser.get(f"/api/rooms/{host.code}/record")
    assert {action["do"] for action in record["actions"]} <= {
        "roll",
        "decline",
        "pass",
        "end_turn",
        "timeout",
    }
    assert all(record["fairness"]["texts"])


async def test_the_rooms_limit_on_offers_is_reported_and_play_goes_on(site, run_bot):
    host = await host_of(site)
    (first, lines), (second, _) = [
        await run_bot(host.code, n) for n in (f"{__name__}:Pesters", EXAMPLE)
    ]
    await start_game(site, host)
    await host.until(lambda tab: tab.game.view.turns > 10)
    await host.do(c.Abandon)
    assert await asyncio.gather(first, second) == ["The game was abandoned."] * 2
    assert "You have made all your offers for this round." in lines[1]


async def test_a_bot_comes_back_by_itself_after_a_restart(site, run_bot):
    host = await host_of(site, preset="rulebook")
    (first, lines), (second, _) = [await run_bot(host.code, name) for name in (EXAMPLE, "easy")]
    await start_game(site, host)
    await host.until(lambda tab: tab.game.view.turns > 5)
    await host.do(c.Pause, True)
    port, turns = int(site.next_url().rpartition(":")[2]), host.game.view.turns
    await site.stop(host)
    await site.start(port)
    host = await host.browser.join(host.code)
    await host.do(c.Pause, False)
    await host.until(lambda tab: tab.game.view.turns > turns + 5)
    await host.do(c.Abandon)
    assert await asyncio.gather(first, second) == ["The game was abandoned."] * 2
    entered = f"In room {host.code}."
    assert lines == [entered, "The connection was lost. Reconnecting...", entered]


async def test_a_bot_claims_its_rent_on_anothers_turn(site):
    ada, bo = await site.table(player(), player(owns="3"), rent="ask", dice=[(1, 2)])
    bot = RemoteBot(lambda seat: seat_player(EXAMPLE, seat), print, patient=False)
    playing = asyncio.create_task(bot.play(site.next_url(), ada.code, bo.browser.secret))
    await ada.act(passgo.Roll)
    await ada.until(lambda tab: tab.game.view.players[1].cash == 1504)
    await ada.do(c.Abandon)
    assert await asyncio.wait_for(playing, PATIENCE) == "The game was abandoned."


async def test_a_bot_that_cannot_get_in_is_told_why(site, run_bot):
    host = await host_of(site)
    await host.do(c.Start)
    for code, why in ((host.code, "already started"), ("BCDFGH", "no room with that code")):
        result, _ = await run_bot(code, "easy")
        with pytest.raises(CannotJoin, match=why):
            await result
    with pytest.raises(CannotJoin, match="at most 24 characters"):
        await sign_in(site.next_url(), "x" * 25)


async def test_the_command_takes_its_seat_again_when_it_is_run_again(site, tmp_path):
    host = await host_of(site)
    link = f"{site.next_url()}/room/{host.code.lower()}"

    async def command():
        flags = ["--bot", EXAMPLE, "--identity", tmp_path / "my bot"]
        return await asyncio.create_subprocess_exec(
            sys.executable, "-m", "passgo", "join", link, *flags, cwd=ROOT, stdout=-1
        )

    process = await command()
    try:
        await host.until(lambda tab: tab.room.seats[0].program)
        await host.do(c.Start)
        process.kill()
        await process.wait()
        await host.until(lambda tab: tab.room.seats[0].away)
        process = await command()
        await host.until(lambda tab: not tab.room.seats[0].away)
        await host.do(c.Abandon)
        said, _ = await asyncio.wait_for(process.communicate(), PATIENCE)
    finally:
        if process.returncode is None:
            process.kill()
    assert (process.returncode, said.strip()) == (0, b"The game was abandoned.")
    assert host.room.seats[0].name == "Collector"


def test_the_command_says_what_is_wrong_with_its_arguments(tmp_path):
    (tmp_path / "notes.txt").write_text("Keep me")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        origin = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        link = f"{origin}/room/BCDFGH"
        for arguments, status, why in [
            ([origin, "--bot", "easy"], 2, "no invite link"),
            ([link, "--bot", "no_such_module:Bot"], 2, "cannot load no_such_module:Bot"),
            ([link, "--bot", "easy", "--identity", f"{tmp_path}/notes.txt"], 2, "not an identity"),
            ([link, "--bot", "passgo:Bot(easy)"], 2, "cannot read the arguments"),
            ([link, "--bot", "easy"], 1, f"cannot reach {origin}"),
        ]:
            result = CliRunner().invoke(app, ["join", *arguments], catch_exceptions=False)
            assert (result.exit_code, why in result.stderr) == (status, True)
    assert (tmp_path / "notes.txt").read_text() == "Keep me"


async def test_a_bot_hears_the_game_to_its_end_and_one_that_raises_plays_on(site, run_bot):
    host = await host_of(site, starting_cash=300, go_salary=0, dealt_deeds=5)
    (first, quiet), (second, raised) = [
        await run_bot(host.code, name) for name in (f"{LISTENER}('room')", VANDAL)
    ]
    await start_game(site, host)
    await asyncio.gather(first, second, host.until(lambda tab: tab.room.phase == "over"))
    written = await host.browser.get(f"/api/rooms/{host.code}/record")
    record = passgo.read_record(json.dumps(written).encode())
    game = record.new_game()
    happened = [*game.opening, *(event for _, events in record.play(game) for event in events)]
    assert Listener.heard["room"] == happened
    assert not any("hear" in line for line in quiet)
    assert "It plays on, though its hear raised AttributeError" in raised[1]


def test_notices_and_unknown_events_are_not_heard():
    beats = [{"text": "Hi"}, {"event": {"event": "later"}}, {"event": {"event": "won", "seat": 1}}]
    assert list(events_in(beats)) == [passgo.events.Won(1)]
