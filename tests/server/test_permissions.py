"""Who may do what: every command and route, for every kind of person, in every phase."""

import contextlib
import ipaddress
import types
from typing import get_args

import pytest
from msgspec.structs import replace

from passgo.analysis.puzzles import collection
from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.days import DayOrders
from passgo.rooms.protocol.messages import CommandRefused, Done, Pong, Recalled
from passgo.rooms.state import BotSpec
from passgo.server import cloudflared
from passgo.server.app import make_app
from passgo.server.http.connections import Connections
from passgo.server.http.pages import STATIC
from passgo.server.sockets.endpoint import Sockets
from tests.server.cast import AWAY, GUEST, HOST, ME, PLAYER, PRIVATE_WORD, gather
from tests.server.events.test_event_permissions import EVENT_ROWS
from tests.server.hosting.kit import Operator
from tests.server.tunnel_kit import edge
from tools import programs, proxies

#: `knocker` knocked during the game, and `link` has only the code, as from a shared replay.
#: The host has let `tv` in as a big screen.
KINDS = {
    "H": "host", "P": "player", "B": "bankrupt", "S": "spectator",
    "D": "knocker", "L": "link", "R": "removed", "T": "tv", "W": "waiting tv",
}  # fmt: skip
PHASES = ("lobby", "live", "paused", "over")

#: Each cell lists who may. Everyone else is refused, and nothing changes.
RIGHTS = """
                                    lobby    live     paused   over
Hello                               -        -        -        -
Ping                                HPSTW    HPBSDTW  HPBSDTW  HPBSDLTW
Recall                              HPST     HPBST    HPBST    HPBSDLT
Recall: the chat                    HPS      HPBS     HPBS     HPBS
Say                                 HPS      HPBS     HPBS     HPBS
React                               -        HPB      HPB      HPB
Rename                              HPS      HPBS     HPBS     HPBS
Leave                               HPS      HPBS     HPBS     HPBS
AskMoveKey                          HPS      HPBS     HPBS     HPBS
AskSeatKey                          H        H        H        -
AddPlayer                           HPS      -        -        -
MoveBack: someone else              -        -        -        -
SetScreen                           H        H        H        H
Say: as someone else                -        -        -        -
Sit                                 HPS      -        -        -
Sit: someone else                   H        -        -        -
Contribute                          HPS      -        -        -
ChooseToken                         HP       -        -        -
Configure: a rule                   H        -        -        -
Configure: a timer                  H        H        H        -
AllowHints                          H        H        H        -
SetBot                              H        -        -        -
Balance                             H        -        -        -
Shuffle                             H        -        -        -
Draft                               H        -        -        -
Pick                                H        -        -        -
Start                               H        -        -        -
Remove: a guest                     H        H        H        H
Remove: a player                    H        -        -        -
HandOver: to a guest                H        -        -        -
HandOver: to a player               H        H        H        H
Act                                 -        HP       -        -
Act: for another seat               -        -        -        -
Act: a timeout                      -        -        -        -
Settle                              -        H        -        -
AskQuote                            -        HP       HP       -
AskQuote: for another seat          -        -        -        -
AskTerms                            -        HP       HP       -
AskTerms: for another seat          -        -        -        -
AskTerms: of a person               -        -        -        -
AskPlan                             -        HP       HP       -
PlayPlan                            -        HP       -        -
PlayPlan: for another seat          -        -        -        -
PlayLine                            -        HP       -        -
PlayLine: for another seat          -        -        -        -
QueueOffer                          -        HP       HP       -
QueueOffer: for another seat        -        -        -        -
Skip                                -        -        -        -
AskHint                             -        -        -        -
SetOrders                           -        HP       HP       -
Hold                                -        P        P        -
GiveUp                              -        HP       HP       -
StandIn                             -        HP       HP       -
StandIn: for someone just gone      -        -        -        -
StandIn: for an idler               -        H        H        -
GiveSeat                            -        H        H        -
GiveSeat: to oneself                -        -        -        -
AskSeat                             -        S        S        -
DeclineSeat                         -        H        H        -
Pause                               -        H        H        -
Pause: off                          -        H        H        -
AskPause                            -        HP       -        -
GiveTime                            -        P        P        -
FinishSoon                          -        HP       HP       -
Act: inflate                        -        -        -        -
Hurry                               -        -        -        -
CallTime                            -        H        H        -
VotePace                            -        HP       HP       -
SetDayOrders                        -        HP       HP       -
Look                                -        HP       HP       -
TakeHoliday                         -        HP       HP       -
AnswerOffer                         -        P        P        -
Look: in a live game                -        -        -        -
Abandon                             -        H        H        -
Rematch                             -        -        -        HPB
GET /                               all      all      all      all
GET /me                             all      all      all      all
GET /host                           all      all      all      all
GET /rules                          all      all      all      all
GET /room/{code}                    all      all      all      all
GET /room/{code}/                   all      all      all      all
GET /replay/{code}                  all      all      all      all
GET /learn                          all      all      all      all
GET /puzzles                        all      all      all      all
GET /puzzles/{part}                 all      all      all      all
GET /analysis                       all      all      all      all
GET /events                         all      all      all      all
GET /event/{code}                   all      all      all      all
GET /event/{code}/{part}            all      all      all      all
GET /notice/{id}                    all      all      all      all
GET /tv                             all      all      all      all
GET /tv/{code}                      all      all      all      all
GET /assets/{name}                  all      all      all      all
GET /icons/{icon}                   all      all      all      all
GET /manifest.webmanifest           all      all      all      all
GET /notifications.js               all      all      all      all
POST /api/password                  all      all      all      all
GET /healthz                        all      all      all      all
GET /api/me                         all      all      all      all
PUT /api/me                         all      all      all      all
GET /api/me/page                    all      all      all      all
GET /api/me/rated-game              all      all      all      all
PUT /api/me/kept                    all      all      all      all
GET /api/me/data                    all      all      all      all
POST /api/me/link                   all      all      all      all
DELETE /api/me/link                 all      all      all      all
POST /api/me/link/owner             -        -        -        -
PUT /api/me/identity                -        -        -        -
DELETE /api/me/identity             all      all      all      all
GET /api/notices                    all      all      all      all
PUT /api/notices                    -        -        -        -
DELETE /api/notices                 all      all      all      all
POST /api/notices/test              -        -        -        -
GET /api/puzzles                    all      all      all      all
GET /api/puzzles/next/{run}         all      all      all      all
POST /api/puzzles/{puzzle}/answer   all      all      all      all
GET /api/rooms                      all      all      all      all
POST /api/rooms                     all      all      all      all
POST /api/records                   all      all      all      all
POST /api/replays                   all      all      all      all
POST /api/analysis                  all      all      all      all
GET /api/rooms/{code}               all      all      all      all
GET /api/rooms/{code}/seat          all      all      all      all
GET /api/rooms/{code}/qr.svg        all      all      all      all
GET /api/rooms/{code}/socket        HPSTW    HPBS     HPBS     HPBSDLTW
GET /api/rooms/{code}/record        -        HPBS     HPBS     all
GET /api/rooms/{code}/replay        -        -        -        all
GET /api/rooms/{code}/review        -        -        -        all
POST /api/rooms/{code}/play         -        -        -        all
POST /api/rooms/{code}/retry        -        -        -        all
DELETE /api/me                      all      all      all      all
"""
ROWS = {
    line[:36].strip(): dict(zip(PHASES, line[36:].split(), strict=True))
    for line in RIGHTS.splitlines()[2:]
}


def mortgage(seat):
    return a.Mortgage(seat, 3 if seat == PLAYER else 1)


def offer(seat):
    return a.Offer(seat, AWAY, a.Goods(cash=1))


def sale(seat):
    return a.Offer(seat, AWAY, a.Goods(deeds=(mortgage(seat).space,)))


def other(cast):
    return PLAYER if cast.seat == HOST else HOST


#: The fields of a command that would succeed, but for its sender or the phase.
FIELDS = {
    "Say": lambda _: ["Hello"],
    "React": lambda _: ["wow"],
    "Rename": lambda _: ["Zed"],
    "AskSeatKey": lambda _: [AWAY],
    "AddPlayer": lambda _: ["Kid"],
    "MoveBack: someone else": lambda _: [GUEST],
    "SetScreen": lambda cast: [cast.host.you.screens[0].number, False],
    "Say: as someone else": lambda _: ["Hello"],
    "AskPlan": lambda _: [{}],
    "PlayPlan": lambda cast: [step(cast), {mortgage(cast.seat).space: -1}, 30],
    "PlayPlan: for another seat": lambda cast: [step(cast), {mortgage(other(cast)).space: -1}, 30],
    "PlayLine": lambda cast: [step(cast), [mortgage(cast.seat)]],
    "PlayLine: for another seat": lambda cast: [step(cast), [mortgage(other(cast))]],
    "QueueOffer": lambda cast: [sale(cast.seat)],
    "QueueOffer: for another seat": lambda cast: [sale(other(cast))],
    "GiveTime": lambda cast: [step(cast)],
    "FinishSoon": lambda _: ["propose"],
    "Act: inflate": lambda cast: [step(cast), a.Inflate(cast.seat)],
    "Sit": lambda _: [4],
    "Sit: someone else": lambda _: [4, GUEST],
    "Contribute": lambda _: ["text"],
    "ChooseToken": lambda _: ["ghost"],
    "Configure: a rule": lambda _: [{"go_salary": 0}],
    "Configure: a timer": lambda _: [{}, {"turn_timer": 0}],
    "SetBot": lambda _: [4, BotSpec()],
    "Draft": lambda _: [True],
    "Pick": lambda _: [None],
    "Remove: a guest": lambda _: [GUEST],
    "Remove: a player": lambda cast: [cast.host.room.seats[AWAY].member],
    "HandOver: to a guest": lambda _: [GUEST],
    "HandOver: to a player": lambda cast: [cast.player.you.member],
    "Act": lambda cast: [step(cast), mortgage(cast.seat)],
    "Act: for another seat": lambda cast: [step(cast), mortgage(other(cast))],
    "Act: a timeout": lambda cast: [step(cast), a.Timeout(cast.seat)],
    "Settle": lambda cast: [step(cast)],
    "AskQuote": lambda cast: [offer(cast.seat)],
    "AskQuote: for another seat": lambda cast: [offer(other(cast))],
    "AskTerms": lambda cast: [sale(cast.seat)],
    "AskTerms: for another seat": lambda cast: [sale(other(cast))],
    "AskTerms: of a person": lambda cast: [sale(cast.seat)],
    "SetOrders": lambda cast: [step(cast)],
    "Hold": lambda _: [True],
    "StandIn": lambda cast: [cast.seat, True],
    "StandIn: for someone just gone": lambda _: [AWAY, True],
    "StandIn: for an idler": lambda _: [AWAY, True],
    "GiveSeat": lambda _: [AWAY, GUEST],
    "GiveSeat: to oneself": lambda cast: [AWAY, cast.me.you.member if cast.me.you else ME],
    "AskSeat": lambda _: [True],
    "DeclineSeat": lambda _: [GUEST],
    "AllowHints": lambda cast: [cast.player.you.member, True],
    "VotePace": lambda _: ["days"],
    "SetDayOrders": lambda _: [DayOrders()],
    "Look": lambda _: [True],
    "Look: in a live game": lambda _: [True],
    "TakeHoliday": lambda _: [1],
    "AnswerOffer": lambda _: [1, True],
    "Pause": lambda _: [True],
    "Pause: off": lambda _: [False],
}


OVER_DAYS = ("SetDayOrders", "Look", "TakeHoliday", "AnswerOffer")


def step(cast):
    return cast.host.game.step if cast.host.game else 0


async def prepare(site, cast, row, phase):
    """Bring about the moment that a row is for. Gives whether the room was changed."""
    context = site.hub.awake[cast.host.code].room.context
    if (row, phase) == ("Pick", "lobby"):
        await cast.host.do(c.Draft, True)
    elif row == "StandIn: for an idler" and phase != "lobby":
        context.state.seats[AWAY].overdue = 1
    elif row in ("AskTerms", "AskTerms: for another seat") and phase != "lobby":
        context.state.seats[AWAY].bot = BotSpec()
    elif row in ("AskSeat", "DeclineSeat") and phase in ("live", "paused"):
        context.state.seats[AWAY].bot = BotSpec()
        context.state.members[GUEST].asks_for_seat = True
    elif row in OVER_DAYS and phase in ("live", "paused"):
        context.state.settings = replace(context.state.settings, pace="days")
        await cast.host.do(c.QueueOffer, a.Offer(HOST, PLAYER, sale(HOST).give))
    elif row == "Settle" and phase in ("live", "paused"):
        context.match.table.players[HOST].cash = 180
        context.match.game.luck.given, context.match.game.luck.thrown = ((1, 3),), 0
        await cast.host.do(c.Pause, False)
        await cast.host.act(a.Roll)
        await cast.host.do(c.Pause, phase == "paused")
    else:
        return False
    return True


async def answer_to(tab, message):
    """None if the socket has been closed."""
    with contextlib.suppress(ConnectionError):
        await tab.send(message)
    while (answer := await tab.next()) and not isinstance(
        answer, (Done, CommandRefused, Recalled, Pong)
    ):
        pass
    return answer


async def may_send(cast, row):
    name = row.partition(":")[0]
    if name == "Recall":
        answer = await answer_to(cast.me, c.Recall(10_000))
        return isinstance(answer, Recalled) and (row == name or bool(answer.chat))
    if name in ("Hello", "Ping"):
        message = c.Hello(c.PROTOCOL) if name == "Hello" else c.Ping()
    else:
        message = getattr(c, name)(row[:36], *FIELDS.get(row, lambda _: [])(cast))
    if row == "Say: as someone else":
        message.by = GUEST
    return isinstance(await answer_to(cast.me, message), (Done, Pong))


RECORD = {"format": 1, "players": [{"name": "Ada"}, {"name": "Bo"}], "seed": "seed"}
BODIES = {
    "PUT /api/me": {"json": {"name": "Zed"}},
    "PUT /api/me/kept": {"json": {"board": "uk"}},
    "PUT /api/notices": {"json": {"way": "ntfy", "zone": "UTC"}},
    "POST /api/puzzles/{puzzle}/answer": {"json": {"actions": [], "tries": 0}},
    "POST /api/rooms": {"json": {"kind": "private"}},
    "POST /api/password": {"json": {"password": "any"}},
    "POST /api/records": {"json": RECORD},
    "POST /api/replays": {"json": RECORD},
    "POST /api/analysis": {"json": RECORD},
    "POST /api/rooms/{code}/play": {"json": {"turn": 1, "seat": 0}},
    "POST /api/rooms/{code}/retry": {"json": {"step": 0, "seat": 0}},
    "POST /api/me/link/owner": {"json": {"key": "a guess"}},
    "PUT /api/me/identity": {"json": {"key": "a guess"}},
}


async def may_request(cast, row):
    browser, code = cast.me.browser, cast.host.code
    if row.endswith("/socket"):
        cast.me.texts += (tab := await browser.join(code, watch=True)).texts
        return tab.room is not None
    method, path = row.format(
        code=code,
        part="screen",
        id="0" * 32,
        run="daily",
        puzzle=min(collection.shipped()),
        icon="192.png",
        name=next(STATIC.glob("assets/*.css")).name,
    ).split()
    response = await browser.request(method, path, **BODIES.get(row, {}))
    text = await response.text(errors="replace")
    assert response.ok or response.status in (403, 409) or "revoked" in text, text
    cast.me.texts.append(text)
    return response.ok


async def departures_from_the_table(site, phase, letter):
    cast, wrong = None, []
    for row, cells in ROWS.items():
        cast = cast or await gather(site, phase, KINDS[letter])
        prepared = await prepare(site, cast, row, phase)
        before = (await site.hub.peek(cast.host.code)).version
        may = await (may_request if " /" in row else may_send)(cast, row)
        if may != (cells[phase] == "all" or letter in cells[phase]):
            wrong.append(f"{KINDS[letter]}, {row}: {'allowed' if may else 'refused'}")
        changed = (await site.hub.peek(cast.host.code)).version != before
        assert may or not changed, f"{row} was refused, yet changed the room"
        if letter in "DLRW" or (letter == "T" and " /" not in row):
            seen = " ".join(cast.me.texts)
            assert letter == "T" or (cast.host.room.rematch or PRIVATE_WORD) not in seen, row
            assert PRIVATE_WORD not in seen, row
        if changed or prepared or row.endswith("/socket"):
            cast = None
    return wrong


@pytest.mark.parametrize("phase", PHASES)
async def test_each_person_may_do_just_what_the_table_says(site, phase):
    # A lobby has no bankrupts and no knockers, and its link is an invitation.
    letters = "HPSRTW" if phase == "lobby" else KINDS
    found = [await departures_from_the_table(site, phase, letter) for letter in letters]
    assert not any(found), "\n".join(line for lines in found for line in lines)


#: How a request to the host's page may come. All but the last three have the key.
CALLERS = {
    "K": "the page itself", "O": "another site's page", "F": "another site's picture or form",
    "R": "a stranger's name for this machine", "H": "a room's host", "N": "no cookie",
    "W": "a wrong key",
}  # fmt: skip
HOST_RIGHTS = """
                                                    direct   proxy    tunnel
GET /api/host/proof                                 KHNW     KHNW     -
GET /api/host                                       K        K        -
PUT /api/host/network                               K        K        -
PUT /api/host/tunnel                                K        K        -
PUT /api/host/password                              K        K        -
PUT /api/host/ntfy                                  K        K        -
POST /api/host/backup                               K        K        -
GET /api/host/backup                                K        K        -
GET /api/host/rooms                                 K        K        -
GET /api/host/rooms/{code}/people                   K        K        -
POST /api/host/rooms/{code}/links                   K        K        -
POST /api/host/rooms/{code}/people/{number}/ban     K        K        -
GET /api/host/bans                                  K        K        -
DELETE /api/host/bans/{id}                          K        K        -
POST /api/host/rooms/{code}/end                     K        K        -
DELETE /api/host/rooms/{code}                       K        K        -
POST /api/host/stop                                 K        K        -
POST /api/host/key                                  K        K        -
"""
WAYS = ("direct", "proxy", "tunnel")
HOST_ROWS = {
    line[:52].strip(): dict(zip(WAYS, line[52:].split(), strict=True))
    for line in HOST_RIGHTS.splitlines()[2:]
}
HOST_BODIES = {
    "network": {"on": False},
    "tunnel": {"on": False},
    "password": {"password": "new"},
    "ntfy": {"server": None},
}


def headers_of(letter, key, cast):
    keyed, foreign = {"Authorization": f"Bearer {key}"}, "elsewhere.example"
    return {
        "K": keyed,
        "O": keyed | {"Origin": f"https://{foreign}"},
        "F": keyed | {"Sec-Fetch-Site": "cross-site"},
        "R": keyed | {"Host": foreign, "Origin": f"http://{foreign}"},
        "H": cast.host.browser.headers,
        "N": {},
        "W": {"Authorization": f"Bearer {key[::-1]}", "Cookie": f"passgo={key}"},
    }[letter]


@pytest.fixture(params=WAYS)
async def way_in(request, open_site, tmp_path, monkeypatch):
    """A way's name, a site, and where that way begins. Each reaches the site from loopback."""
    trusted = (ipaddress.ip_network("127.0.0.1"),)
    site = await open_site(backups=tmp_path / "backups", proxies=trusted)
    with contextlib.ExitStack() as stack:
        entrance = node = site.nodes[0]
        if request.param == "proxy":
            if not (programs.nginx() and programs.openssl()):
                pytest.skip("nginx or OpenSSL is not installed")
            nginx = proxies.Nginx(proxies.documented("nginx"), node.hosting.listeners.port)
            entrance = types.SimpleNamespace(
                url=f"https://127.0.0.1:{stack.enter_context(nginx).port}"
            )
        elif request.param == "tunnel":
            stand_in, operator = request.getfixturevalue("stand_in"), Operator(site)
            monkeypatch.setattr(cloudflared, "DNS_SECONDS", 0)
            await operator.ask("PUT", "/tunnel", on=True)
            await operator.sees_tunnel("up")
            entrance = edge(stand_in)
        yield request.param, site, entrance.url


async def test_only_the_key_on_its_own_page_opens_the_hosts_routes(way_in):
    (way, site, url), wrong = way_in, []
    cast, hosting = await gather(site, "live", "host"), site.nodes[0].hosting
    code = cast.host.code

    async def all_that_it_can_change():
        room, saved = await site.hub.peek(code), sorted(site.hub.backups.files())
        switches = hosting.key.current(), hosting.tunnel.state, site.hub.password.digest
        return room and room.version, saved, switches, await site.hub.store.access.banned()

    for row, cells in HOST_ROWS.items():
        method, path = row.format(code=code, number=GUEST, id="0").split()
        body = HOST_BODIES.get(path.rpartition("/")[2])
        # The page itself comes last, since it changes things.
        for letter in reversed(CALLERS):
            await site.hub.idle()
            before, headers = (
                await all_that_it_can_change(),
                headers_of(letter, hosting.key.current(), cast),
            )
            async with site.http.request(
                method, url + path, headers=headers, json=body, ssl=False
            ) as response:
                await response.read()
            if response.status not in ((200, 204) if letter in cells[way] else (403,)):
                wrong.append(f"{CALLERS[letter]}, {row}: {response.status}")
            assert response.ok or await all_that_it_can_change() == before, row
    assert wrong == []


async def test_every_command_and_route_has_a_row(site):
    routes = make_app(site.hub, Sockets(site.hub, None), Connections()).router.routes()
    known = {f"{r.method} {r.resource.canonical}" for r in routes if r.method != "HEAD"}
    known |= {message.__name__ for message in get_args(c.ClientMessage)}
    assert {row.partition(":")[0] for row in (*ROWS, *HOST_ROWS, *EVENT_ROWS)} == known
