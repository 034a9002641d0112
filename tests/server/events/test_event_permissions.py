"""Who may do what in an event: every route, for every kind of person, in every phase."""

from tests.server.events.kit import Hall, ask

#: `link` has only the code. `helper` has used the organiser's link.
KINDS = {
    "O": "organiser",
    "H": "helper",
    "P": "player",
    "R": "removed",
    "L": "link",
    "N": "no cookie",
}
PHASES = ("open", "playing", "between", "over")

#: Each cell lists who may. Everyone else is refused, and nothing changes.
RIGHTS = """
                                                                open   playing between over
GET /api/events                                                 all    all     all     all
POST /api/events                                                all    all     all     all
GET /api/events/{code}                                          all    all     all     all
GET /api/events/{code}/me                                       all    all     all     all
GET /api/events/{code}/live                                     all    all     all     all
GET /api/events/{code}/standings.csv                            all    all     all     all
GET /api/events/{code}/qr.svg                                   all    all     all     all
GET /api/events/{code}/season                                   all    all     all     all
POST /api/events/{code}/join                                    OHPLN  OHPLN   OHPLN   P
POST /api/events/{code}/withdraw                                OHPRL  OHPRL   OHPRL   OHRL
POST /api/events/{code}/organiser                               -      -       -       -
POST /api/events/{code}/entry                                   -      -       -       -
PATCH /api/events/{code}                                        OH     OH      OH      -
POST /api/events/{code}/draw                                    OH     -       OH      -
POST /api/events/{code}/swap                                    OH     -       OH      -
POST /api/events/{code}/round                                   OH     -       OH      -
POST /api/events/{code}/clock                                   -      OH      -       -
PUT /api/events/{code}/players/{player}                         OH     OH      OH      OH
POST /api/events/{code}/players/{player}/link                   OH     OH      OH      OH
DELETE /api/events/{code}/players/{player}                      OH     OH      OH      OH
PUT /api/events/{code}/rounds/{round}/tables/{table}/result     -      -       OH      OH
DELETE /api/events/{code}/rounds/{round}/tables/{table}/result  -      -       OH      OH
GET /api/events/{code}/rounds/{round}/tables/{table}/deals      -      OH      OH      OH
GET /api/events/{code}/rounds/{round}/tables/{table}/chat       -      OH      OH      OH
POST /api/events/{code}/link                                    OH     OH      OH      OH
DELETE /api/events/{code}/link                                  OH     OH      OH      OH
POST /api/events/{code}/end                                     OH     -       OH      OH
POST /api/events/{code}/again                                   -      -       -       OH
DELETE /api/events/{code}                                       OH     -       OH      OH
"""
EVENT_ROWS = {
    line[:64].strip(): dict(zip(PHASES, line[64:].split(), strict=True))
    for line in RIGHTS.splitlines()[2:]
}
#: By the last word of its path, a body that would succeed but for its sender or the phase.
BODIES = {
    "events": {"name": "Mine"},
    "join": {"name": "Zed"},
    "organiser": {"key": "a guess"},
    "entry": {"key": "a guess"},
    "{code}": {"minutes": 30},
    "swap": {"player": 1, "table": 1, "seat": 1},
    "clock": {"paused": True},
    "{player}": {"name": "Zed"},
    "result": {"seats": [{"assets": 5}] * 4},
}


async def gather(site, phase):
    """An event in that phase, and a browser of each kind."""
    hall, helper = await Hall.open(site, 5, rounds=2), site.browser()
    key = (await hall.ask("POST", "/link"))["key"]
    await ask(helper, "POST", f"{hall.path}/organiser", key=key)
    player, *_, removed = hall.players
    await hall.ask("DELETE", f"/players/{removed.id}")
    if phase != "open":
        (table,) = (await hall.ask("POST", "/round"))["rounds"][0]["tables"]
    if phase in ("between", "over"):
        await site.hub.awake[table["room"]].delete()
        await hall.wait()
    if phase == "over":
        await hall.ask("POST", "/end")
    cookieless = site.browser(headers={"Cookie": ""})
    people = hall.organiser, helper, player.browser, removed.browser, site.browser(), cookieless
    return hall, dict(zip(KINDS, people, strict=True))


async def test_each_person_may_do_just_what_the_table_says(site):
    wrong, events = [], site.hub.store.events
    for phase in PHASES:
        hall, people = await gather(site, phase)
        kept = await events.load(hall.code)
        secrets = [kept.event.key, kept.event.seed, *kept.event.persons()]
        for (row, cells), letter in ((row, kind) for row in EVENT_ROWS.items() for kind in KINDS):
            method, path = row.format(code=hall.code, player=2, round=1, table=1).split()
            body = (
                BODIES.get(row.rpartition("/")[2]) if method in ("POST", "PUT", "PATCH") else None
            )
            before = await events.version(hall.code)
            response = await people[letter].request(method, path, json=body)
            text = await response.text(errors="replace")
            assert response.ok or response.status in (401, 403, 404, 409), text
            assert not any(secret in text for secret in secrets), row
            if response.ok != (cells[phase] == "all" or letter in cells[phase]):
                wrong.append(f"{phase}, {KINDS[letter]}, {row}: {response.status}")
            if (now := await events.load(hall.code)) is None:
                hall, people = await gather(site, phase)
            elif now.version != before:
                assert response.ok, f"{row} was refused, yet changed the event"
                await events.replace(now, kept.event)
    assert wrong == []
