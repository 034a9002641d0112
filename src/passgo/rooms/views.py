"""A room as each person may see it. Each field is copied by name, so no secret leaks by default."""

import math

from msgspec.structs import replace

from passgo.bots.profiles import RATINGS
from passgo.engine.decisions import waited_on
from passgo.engine.rules import trade
from passgo.rooms import game_results, hostless
from passgo.rooms.clocks import calling_time
from passgo.rooms.clocks.deadlines import STALL_SECONDS
from passgo.rooms.days import pace_vote
from passgo.rooms.days import views as days_views
from passgo.rooms.lobby import rematch_score
from passgo.rooms.people import latecomers, tv_screens
from passgo.rooms.play import exits_and_peak_board, finish_vote
from passgo.rooms.play.match import Match
from passgo.rooms.protocol.messages import (
    GameView,
    ListedPlayer,
    Listing,
    MemberView,
    RoomView,
    SeatClock,
    SeatView,
)
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import Rating, RoomState, Seat


def room_view(context: RoomContext) -> RoomView:
    state, present = context.state, context.presence.members()
    devices_first = {m.person: key for key, m in reversed(state.members.items())}
    seat_of = {seat.member: at for at, seat in enumerate(state.seats)}
    game = context.match.game if context.match else None
    foreseen = "hint" if state.anyone_hinted() else state.unrated
    unrated = game_results.why_unrated(state, game) if game else foreseen
    return RoomView(
        code=state.code,
        phase=state.phase,
        settings=state.settings,
        rules=state.rules,
        host=state.host,
        members=[
            MemberView(
                key,
                m.name,
                seat_of.get(key),
                key in present,
                m.knocking,
                m.program,
                devices_first[m.person],
                latecomers.request_of(state, key),
            )
            for key, m in state.members.items()
        ],
        seats=[
            SeatView(
                name=state.name_at(at),
                token=seat.token,
                member=seat.member,
                bot=seat.bot,
                away=seat.member is not None and seat.member not in present,
                stand_in=seat.stand_in,
                resigning=seat.resigning,
                first_member=seat.first_member,
                program=state.is_program(at),
                exit=seat.exit,
                rating=_rating(state, seat),
                hinted=state.is_hinted(at),
            )
            for at, seat in enumerate(state.seats)
        ],
        drafting=state.drafting,
        paused=state.paused,
        rematch=state.rematch,
        fingerprint=state.fairness.fingerprint if state.fairness else None,
        starting=state.starting,
        board=state.board,
        on_screen=tv_screens.any_showing(context),
        unrated=unrated or state.no_gain,
        loss_counts=bool(state.no_gain and not unrated),
        uploaded=state.uploaded,
        series=rematch_score.view(state, game.table.winner if game else None),
        restored_step=state.restored_step,
        placard=state.placard,
        called=state.called,
        no_hints="allow_hints" in state.host_may_not,
    )


def _rating(state: RoomState, seat: Seat) -> Rating | None:
    if seat.bot:
        return Rating(RATINGS[seat.bot.level])
    return state.members[seat.member].rating if seat.member else None


def for_onlookers(room: RoomView) -> RoomView:
    """The game's seats, but not who is in the room, nor the way to its rematch."""
    seats = [replace(seat, away=False, first_member=None, rating=None) for seat in room.seats]
    return replace(room, members=[], seats=seats, rematch=None, on_screen=False, series=None)


def for_screens(room: RoomView) -> RoomView:
    return replace(room, members=[])


def game_view(context: RoomContext, match: Match) -> GameView:
    state, clocks, time = match.state, match.clocks, match.time(context.now)
    bell = calling_time.seconds_to_bell(context)
    abandoned = state.phase == "over" and match.table.winner is None and not state.called
    decision = match.table.decision if state.phase == "live" else None
    view, last_round = match.game.view(), clocks.last_round_ends - time
    running, stalled = [], clocks.started + STALL_SECONDS
    if decision is None:
        view.waiting = None
    else:
        for at in waited_on(decision):
            seat, deadline = state.seats[at], clocks.deadline(at)
            stalled = min(stalled, time if seat.overdue else clocks.overdue_at(at))
            if deadline < math.inf and not seat.automatic and (match.running or state.paused):
                length = min(clocks.length() + clocks.extra, deadline - clocks.started)
                running.append(SeatClock(at, _ms(deadline - time), _ms(length)))
    return GameView(
        step=state.step,
        view=view,
        clocks=running,
        roll_in_ms=_ms(clocks.earliest_roll() - time),
        holding=[seat for seat, until in clocks.holds.items() if until is None or until > time],
        stalled_in_ms=_ms(stalled - time),
        thrown=match.game.luck.thrown,
        untradable=trade.untradable(match.table),
        pause_asker=state.progress.pause_asker,
        finish_vote=finish_vote.vote(match),
        chances=match.chances() if abandoned else None,
        height=exits_and_peak_board.height_view(state) if state.phase == "over" else None,
        stands_still=bool(decision) and not (match.running or state.paused),
        bell_in_ms=None if bell is None else _ms(bell),
        last_round_ms=_ms(last_round) if decision and last_round < math.inf else None,
        days=days_views.for_table(match, context.now) if state.over_days else None,
        pace_vote=pace_vote.vote(match),
    )


def _ms(seconds: float) -> int:
    return round(max(0.0, seconds) * 1000)


def listed_players(state: RoomState) -> list[ListedPlayer]:
    return [
        ListedPlayer(state.name_at(at), seat.token, seat.bot is not None or state.is_program(at))
        for at, seat in enumerate(state.seats)
        if not seat.empty
    ]


def listing(context: RoomContext) -> Listing:
    state, table = context.state, context.match.table if context.match else None
    host = state.members.get(state.host)
    decision = table.decision if table and state.phase == "live" else None
    return Listing(
        code=state.code,
        phase=state.phase,
        preset=state.rules.preset,
        host=host.name if host else "",
        seats=len(state.seats),
        players=listed_players(state),
        spectators=state.settings.spectators,
        turns=table.turns if table else 0,
        winner=table.winner if table else None,
        paused=state.paused,
        waiting=list(waited_on(decision)) if decision else [],
        uploaded=state.uploaded,
        step=state.step,
        practice=state.unrated == "record" and not state.uploaded,
        rated_alone=game_results.rated_alone(context) is not None,
        called=state.called,
        placard=state.placard,
        progress=hostless.progress(context),
        over_days=state.settings.pace == "days",
    )
