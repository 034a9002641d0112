"""What a teacher needs: to see who is ready, and to read or stop the tables' chat."""

from passgo.rooms.protocol import commands as c
from tests.server.events.kit import Hall
from tests.server.kit import eventually

CLOSED = "This table’s chat is closed."


async def test_the_organiser_alone_sees_whose_page_is_closed(any_site):
    hall = await Hall.open(any_site, 4)
    nodes, (ada, bo, cy, di) = any_site.nodes, hall.players
    await hall.ask("PUT", f"/players/{di.id}", status="withdrawn")
    event = (await any_site.hub.events.find(hall.code)).event

    async def all_nodes_miss(*players):
        away = [player.id for player in players]
        await eventually(lambda: all(n.hub.event_presence.away(event) == away for n in nodes))
        assert [(await hall.ask("GET", "/me"))["away"] for _ in nodes] == [away] * len(nodes)

    await all_nodes_miss()
    await any_site.wait(11)
    await ada.you()
    await bo.you()
    await all_nodes_miss(cy)
    assert (await ada.ask("GET", "/me"))["away"] == []
    await any_site.wait(11)
    await cy.you()
    await all_nodes_miss(ada, bo)


async def test_the_organiser_reads_each_table_s_chat_and_stops_it_at_once(any_site):
    hall = await Hall.open(any_site, 8, rounds=2)
    (ada, *_), (bo, *_) = map(hall.at, (await hall.start())["tables"])

    async def said_at(table):
        lines = (await hall.ask("GET", f"/rounds/1/tables/{table}/chat"))["lines"]
        return [(line["name"], line["text"]) for line in lines]

    async def allow(*, chat):
        await hall.ask("PATCH", chat=chat)
        await hall.wait()

    await ada.tab.do(c.Say, "<b>one</b>")
    await allow(chat=False)
    for player in (ada, bo):
        assert await player.tab.refused(c.Say, "two") == CLOSED
        assert not player.tab.room.placard.chat
    await allow(chat=True)
    await ada.tab.do(c.Say, "three")
    assert await said_at(1) == [(ada.name, "<b>one</b>"), (ada.name, "three")]
    assert await said_at(2) == []

    # A table that has finished would not hear of a later change.
    await hall.ask("POST", "/clock", ring=True)
    await hall.wait(301)
    assert await ada.tab.refused(c.Say, "four") == CLOSED
    await allow(chat=False)
    await hall.start()
    assert await bo.tab.refused(c.Say, "five") == CLOSED
    assert len(await said_at(1)) == 2
