"""Points, standings and the season's table."""

from fractions import Fraction

import pytest

from passgo.tournaments import roster, rounds
from passgo.tournaments.points import scores
from passgo.tournaments.seating import meetings
from passgo.tournaments.standings import season, standings
from passgo.tournaments.state import (
    EventError,
    EventSettings,
    Round,
    SeatResult,
    Table,
    Tournament,
    read,
    write,
)

OUT = SeatResult(0, left=1)


def result(*seats):
    return [SeatResult(seat) if isinstance(seat, int) else seat for seat in seats]


def event(people, *played, **settings):
    """Each round is a list of tables, and each table has each of its players' results."""
    settings = EventSettings(**{"final": 0} | settings)
    made = Tournament("CODE", "Cup", settings, 0.0, ["organiser"], "CODE", "seed")
    for number in range(1, people + 1):
        roster.join(made, f"person {number}", f"Player {number}")
    for number, tables in enumerate(played):
        seated = [Table(list(table), played=result(*table.values())) for table in tables]
        made.rounds.append(Round(seated, final=number == made.settings.rounds))
    return made


def order(made):
    return [(row.player, row.place) for row in standings(made)]


@pytest.mark.parametrize(
    ("seats", "points"),
    [
        ((OUT, 5, OUT, OUT), [0, 28, 0, 0]),
        ((1, OUT, 2), [14, 0, 25]),
        ((3, 2, 1, OUT), [22, 12, 6, 0]),
        ((4, 3, 2, 1), [19, 10, 5, 3]),
        ((5, 4, 3, 2, 1), [16, 8, 4, 2, 1]),
        ((6, 5, 4, 3, 2, 1), [13, 6, 3, 2, 1, 1]),
        ((9, 9, 2, 1), [14.5, 14.5, 5, 3]),
        ((9, 9, 9, 1), [Fraction(34, 3)] * 3 + [3]),
        ((0, OUT, 1), [14, 0, 25]),
        ((SeatResult(9, came=False), 3, 2, 1), [0, 10, 5, 3]),
        ((OUT, OUT), [0, 0]),
    ],
)
def test_points(seats, points):
    assert [score.points for score in scores(result(*seats))] == points


def test_only_the_last_player_standing_has_won_and_later_exits_place_higher():
    found = scores(result(SeatResult(0, 1), 10, SeatResult(0, 2)))
    assert [(score.place, score.won) for score in found] == [(3, False), (1, True), (2, False)]
    assert not any(score.won for score in scores(result(9, 1, OUT)))


def test_ties_go_by_games_won_and_then_by_assets():
    first = [{1: 100, 5: OUT}, {2: 900, 6: 999}, {3: 800, 7: 999}, {4: 800, 8: 999}]
    second = [{1: OUT, 5: 9}, {2: 900, 6: 999}, {3: 800, 7: 999}, {4: 800, 8: 999}]
    # All of these have 28 points.
    found = order(event(8, first, second))
    assert (found[3:6], set(found[6:])) == ([(1, 4), (5, 5), (2, 6)], {(3, 7), (4, 7)})


def test_the_finals_places_come_first_and_a_finalist_who_never_came_is_last_of_them():
    first = [{1: 5, 2: 4, 3: 3, 4: 2, 5: 1}]
    final = [{1: OUT, 2: SeatResult(900, came=False), 3: 10, 4: 20}]
    made = event(5, first, final, rounds=1, final=4)
    assert order(made) == [(4, 1), (3, 2), (1, 3), (2, 4), (5, 5)]
    assert [row.points for row in standings(made)] == [2, 4, 16, 8, 1]


def test_the_final_seats_the_best_who_are_still_there():
    made = event(6, [{1: 6, 2: 5, 3: 4, 4: 3, 5: 2, 6: 1}], rounds=1, final=4)
    assert sorted(rounds.draw(made).tables[0].players) == [1, 2, 3, 4]
    roster.withdraw(made, "person 2")
    assert sorted(made.draw.tables[0].players) == [1, 3, 4, 5]
    rounds.correct(made, made.rounds[0].tables[0], result(OUT, 5, 4, 3, 2, 1))
    assert sorted(made.draw.tables[0].players) == [3, 4, 5, 6]
    with pytest.raises(EventError, match="too late"):
        roster.join(made, "late", "Late")


def test_a_tie_at_the_finals_cut_goes_to_who_lasted_longer_and_then_by_lot():
    first, second, third = (SeatResult(0, left) for left in (1, 2, 3))
    tables = [{1: first, 2: second, 3: third, 4: 9}, {5: first, 6: second, 7: third, 8: 9}]
    fifth = set()
    for seed in "abcdefgh":
        made = event(8, tables, rounds=1, final=5)
        made.seed = seed
        (other,) = set(rounds.draw(made).tables[0].players) - {3, 4, 7, 8}
        assert standings(made)[4].player == other
        fifth.add(other)
    assert fifth == {2, 6}


def test_withdrawals_leave_a_smaller_table_until_one_player_is_left():
    made = event(4, [{1: 4, 2: 3, 3: 2, 4: 1}], rounds=2, final=4)
    rounds.draw(made)
    for gone, left in ((1, [2, 3, 4]), (2, [3, 4])):
        roster.set_status(made, gone, "withdrawn")
        assert sorted(made.draw.tables[0].players) == left
    roster.withdraw(made, "person 3")
    with pytest.raises(EventError, match="at least 2"):
        rounds.start(made, None, 0.0, str)


def test_a_swap_outlives_a_latecomer():
    made = event(12)
    one, other = (table.players[0] for table in rounds.draw(made).tables[:2])
    for _ in range(2):
        rounds.swap(made, one, 2, 0)
    roster.join(made, "late", "Late")
    assert [table.players[0] for table in made.draw.tables[:2]] == [other, one]
    assert made.draw.table_of(13) is not None


def test_latecomers_to_a_drawn_round_move_people_only_to_save_a_second_meeting():
    made = event(20)
    before = [table.players.copy() for table in rounds.draw(made).tables]
    roster.join(made, "late", "Late")
    assert [table.players[:4] for table in made.draw.tables] == before
    for number in (1, 2):
        rounds.start(made, number, 0.0, str)
        for table in made.rounds[-1].tables:
            table.played = result(*table.players)
        rounds.draw(made)
        roster.join(made, f"later {number}", f"Later {number}")
        history = [[table.players for table in each.tables] for each in made.rounds]
        assert meetings([table.players for table in made.draw.tables], history) == 0


def test_forgetting_someone_changes_nobody_elses_place():
    made = event(4, [{1: 4, 2: 3, 3: 2, 4: 1}])
    before = order(made)
    roster.forget(made, "person 1")
    assert order(read(write(made))) == before
    assert b"person 1" not in write(made)
    assert b"Player 1" not in write(made)
    roster.forget(made, "organiser")
    assert made.phase == "over"


def test_a_paused_round_goes_on_when_its_only_organiser_deletes_their_data():
    made = event(4)
    rounds.start(made, 1, 0.0, str)
    rounds.pause(made.playing, 10.0, on=True)
    roster.forget(made, "organiser")
    assert made.playing.time(9000.0) > made.playing.bell


def test_a_season_adds_up_each_persons_runs():
    runs = [event(3, [{1: 3, 2: 2, 3: 1}], rounds=1), event(3, [{1: OUT, 2: 2}], rounds=1)]
    runs[1].players[2].name = "Renamed"
    rows = [(row.name, row.points, row.titles, row.by_run) for row in season(runs)]
    assert rows == [
        ("Renamed", 40, 1, [12, 28]),
        ("Player 1", 22, 1, [22, 0]),
        ("Player 3", 6, 0, [6, None]),
    ]
