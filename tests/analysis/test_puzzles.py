"""Marking answers to puzzles, and choosing the next one."""

import pytest

from passgo.analysis.puzzles import collection
from passgo.analysis.puzzles.marking import choices_of, mark
from passgo.analysis.puzzles.progress import Progress, Result
from passgo.analysis.puzzles.replies import play
from passgo.analysis.trial_game import BadQuestion
from passgo.engine import actions as a
from passgo.engine.formats.record import Record
from passgo.lab.puzzles.puzzle import KINDS, Answer, Puzzle
from passgo.lab.shipped_model import shipped_model
from passgo.text.english import english

MODEL = shipped_model()
SHIPPED = [*collection.shipped().values()]


def first(kind, sort=None):
    return next(p for p in SHIPPED if p.kind == kind and sort in (None, p.answers[0].sort))


def marks(puzzle, *actions, model=MODEL):
    """The verdict, and the tested answer that gave it."""
    grade = mark(puzzle, actions, model).grade
    matches = [(at, line.match) for at, line in enumerate(grade.lines) if line.match]
    return grade.verdict, *matches


def test_every_stored_answer_plays_to_its_end_with_the_stored_replies():
    for puzzle in SHIPPED:
        for answer in puzzle.answers:
            played = play(puzzle, answer.actions)
            assert played.complete, puzzle.id
            assert played.actions == [move for move in answer.actions if type(move) is not a.Roll]


@pytest.mark.parametrize("model", [MODEL, None], ids=["model", "none"])
@pytest.mark.parametrize("kind", KINDS)
def test_only_the_best_answer_is_right_and_each_is_explained(kind, model):
    for puzzle in [each for each in SHIPPED if each.kind == kind][:4]:
        for at, answer in enumerate(puzzle.answers):
            grade = mark(puzzle, answer.actions, model).grade
            assert (grade.verdict, grade.lines[at].match) == ("wrong" if at else "right", "same")
            assert grade.lines[0].chance >= grade.lines[1].chance + 0.05
            said = [english(line.move) for line in grade.lines]
            assert all(said)
            assert english(grade.why)


def test_the_order_of_the_choices_does_not_tell_the_answer():
    deals = [puzzle for puzzle in SHIPPED if puzzle.kind == "deal"][:60]
    places = [[c.actions for c in choices_of(p)].index(p.answers[0].actions) for p in deals]
    assert max(map(places.count, places)) < 0.55 * len(deals)


def auction(*sorts):
    """Seat 1 leads for New York Avenue with $100, and will pay $500."""
    deeds = {"16": {"owner": 0}, "18": {"owner": 0}}
    position = {"turn": 1, "players": [{}, {"at": 16}], "deeds": deeds}
    moves = [a.Roll(1), a.Decline(1), a.Bid(1, 100)]
    players = [{"name": "1"}, {"name": "2"}]
    record = Record(1, players, position=position, dice=[(1, 2)], actions=[*map(a.spelled, moves)])
    answers = {
        "outbid": (a.Bid(0, 500), a.Pass(1)),
        "push": (a.Bid(0, 495), a.Bid(1, 500), a.Pass(0)),
        "pass": (a.Pass(0),),
    }
    listed = [Answer(sort, answers[sort], 60 - 20 * at) for at, sort in enumerate(sorts)]
    return Puzzle("x", "bid", record, 0, listed, rival_limit=500, games=100)


def test_a_bid_that_was_not_played_out_is_marked_only_where_that_is_safe():
    winning, pushing = auction("outbid", "push", "pass"), auction("push", "outbid", "pass")
    assert marks(winning, a.Bid(0, 505)) == ("right", (0, "near"))
    assert marks(winning, a.Bid(0, 1500)) == ("untested",)
    assert marks(winning, a.Bid(0, 300), model=None) == ("wrong", (1, "no_better"))
    assert marks(winning, a.Bid(0, 505), model=None) == ("untested",)
    assert marks(pushing, a.Bid(0, 490)) == ("right", (0, "near"))
    assert marks(pushing, a.Bid(0, 1500)) == ("wrong", (1, "no_better"))
    assert marks(pushing, a.Bid(0, 300), model=None) == ("untested",)


def test_an_untested_answer_is_told_the_choices_and_no_chances():
    puzzle = auction("outbid", "push", "pass")
    grade = mark(puzzle, [a.Bid(0, 1500)], MODEL).grade
    assert (grade.lines, grade.why) == ([], None)
    assert {each.actions for each in grade.choices} == {each.actions for each in puzzle.answers}


def test_a_rival_s_reply_cannot_be_chosen_for_it():
    marked = mark(auction("outbid", "push", "pass"), [a.Bid(0, 105), a.Pass(1)], MODEL)
    assert marked.played == [a.Bid(0, 105), a.Bid(1, 110), a.Pass(0)]
    assert marked.grade.verdict == "wrong"


def test_a_counter_to_a_final_offer_is_rejected_and_counts_as_rejecting():
    puzzle = first("offer", "reject")
    offer = puzzle.game().table.decision
    counter = a.Counter(puzzle.seat, take=a.Goods(deeds=offer.give.deeds or offer.take.deeds))
    if not offer.give.deeds:
        counter = a.Counter(puzzle.seat, give=counter.take)
    assert marks(puzzle, counter) == ("right", (0, "same"))


def test_a_deal_on_better_terms_than_the_listed_is_rejected_and_the_puzzle_goes_on():
    puzzle = first("deal", "cheaper_set")
    deal = puzzle.answers[0].actions[0]
    gift = a.Offer(puzzle.seat, deal.to, take=a.Goods(deeds=deal.take.deeds))
    marked = mark(puzzle, [gift], MODEL)
    assert (marked.played, marked.grade) == ([gift, a.Reject(deal.to)], None)
    assert marks(puzzle, *marked.played, deal) == ("right", (0, "same"))


def test_resigning_is_wrong_and_what_is_no_move_is_refused():
    puzzle = auction("outbid", "push", "pass")
    assert marks(first("jail"), a.Resign(first("jail").seat)) == ("wrong",)
    for actions in ([a.Bid(0, 5)], [a.Timeout(0)], [a.Pass(0), a.Roll(0)], [a.Pass(0)] * 501):
        with pytest.raises(BadQuestion):
            mark(puzzle, actions, MODEL)


def after(progress, puzzle, solved):
    earlier = progress.results.get(puzzle)
    level = collection.level_of(collection.shipped()[puzzle])
    change = earlier.change if earlier else progress.level_change(level, solved=solved)
    date = 1 + max((each.date for each in progress.results.values()), default=0)
    return progress._replace(results=progress.results | {puzzle: Result(1, solved, change, date)})


def run(count, solved, kinds=KINDS):
    progress, given = Progress({}, {}, {}), []
    for number in range(count):
        given.append(collection.next_in_run(progress, "ada", kinds, given[-1:]))
        progress = after(progress, given[-1], solved(number))
    return progress, given


def test_a_run_follows_the_level_and_has_every_kind():
    def next_levels(change):
        progress = Progress({"old": Result(1, True, change, 0)}, {}, {})
        given = (collection.next_in_run(progress, str(n), KINDS, ()) for n in range(200))
        return [collection.shipped()[puzzle] for puzzle in given]

    weak, strong = next_levels(-400), next_levels(400)
    assert {puzzle.kind for puzzle in weak} == set(KINDS)
    assert sum(map(collection.level_of, strong)) > sum(map(collection.level_of, weak)) + 200 * 100


def test_a_failed_puzzle_comes_back_in_a_run_and_a_theme_never_runs_out():
    count = sum(puzzle.kind == "debt" for puzzle in SHIPPED)
    progress, given = run(count + 10, lambda number: number > 0, ["debt"])
    assert given[5] == given[0]
    assert (len(set(given)), collection.to_mend(progress)) == (count, [])


@pytest.mark.parametrize(
    ("days", "streak", "best"),
    [
        ("", 0, 0),
        ("++-", 2, 2),
        ("+++", 3, 3),
        ("++x", 0, 2),
        ("++--", 0, 2),
        ("+++x+-", 1, 3),
        ("+-++", 2, 2),
    ],
)
def test_a_streak_is_of_solved_days_and_waits_for_today(days, streak, best):
    """Solved is +, failed is x, and the last day is today."""
    answered = {day: mark == "+" for day, mark in enumerate(days) if mark != "-"}
    progress = Progress({}, answered, {})
    assert (progress.streak(len(days) - 1), progress.best_streak) == (streak, best)
