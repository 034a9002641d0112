"""The two tests of a candidate. Each has its own dice, so the first cannot flatter the second."""

from passgo.lab.puzzles.puzzle import Kind, Puzzle
from passgo.lab.puzzles.rollouts import Rollouts, with_results

#: The best answer must lead each other by this much, after the error is taken off.
LEAD = 0.05
#: Standard errors. Pocock's bound for five looks: a lead of just `LEAD` passes one of them
#: 2.5% of the time.
ERRORS = 2.42
_LOOKS = (100, 200, 350, 600, 1000)
#: Games, and the lead that a candidate must show after them.
_SCREEN = {24: 0.0, 48: 0.05, 96: 0.085, 144: 0.1}
#: The other kinds are plentiful, and the model is mostly right about them. So they are not worth
#: a screen, nor the last two looks.
_RARE: tuple[Kind, ...] = ("build", "jail", "debt")
#: A lead that needs no more screening.
_PLAIN = 0.2
#: Positions whose games are longer than this cost too much to judge.
_MOST_TURNS_A_GAME = 170


def screened(rollouts: Rollouts, puzzle: Puzzle, seed: str) -> Puzzle | None:
    """A few games, which drop most candidates early. The figures of one that passes are biased."""
    if puzzle.kind not in _RARE:
        return puzzle
    for results in rollouts.looks(puzzle, f"screen:{seed}", _SCREEN):
        lead = min(lead for lead, _ in results.leads())
        if lead < _SCREEN[results.games] or results.turns > _MOST_TURNS_A_GAME * results.won.size:
            return None
        if lead >= _PLAIN and results.games > min(_SCREEN):
            break
    return with_results(puzzle, results)


def confirmed(rollouts: Rollouts, puzzle: Puzzle, seed: str) -> Puzzle | None:
    """The puzzle with new figures, if its first answer proves its lead over every other."""
    looks = _LOOKS if puzzle.kind in _RARE else _LOOKS[:-2]
    for results in rollouts.looks(puzzle, f"confirm:{seed}", looks):
        leads = results.leads()
        if all(lead - ERRORS * error >= LEAD for lead, error in leads):
            return with_results(puzzle, results)
        # Giving up when the last look would fail at this rate can only lose good puzzles.
        shrinks = (results.games / looks[-1]) ** 0.5
        if any(lead - ERRORS * error * shrinks < LEAD for lead, error in leads):
            break
    return None
