"""Starting the game, with a seed that everyone has added to."""

from typing import cast

from msgspec.structs import replace

from passgo.engine.fairness import Fairness, seed_from
from passgo.engine.game import Game
from passgo.engine.settings import FEWEST_PLAYERS
from passgo.rooms import game_results
from passgo.rooms.lobby import seating
from passgo.rooms.people import host_succession
from passgo.rooms.play import animation_times
from passgo.rooms.protocol import commands as c
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import (
    MOST_SPECTATORS,
    BotSpec,
    CommandError,
)
from passgo.text.phrase import phrase


def contribute(context: RoomContext, member: int, command: c.Contribute) -> None:
    if not context.state.starting:
        context.require_lobby()
    for each in context.state.device_of(member):
        context.state.members[each].text = command.text
    if context.state.starting and context.state.hosts(member):
        begin(context, fill_with_bots=True)


def start(context: RoomContext, _host: int, command: c.Start) -> None:
    context.require_lobby()
    state = context.state
    if state.drafting is not None:
        raise CommandError(phrase("room.finish_draft"))
    standing = sum(m in context.presence for m in state.watchers())
    if standing and not state.settings.spectators:
        raise CommandError(phrase("room.all_need_seats"))
    if standing > MOST_SPECTATORS:
        raise CommandError(phrase("room.too_many_standing", count=MOST_SPECTATORS))
    if not command.fill_with_bots and sum(not s.empty for s in state.seats) < FEWEST_PLAYERS:
        raise CommandError(phrase("room.two_players"))
    begin(context, fill_with_bots=command.fill_with_bots)


def begin(context: RoomContext, *, fill_with_bots: bool) -> None:
    state = context.state
    if not fill_with_bots:
        state.seats = [seat for seat in state.seats if not seat.empty]
    for seat in state.seats:
        if seat.empty:
            seating.put_bot(state, seat, BotSpec())
    state.settings = replace(state.settings, seats=len(state.seats))
    texts = tuple("" if s.member is None else state.members[s.member].text for s in state.seats)
    state.fairness = replace(cast("Fairness", state.fairness), texts=texts)
    seed = seed_from(state.fairness.secret, texts)
    game = Game(len(state.seats), state.rules, seed=seed, position=state.position)
    state.phase, state.drafting, state.starting, state.position = "live", None, False, None
    state.starter, state.before_draft = state.host, []
    for member in state.members.values():
        member.text, member.lost_seat = "", False
    game_results.enter(state)
    host_succession.ensure_host(context)
    match = context.take_game(game)
    match.show(animation_times.beats(game.opening, 0, context.state.settings.speed), context.now)
    match.clocks.restart(match.time(context.now))
