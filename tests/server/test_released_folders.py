"""A data folder that a release left opens whole, and all that waits in it goes on."""

import json
import shutil

import msgspec
import pytest

from passgo import Game
from passgo.bots.bot import Bot
from passgo.bots.learned.model import Model
from passgo.engine import actions as a
from passgo.lab.puzzles.mine import Mine
from passgo.lab.puzzles.puzzle import KINDS, read_puzzles
from passgo.lab.train.checkpoint import Checkpoints
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.days import AnswerOffer
from passgo.server.backups.copies import copy_to_postgres
from passgo.server.store.sqlite_files import FILE_NAME
from passgo.service.setup import read_setup
from tests.server.backups.test_restore import restore
from tests.server.events.kit import Hall, Scripted, ask
from tests.server.hosting.kit import Operator
from tests.server.notices.kit import titles
from tests.server.released import data_folder, lab_files
from tests.server.released.data_folder import all_of, people_at, site_in
from tests.server.released.make import FOLDER, PASSWORD, TESTS
from tests.server.test_puzzles import posed, send
from tests.server.test_released import lost

HOUR = 3600


@pytest.fixture(params=sorted(FOLDER.glob("folders/*")), ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture
def kept(release):
    return json.loads((release / "kept.json").read_bytes())


@pytest.fixture
def data(release, tmp_path):
    return shutil.copytree(release / "data", tmp_path / "data")


async def test_everyone_has_what_they_had_and_gets_the_notices_that_waited(data, kept, either):
    if either:
        await copy_to_postgres(data, either["cluster"].database)
        either |= {"ntfy": data_folder.NTFY}
    async with site_in(data, kept["time"], **either) as (site, service):
        await site.start()
        people = people_at(site)
        for name, had in kept["people"].items():
            found = await all_of(people[name], kept["over_days"])
            assert lost(found, had) == []

        assert service.posts == []
        await site.wait(5 * HOUR)
        pushed = [post for post in service.posts if "fcm.googleapis.com" in post.path]
        shown = [data_folder.adas_subscription().shown(post)["title"] for post in pushed]
        assert any("Angebot" in title for title in shown), shown
        service.posts = [post for post in service.posts if post not in pushed]
        assert any("offer" in title for title in titles(service)), titles(service)


async def test_the_hosts_choices_hold_and_each_kind_of_game_goes_on(data, kept):
    async with site_in(data, kept["time"]) as (site, _):
        await site.start()
        people, host = people_at(site), Operator(site)
        state = await host.ask("GET")
        assert (host.key, state["ntfy"]) == (data_folder.HOST_KEY, data_folder.NTFY)
        assert [(await people[n].get("/api/me"))["locked"] for n in ("ada", "bo")] == [False, True]
        assert (await people["pest"].request("GET", "/api/rooms")).status == 403
        await _mend_the_mistake(site, kept["mistake"])
        await _take_the_bots_terms(site, kept["bot"])
        await _finish_the_tournament(site, people, kept["event"])
        await _agree_to_an_offer(site, people, kept["over_days"])


async def _mend_the_mistake(site, kept):
    maker = site.browser(secret=kept["secret"])
    await ask(maker, "POST", "/api/password", 204, password=PASSWORD)
    puzzle = await posed(maker, "mistakes")
    outcome = await (await send(maker, puzzle, [a.Reject(puzzle["seat"])])).json()
    assert (puzzle["id"], outcome["marked"]["grade"]["verdict"]) == (kept["id"], "right")


async def _take_the_bots_terms(site, kept):
    room, bot = await site.hub.peek(kept["code"]), Bot(1)
    bot.restore(saved := bytes(room.state.progress.bots[1]), room.game.table)
    had, has = json.loads(saved), json.loads(bot.save())
    assert had["promises"]
    assert lost(has, had | {"format": has["format"]}) == []

    tab = await site.browser(secret=kept["secret"]).join(kept["code"])
    await tab.do(c.Act, tab.game.step, msgspec.convert(kept["offer"], a.Action))
    await site.wait(10)
    assert (await tab.sync()).game.view.deeds[5].owner == 0
    await tab.socket.close()


async def _finish_the_tournament(site, people, kept):
    hall = Hall(site, site.browser(), kept["code"])
    await hall.ask("POST", "/organiser", key=kept["key"])
    hall.players = [Scripted(hall, name, people[name]) for name in ("ada", "bo", "cy", "di")]
    await hall.sit_down()
    await hall.ask("POST", "/clock", paused=False)
    view = await hall.ring()
    assert (view["phase"], len(view["rounds"]), len(view["standings"])) == ("over", 2, 4)


async def _agree_to_an_offer(site, people, code):
    tab = await people["bo"].join(code)
    offer = next(each for each in tab.you.days.offers if each.terms.action.seat == 2)
    await tab.do(AnswerOffer, offer.id, accept=True)
    await site.wait(1)
    tab = await tab.sync()
    played = tab.game.view.deeds[offer.terms.action.take.deeds[0]].owner == 2
    assert played or any(each.agreed for each in tab.you.days.offers)


async def test_its_backup_is_restored_and_the_later_ban_stays(data, kept):
    (data / FILE_NAME).unlink()
    async with site_in(data, kept["time"]) as (site, _):
        await restore(site)
        people = people_at(site)
        assert (await people["pest"].request("GET", "/api/rooms")).status == 403
        owner = await ask(people["bo"], "POST", "/api/me/link/owner", key=kept["link"])
        found, had = await all_of(people["ada"], kept["over_days"]), kept["people"]["ada"]
        assert owner["name"] == had["download"]["name"]
        # A restore shuts out spectators, and its calendar may be up to an hour behind.
        del had["settings"]["spectators"], had["table"]
        assert lost(found, had) == []


def test_a_saved_game_goes_on_with_its_own_dice_and_cards(release):
    game = Game.load((release / "saved-game.json").read_bytes())
    sequel = json.loads((release / "saved-game-sequel.json").read_bytes())
    for action in msgspec.convert(sequel["actions"], list[a.Action]):
        game.apply(action)
    assert lost(game.position(), sequel["position"]) == []


def test_a_training_run_is_resumed(release):
    checkpoints = Checkpoints(release / "training", lab_files.TRAINING)
    done, learner = checkpoints.resume()
    assert Model(learner.weights).to_bytes() == checkpoints.model(done).to_bytes()


def test_the_services_setup_is_read(release):
    setup = read_setup(release / "setup.json")
    assert (setup.program, setup.environment["PASSGO_LAN"]) == (data_folder.SERVICE.program, "1")


def test_its_puzzles_are_read_and_their_mining_goes_on_with_its_model(release):
    puzzles = read_puzzles(release / "mining" / "puzzles.json.gz").puzzles
    assert sorted(puzzle.kind for puzzle in puzzles) == sorted(KINDS)
    for puzzle in puzzles:
        list(puzzle.record.play(game := puzzle.record.new_game()))
        assert game.check(puzzle.answers[0].actions[0]) is None
    model = Model.load(TESTS / "bots/released" / f"{release.name.removesuffix('.0')}.safetensors")
    mine = Mine(release / "mining", "kept", model, None)
    assert (sorted(each.id for each in mine.candidates()), len(mine.untested())) == (
        [puzzle.id for puzzle in puzzles],
        len(puzzles) - 1,
    )
