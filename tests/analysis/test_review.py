"""The review: its counting, its split into luck and choice, and its command."""

import json
from typing import get_args

import msgspec
import pytest
from typer.testing import CliRunner

from passgo import read_record
from passgo.analysis.review import review
from passgo.analysis.review.game_segments import moments
from passgo.bots.learned.model import SHIPPED, Model
from passgo.cli import app
from passgo.engine import actions as a
from passgo.engine.actions import Goods
from passgo.engine.formats.record import write_record
from passgo.engine.phrases import of_move
from passgo.text.english import english
from tests.engine.kit import play, player, start
from tests.records.kit import FINISHED, FOLDER


@pytest.fixture(scope="module")
def model():
    return Model.load(SHIPPED)


def played(game, *actions):
    play(game, *actions)
    return write_record(game, [{"name": "Ada"}] * len(game.table.players), actions, secrets=True)


def cut(record):
    """Each moment's matter, and its number of moves."""
    return [(moment.matter, len(moment.moves)) for moment in moments(record, record.new_game())]


def test_it_counts_rent_throws_landings_and_each_deeds_return():
    game = start(player(owns="1"), player(at=38), dice=[(1, 2), (2, 3)])
    moves = (a.Roll(0), a.Buy(0), a.Build(0, 3), a.EndTurn(0), a.Roll(1))
    report = review(played(game, *moves))
    ada, bo = report.players
    assert (ada.rent_received, ada.rent_paid, bo.rent_paid) == (20, 0, 20)
    assert (ada.throws[3 - 2], bo.throws[5 - 2], sum(bo.throws), bo.doubles) == (1, 1, 1, 0)
    assert (ada.landings[3], bo.landings[3], sum(bo.landings)) == (1, 1, 1)
    assert [(d.space, d.spent, d.rent) for d in report.deeds if d.spent or d.rent] == [(3, 110, 20)]
    assert [(p.step, p.turn, p.assets) for p in report.points] == [
        (0, 1, [1560, 1500]),
        (2, 1, [1560, 1500]),
        (3, 1, [1560, 1500]),
        (4, 2, [1560, 1500]),
        (5, 2, [1580, 1680]),
    ]


def test_a_game_is_cut_into_throws_auctions_deals_and_sprees():
    game = start(player(owns="1 5"), player(owns="12"), dice=[(1, 2), (2, 4)])
    sale = Goods(deeds=(5,))
    record = played(
        game,
        *(a.Roll(0),),
        *(a.Decline(0), a.Bid(0, 5), a.Timeout(1)),
        *(a.Offer(0, 1, sale, Goods(900)), a.Reject(1)),
        *(a.Offer(0, 1, sale, Goods(300)), a.Counter(1, Goods(250), sale), a.Accept(0)),
        *(a.Build(0, 1), a.Build(0, 3)),
        *(a.EndTurn(0),),
        *(a.Timeout(1), a.Buy(1), a.EndTurn(1)),
    )
    assert cut(record) == [
        ("throw", 1),
        ("auction", 3),
        ("deal", 2),
        ("deal", 3),
        ("managing", 2),
        ("throw", 1),
        ("throw", 3),
    ]


def test_each_of_a_resigners_deeds_is_an_auction_of_its_own():
    game = start(player(owns="1 39"), player(), player())
    record = played(game, a.Resign(0), *[a.Pass(1), a.Pass(2)] * 2)
    assert cut(record) == [("managing", 1), ("auction", 2), ("auction", 2)]


def test_a_ruinous_rent_and_the_sales_that_pay_it_are_luck(model):
    ada = player(300, at=36, owns="16=3 18=3 19=3 5")
    game = start(ada, player(owns="37=2 39=2"), dice=[(1, 2)])
    sales = (a.Mortgage(0, 5), a.Sell(0, 16), a.Sell(0, 18), a.Sell(0, 19), a.Sell(0, 16))
    report = review(played(game, a.Roll(0), *sales), model)
    (point,) = report.turning_points
    assert (point.kind, point.seat, point.step, point.advice) == ("luck", 0, 6, None)
    assert point.text == (
        "{0} threw 1 and 2. {0} moved to Boardwalk. {0} owes {1} $600 and is short of cash."
        " {0} mortgaged Reading Railroad for $100. {0} sold buildings on St. James Place,"
        " Tennessee Avenue and New York Avenue for $200. {0} paid {1} $600 rent for Boardwalk."
    )
    swing = report.players[0].swing
    assert swing.luck == pytest.approx(point.after - point.before, abs=2e-4)
    assert (swing.luck < 0, swing.own_choices, swing.rivals_choices) == (True, 0, 0)


def test_giving_a_set_away_is_a_choice_that_the_coach_would_not_make(model):
    game = start(player(owns="16 18"), player(owns="19"), player())
    gift = a.Offer(0, 1, Goods(100), Goods(deeds=(19,)))
    report = review(played(game, gift, a.Accept(1)), model)
    (point,) = report.turning_points
    assert (point.kind, point.seat, point.after > point.before) == ("choice", 0, True)
    assert (point.advice.step, point.advice.action, point.advice.agrees) == (1, a.Reject(1), False)
    assert point.advice.text == "The coach, to {1}: Reject $100 from {0} for New York Avenue."
    assert point.text.endswith("{0} completed the orange set.")
    ada, bo, cy = (each.swing for each in report.players)
    assert ada.own_choices > 0 > bo.own_choices
    assert (cy.rivals_choices < 0, cy.own_choices, cy.luck) == (True, 0, 0)


def test_what_a_bankrupt_hands_over_is_rent_and_ends_the_story():
    game = start(player(130, at=36, owns="5"), player(owns="37=5 39=5"), dice=[(1, 2)])
    report = review(played(game, a.Roll(0), a.Bankrupt(0)))
    assert (report.deeds[-1].rent, report.players[0].rent_paid) == (230, 230)
    assert [(each.kind, each.text) for each in report.story] == [
        ("out", "{0} could not pay {1} $2,000 rent for Boardwalk, and went out."),
        ("end", "{1} won the game."),
    ]


@pytest.mark.parametrize("name", ["standard", "rulebook"])
def test_a_whole_games_figures_add_up(model, name):
    record = read_record((FOLDER / "0.1" / f"{name}.json").read_bytes())
    report = review(record, model)
    first, last = report.points[0], report.points[-1]
    assert {point.turn for point in report.points} == set(range(1, last.turn + 1))
    charted = {point.step: point.chances for point in report.points}
    assert all(charted[point.step][point.seat] == point.after for point in report.turning_points)
    assert all(sum(point.chances) == pytest.approx(1, abs=1e-3) for point in report.points)
    assert (sorted(last.chances), last.step) == ([0, 0, 0, 1], len(record.actions))
    for seat, each in enumerate(report.players):
        change = last.chances[seat] - first.chances[seat]
        assert sum(msgspec.structs.astuple(each.swing)) == pytest.approx(change, abs=1e-3)
    rent = sum(each.rent_paid for each in report.players)
    assert rent == sum(deed.rent for deed in report.deeds) > 0
    assert sum(sum(each.throws) for each in report.players) == len(record.dice)
    assert {point.kind for point in report.turning_points} == {"luck", "choice"}
    for point in report.turning_points:
        advised = [point.advice.phrase.args["player"]] if point.advice else []
        assert all(f"{{{seat}}}" in point.text for seat in (point.seat, *advised))
        assert abs(point.after - point.before) > 0.0298
    assert {"set", "out", "end"} <= {each.kind for each in report.story}


def run(*flags):
    return CliRunner().invoke(app, ["review", str(FINISHED), *flags], catch_exceptions=False).stdout


def test_with_no_model_the_parts_that_need_none_are_the_same():
    full, bare = json.loads(run("--json")), json.loads(run("--json", "--no-model"))
    assert full["turning_points"]
    full["turning_points"] = []
    for each in full["points"]:
        each["chances"] = None
    for each in full["players"]:
        each |= {"swing": None, "accuracy": None, "decisions": 0, "mistakes": [], "best_move": None}
        each["try_next"] = None
    full["story"] = [each for each in full["story"] if each["kind"] != "deal"]
    assert bare == full


def test_the_command_tells_it_in_words_with_names():
    told = run()
    for part in (
        "Chance of winning",
        ", luck: ",
        "Accuracy",
        "Better: ",
        "Zoë paid $",
        "Best returns",
    ):
        assert part in told
    assert "{" not in told


@pytest.mark.parametrize("kind", get_args(a.Action))
def test_every_action_has_words(kind):
    needed = [field for field in msgspec.structs.fields(kind) if field.required]
    words = english(of_move(kind(*[1] * len(needed))))
    assert words[0].isupper()
    assert "{}" not in words
