"""Hints over thousands of positions: legal, never contradictory, and with reasons that are true."""

from collections import Counter
from itertools import pairwise, permutations

import pytest

from benchmarks.coach_agreement import Audit
from benchmarks.coach_reasons import Reason, sentences
from passgo.analysis.coach.candidate import line_to_compare
from passgo.analysis.coach.choices import Choices
from passgo.analysis.coach.coach_bots import CoachBots, coach_for
from passgo.analysis.coach.hinting import CLOSE, Hinter
from passgo.analysis.coach.move_wording import move_of
from passgo.analysis.coach.reasons import why
from passgo.bots.bot import Bot
from passgo.bots.learned.model import SHIPPED, Model
from passgo.bots.profiles import LEVELS
from passgo.engine import actions as a
from passgo.engine.board import SPACES
from passgo.engine.decisions import Auction, Bill
from passgo.engine.events import AuctionOpened, Traded
from passgo.engine.game import Game
from passgo.engine.rules.auction import least_bid
from passgo.lab import referee
from passgo.playout.actions import SpaceAction
from passgo.text.english import english
from tests.engine.kit import play, player, start

MODEL = Model.load(SHIPPED)
TABLES = [
    *((2 + number % 4, {}) for number in range(20)),
    (4, {"preset": "rulebook"}),
    (3, {"preset": "quick"}),
    (3, {"jail_rent": False, "even_building": False, "mortgage_breaks_set": False}),
    (4, {"auctions": False}),
    (8, {}),
]


def copy_of(bot, level, table, model):
    fresh = Bot(bot.context.seat, level, model=model)
    fresh.restore(bot.save(), table)
    return fresh


def follow_hints(number, players, settings, model):
    """Seat 0 takes every hint. Yields the table, the hint or None, the move and its events."""
    game, hinter = Game(players, settings, seed=f"hints {number}"), Hinter()
    levels = ["smartest", *(LEVELS[(number + seat) % 5] for seat in range(1, players))]
    bots = [Bot(seat, level, model=model) for seat, level in enumerate(levels)]
    table = game.table
    while table.stack and table.turns < 200 and not table.players[0].out:
        seat, before, counsel = referee.next_to_move(table), table.copy(), None
        if seat == 0 and type(table.decision) is not Auction and table.decision.seat != 0:
            action = a.Claim(0)
        elif seat == 0:
            adviser, *rivals = (
                copy_of(*each, table, model) for each in zip(bots, levels, strict=True)
            )
            coach_bots = CoachBots(adviser, dict(enumerate(rivals, 1)), model)
            counsel = hinter.counsel(table, coach_bots, lambda _: True)
            action = counsel.lines[0].actions[0]
            bots[0].recall(table, action)
        else:
            action = bots[seat].decide(table).action
        hinter.hear(action)
        yield before, counsel, action, game.apply(action)


@pytest.fixture(scope="module")
def games():
    judged = [list(follow_hints(n, *table, MODEL)) for n, table in enumerate(TABLES)]
    return judged + [list(follow_hints(n, 3, {}, None)) for n in range(2)]


@pytest.fixture(scope="module")
def hints(games):
    return [(table, counsel) for game in games for table, counsel, *_ in game if counsel]


@pytest.mark.slow
def test_every_line_is_legal_has_words_and_the_first_is_the_best(hints):
    assert len(hints) > 3000
    for table, counsel in hints:
        for line in counsel.lines:
            play(Game.from_table(table), *line.actions)
            assert english(move_of(table, line)).endswith(".")
        best, *others = counsel.chances
        if best is not None:
            assert all(0 <= other <= best <= 1.0001 for other in others)
            assert counsel.close == any(best - other < CLOSE for other in others)


def turns(game):
    by_turn = {}
    for entry in game:
        by_turn.setdefault(entry[0].turns, []).append(entry)
    return by_turn.values()


def test_a_line_that_was_begun_is_finished(games):
    begun = 0
    for game in games:
        for (_, first, *_), (_, second, *_) in pairwise(game):
            if first and len(first.lines[0].actions) > 1:
                begun += 1
                assert second.lines[0].actions == first.lines[0].actions[1:]
    assert begun > 300


def test_nothing_is_undone_in_the_turn_that_it_was_done(games):
    for turn in (turn for game in games for turn in turns(game)):
        moves = [
            (type(move), move.space)
            for table, counsel, move, _ in turn
            if counsel and isinstance(move, SpaceAction) and type(table.decision) is not Bill
        ]
        for kind, space in moves:
            undoing = {a.Mortgage: a.Unmortgage, a.Build: a.Sell}.get(kind)
            assert (undoing, space) not in moves


def test_no_bid_goes_over_a_declined_price_or_an_earlier_limit_nor_stops_short_of_it(games):
    seen = Counter()
    for game in games:
        most = limit = None
        for table, counsel, move, events in game:
            if counsel and type(table.decision) is Auction and type(table.decision.lot) is int:
                line = counsel.lines[0]
                assert line.worth <= (limit or line.worth)
                limit = line.worth
                if type(move) is a.Bid:
                    assert move.amount <= min(limit, most or limit)
                elif type(move) is a.Pass:
                    assert least_bid(table, table.decision) > min(limit, table.players[0].cash)
                seen[type(move), bool(most)] += 1
            if any(type(event) is AuctionOpened for event in events):
                declined = counsel and type(move) is a.Decline and counsel.lines[1:]
                most, limit = SPACES[table.decision.space].price if declined else None, None
    assert len(seen) >= 4


def test_a_bot_takes_each_offer_that_is_advised_and_no_deed_is_sent_straight_back(games):
    advised = 0
    for game in games:
        for (_, counsel, move, _), (_, _, answer, _) in pairwise(game):
            if counsel and type(move) in (a.Offer, a.Counter):
                advised += 1
                assert type(answer) is a.Accept
        for turn in turns(game):
            deals = [x for *_, events in turn for x in events if type(x) is Traded]
            moved = [
                (frozenset((deal.maker, deal.taker)), deed)
                for deal in deals
                if 0 in (deal.maker, deal.taker)
                for deed in deal.give.deeds + deal.take.deeds
            ]
            assert len(set(moved)) == len(moved)
    assert advised > 10


def test_every_reason_is_true_of_its_line_and_argues_for_it(hints):
    seen = Counter()
    for table, counsel in hints:
        best, other = counsel.lines[0], counsel.compared
        reason = Reason(table, 0, best, other)
        for said in sentences(counsel.why):
            seen[said.key] += 1
            assert reason.holds(said), (english(said), best.actions, other and other.actions)
    assert len(seen) >= 25, seen


def test_hints_the_review_and_try_again_give_one_grade_to_one_move():
    audit = Audit(MODEL)
    audit.game("one grade", 3, {"preset": "quick"}, 40)
    assert audit.faults == []
    assert audit.checked["The hint is graded best"] > 10
    assert audit.checked["The review's better line is graded best"] > 0


def hint(game):
    """The advised line in words, and its reason."""
    counsel = Hinter().counsel(game.table, coach_for(0, MODEL), lambda _: True)
    return english(move_of(game.table, counsel.lines[0])), english(counsel.why)


def choices_at(game):
    return Choices(game.table, coach_for(0, MODEL))


@pytest.mark.parametrize("bots", [0, 1])
def test_a_rejection_is_explained_by_the_offer_that_was_made_and_not_by_a_counter(bots):
    game = start(player(owns="19"), player(owns="16 18"), player(), turn=1)
    play(game, a.Offer(1, 0, a.Goods(250), a.Goods(deeds=(19,))))
    choices = Choices(game.table, coach_for(0, MODEL, {1: Bot(1, "expert")} if bots else {}))
    rejecting = choices.line_of((a.Reject(0),))
    lines = [rejecting, *(line for line in choices.lines if line.kind != "no_deal")]
    assert len(lines) == 2 + bots
    assert english(why(choices, rejecting, line_to_compare(lines))) == (
        "Otherwise the orange set would earn {1} about $775 a lap,"
        " with the 12 buildings that they could buy at once."
    )


def test_a_set_is_not_called_harmless_because_its_owner_is_short_of_cash_just_now():
    game = start(player(owns="19"), player(200, owns="16 18 5 15"), player(), turn=1)
    play(game, a.Offer(1, 0, a.Goods(200), a.Goods(deeds=(19,))))
    move, reason = hint(game)
    assert move.startswith("Reject")
    assert reason.startswith("Otherwise {1} would have the orange set. Once it has three houses")


def test_the_fourth_railroad_is_the_reason_and_not_the_cheap_street_that_comes_with_it():
    game = start(player(owns="5 15 25 1"), player(owns="35 6"), player(), turn=1)
    play(game, a.Offer(1, 0, a.Goods(deeds=(6, 35)), a.Goods(250)))
    move, reason = hint(game)
    assert (move.startswith("Accept"), reason.startswith("With 4 railroads")) == (True, True)


def test_a_lift_that_is_scored_with_a_deal_is_said():
    game = start(player(owns="16 18"), player(owns="19m"), turn=1)
    play(game, a.Offer(1, 0, a.Goods(deeds=(19,)), a.Goods(100)))
    assert hint(game)[0].endswith("for $100. Lift the mortgage on New York Avenue.")


@pytest.mark.parametrize("cards", [(), ("chance",)])
def test_on_the_last_try_nobody_is_told_that_they_can_stay_in_jail(cards):
    game = start(player(at=10, jail=2, jail_cards=cards), player(owns="16=5 18=5 19=5"))
    choices = choices_at(game)
    for line, other in permutations(choices.lines):
        said = english(move_of(game.table, line)) + english(why(choices, line, other))
        assert "stay" not in said.lower()


@pytest.mark.parametrize(("held", "said"), [(("", ""), True), (("31", "32"), False)])
def test_a_set_that_is_already_split_is_not_said_to_be_blocked(held, said):
    game = start(player(at=31), *(player(owns=each) for each in held), dice=[(1, 2)])
    play(game, a.Roll(0))
    choices = choices_at(game)
    buying, declining = choices.line_of((a.Buy(0),)), choices.line_of((a.Decline(0),), 0)
    assert ("Nobody else" in english(why(choices, buying, declining))) == said


def test_a_deed_that_is_worth_its_price_is_declined_only_to_get_it_for_less(hints):
    declined = 0
    for table, counsel in hints:
        line = counsel.lines[0]
        if line.kind == "decline" and counsel.lines[1:]:
            declined, deed = declined + 1, table.decision.space
            cheap = line.after.owner[deed] == 0 and line.price < SPACES[deed].price
            assert cheap or line.bid_limit < SPACES[deed].price
    assert declined > 5


def test_cash_is_kept_for_a_dear_rent_and_mortgages_count_against_building():
    game = start(player(105, at=7, owns="37 39 5 15 25"), player(owns="13"), dice=[(1, 2)])
    play(game, a.Roll(0))
    choices = choices_at(game)
    plan = (*(a.Mortgage(0, deed) for deed in (5, 15, 25)), a.Build(0, 39), a.Build(0, 37))
    holding, building = (choices.line_of((*moves, a.EndTurn(0))) for moves in ((), plan))
    # States Avenue is within a throw, and its $10 is more than the $5 that would be left.
    assert english(why(choices, holding, building)).startswith(
        "You would have $105 in cash, instead of $5. You would not need to mortgage Reading"
    )


@pytest.mark.parametrize(
    ("give", "take", "least"), [((), (), 0.03), ((19,), (), 0.05), ((19,), (24,), 0.07)]
)
def test_the_more_sets_change_hands_the_more_a_mistake_must_cost(give, take, least):
    game = start(player(owns="16 18 24"), player(owns="19 21 23"), turn=1)
    play(game, a.Offer(1, 0, a.Goods(deeds=(19,)), a.Goods(1)))
    choices = choices_at(game)
    deal = a.Counter(0, a.Goods(10, take), a.Goods(deeds=give))
    unmade = choices.grade((a.Reject(0),))._replace(other=choices.line_of((deal,)))
    made = unmade._replace(played=unmade.other, other=unmade.played)
    # Deeds that were not traded for can still be, so that takes a larger loss.
    for graded, bar in ((made, least), (unmade, least + 0.02 * bool(give))):
        losses = (0, bar - 0.001, bar + 0.001)
        verdicts = [graded._replace(chances=(0.4, 0.4 + loss)).verdict for loss in losses]
        assert verdicts == ["best", "close", "mistake"]
