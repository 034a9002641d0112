"""Working out the next moves of a game between bots, away from its room."""

from passgo.bots.bot import Choice
from passgo.bots.learned.model import Model
from passgo.rooms import snapshot
from passgo.rooms.journal import Journal
from passgo.rooms.play import automatic_moves
from passgo.rooms.play.match import Foreseen, Match, Thought

_MOVES = 200


class _NotingMatch(Match):
    thought: Thought | None = None

    def think(self, seat: int) -> Choice:
        choice = super().think(seat)
        self.thought = Thought(choice, bytes(self.state.progress.bots[seat]))
        return choice


def foresee(saved: bytes, model: Model | None) -> list[Foreseen]:
    """For `Match.foreseen`, from the snapshot of a room that is skipping to the end."""
    state, game = snapshot.read(saved)
    assert game
    match, now, moves = _NotingMatch(state, game, Journal(), model, 0.0), 0.0, list[Foreseen]()
    match.set_running(now, on=True)
    while len(moves) < _MOVES and state.progress.hurry and (due := automatic_moves.next_due(match)):
        now, match.thought = max(now, match.real(due.time)), None
        automatic_moves.play(match, due, now)
        moves += [Foreseen(action, match.thought) for action in match.journal.actions]
        match.journal.clear()
    return moves[::-1]
