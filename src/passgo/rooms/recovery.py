"""Rebuilding a room from its setup and its actions, and telling its players what was lost."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from passgo.engine.actions import Action
from passgo.engine.board import Deck
from passgo.engine.dice_and_decks import Throw
from passgo.engine.formats.position import Position
from passgo.engine.game import Game
from passgo.engine.refusal import Refused
from passgo.engine.settings import Settings
from passgo.rooms import snapshot
from passgo.rooms.play import exits_and_peak_board
from passgo.rooms.protocol.days import DaySeat
from passgo.rooms.protocol.orders import FOR_ONE_AUCTION
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import Progress, RoomState, Seat
from passgo.text.phrase import phrase

FORMAT = 1


class _Start(msgspec.Struct, omit_defaults=True):
    seed: str
    position: Position | None
    dice: tuple[Throw, ...]
    decks: dict[Deck, tuple[str, ...]]
    deal: tuple[int, ...] = ()


class _Setup(msgspec.Struct):
    format: int
    room: RoomState
    start: _Start | None


def write_setup(state: RoomState, game: Game | None) -> bytes:
    """What the actions cannot tell: the seed, settings, seats and people. It seldom changes."""
    room = replace(
        state,
        seats=[_bare(seat) for seat in state.seats],
        members={
            key: replace(member, recent=(), unread={}) for key, member in state.members.items()
        },
        step=0,
        decision_step=0,
        auction_step=0,
        listed=False,
        progress=Progress(),
        height=None,
    )
    return msgspec.json.encode(_Setup(FORMAT, room, _start_of(game) if game else None))


def _start_of(game: Game) -> _Start:
    luck = game.luck
    decks = {deck: pile.dealt for deck, pile in luck.piles.items()}
    return _Start(luck.seed, game.start, luck.given, decks, luck.deal)


def _new_game(players: int, rules: Settings, start: _Start) -> Game:
    return Game(
        players,
        rules,
        seed=start.seed,
        position=start.position,
        dice=start.dice,
        chance=start.decks["chance"],
        chest=start.decks["chest"],
        deal=start.deal,
    )


def first_seat(game: Game) -> int:
    """Who had the game's first turn. A saved game does not say."""
    return _new_game(len(game.table.players), game.table.settings, _start_of(game)).table.turn


def _bare(seat: Seat) -> Seat:
    return Seat(
        seat.token,
        seat.member,
        seat.bot,
        seat.bot_name,
        seat.first_member,
        seat.stand_in,
        seat.resigning,
        replace(seat.orders, offer=None, **FOR_ONE_AUCTION),
        awaited=seat.awaited,
        minded=seat.minded,
        days=DaySeat(seat.days.orders, holiday_taken=seat.days.holiday_taken),
    )


def rebuild(setup: bytes, actions: Sequence[Action]) -> bytes:
    """A snapshot of the room after all its actions. Raises `ValueError` with the cause."""
    try:
        found = msgspec.json.decode(setup, type=_Setup)
    except msgspec.DecodeError as error:
        raise ValueError(f"its setup cannot be read: {error}") from None
    if found.format != FORMAT:
        raise ValueError(f"this release reads setups of format {FORMAT}, not {found.format}")
    state, start = found.room, found.start
    if state.history_lost:
        raise ValueError("some of its actions were lost before its last restore")
    if start is None:
        if actions:
            raise ValueError("it has actions, but no game")
        return snapshot.write(state, None)
    game = _new_game(len(state.seats), state.rules, start)
    for index, action in enumerate(actions):
        was = exits_and_peak_board.Before.of(game.table)
        try:
            exits_and_peak_board.note(state, game.table, was, game.apply(action))
        except Refused as error:
            raise ValueError(f"its action {index} is not allowed: {error.reason}") from None
    state.step = state.decision_step = state.auction_step = len(actions)
    if game.table.winner is not None:
        state.phase = "over"
    return snapshot.write(state, game)


def hear_of_loss(context: RoomContext, member: int, seen: int) -> None:
    """Tell the table if a player has seen later moves. It is only their word, so that is all."""
    state = context.state
    told = state.step in (state.progress.loss_reported, state.restored_step)
    if seen > state.step and state.has_stake(member) and not told:
        state.progress.loss_reported, name = state.step, state.members[member].name
        context.journal.notice(phrase("notice.moves_lost", name=name, count=seen - state.step))


def note_going_back(context: RoomContext) -> None:
    """For a game that is restored without all its moves. Its players may know the coming dice."""
    context.state.restored_step = context.state.step
    if context.state.phase != "over":
        context.state.leave_unrated("restored")
