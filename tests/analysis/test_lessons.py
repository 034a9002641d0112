"""Each player's mistakes, best move and accuracy."""

import pytest

from passgo.analysis.coach.choices import Choices
from passgo.analysis.coach.coach_bots import coach_for
from passgo.analysis.review import review
from passgo.bots.bot import Bot
from passgo.bots.learned.model import SHIPPED, Model
from passgo.engine import actions as a
from passgo.engine.actions import Goods
from passgo.engine.formats.record import write_record
from passgo.engine.game import Game
from passgo.lab import referee
from passgo.lab.players import seat_player
from tests.engine.kit import play, player, start

MODEL = Model.load(SHIPPED)


def reports(game, *actions, bot=None):
    play(game, *actions)
    seats = [{"name": "Ada"}, *[{"name": "Cog", "bot": bot}] * (len(game.table.players) - 1)]
    return review(write_record(game, seats, actions, secrets=True), MODEL).players


def test_selling_the_last_of_a_set_cheaply_is_one_players_mistake_and_the_others_best_move():
    game = start(player(owns="16 18"), player(owns="19"), player())
    ada, bo, cy = reports(game, a.Offer(0, 1, Goods(200), Goods(deeds=(19,))), a.Accept(1))
    (mistake,) = bo.mistakes
    assert (mistake.step, mistake.other_actions, mistake.can_retry) == (1, [a.Reject(1)], True)
    assert mistake.played == "Accept $200 from {0} for New York Avenue."
    assert mistake.points == pytest.approx(100 * (mistake.other_chance - mistake.chance), abs=0.1)
    assert mistake.why.startswith("Otherwise the orange set would earn {0}")
    assert (ada.mistakes, ada.best_move.other, ada.accuracy) == ([], "Roll.", 100)
    assert (bo.accuracy < 10, cy.accuracy, cy.decisions) == (True, None, 0)


def test_a_set_left_unbuilt_turn_after_turn_is_named_once():
    rivals = player(600, at=8, owns="21=2 23=2 24=2")
    game = start(player(owns="16 18 19", at=7), rivals, dice=[(1, 2), (4, 6), (4, 6)])
    moves = (a.Roll(0), a.EndTurn(0), a.Roll(1), a.EndTurn(1), a.Roll(0), a.EndTurn(0))
    (mistake,) = reports(game, *moves)[0].mistakes
    assert mistake.played == "End the turn."
    assert mistake.other.endswith("on the orange set. End the turn.")


@pytest.mark.parametrize(("bot", "missed"), [("easy", 1), (None, 0), ("textbook", 0)])
def test_a_deal_is_missed_only_if_one_of_our_bots_would_have_taken_it(bot, missed):
    game = start(player(owns="16 18", at=7), player(owns="19"), dice=[(1, 2)])
    ada = reports(game, a.Roll(0), a.EndTurn(0), bot=bot)[0]
    assert [type(each.other_actions[0]) for each in ada.mistakes] == [a.Offer] * missed


def test_haggling_and_the_clocks_moves_are_no_mistakes():
    def offer(cash):
        return a.Offer(1, 0, Goods(0, (19,)), Goods(cash))

    for answers, mistakes in (
        ((a.Reject(0),), 1),
        ((a.Timeout(0),), 0),
        ((a.Reject(0), offer(100), a.Accept(0)), 0),
    ):
        game = start(player(owns="16 18"), player(owns="19"), turn=1)
        assert len(reports(game, offer(200), *answers)[0].mistakes) == mistakes


def test_a_declined_deed_is_one_mistake_and_none_if_it_was_then_won_for_less():
    for bids, mistakes in (((a.Bid(0, 5), a.Pass(1)), 0), ((a.Pass(0), a.Bid(1, 5)), 1)):
        game = start(player(owns="16 18", at=16), player(), dice=[(1, 2)])
        ada = reports(game, a.Roll(0), a.Decline(0), *bids)[0]
        assert len(ada.mistakes) == mistakes
        assert all("New York Avenue" in each.other for each in ada.mistakes)


def test_rent_that_was_never_asked_for_is_a_mistake():
    owner = player(100, owns="37=3 39=3")
    game = start(owner, player(at=36), player(), dice=[(1, 2), (4, 6)], turn=1, rent="ask")
    (mistake,) = reports(game, a.Roll(1), a.EndTurn(1), a.Roll(2))[0].mistakes
    assert (mistake.other, mistake.can_retry) == ("Ask for the rent.", False)


def test_in_a_whole_game_each_better_move_was_legal_and_the_weak_are_less_accurate():
    names, game, actions = ["easy", "smartest", "textbook", "random"], Game(4, seed="lessons"), []
    bots = [seat_player(name, seat, model=MODEL) for seat, name in enumerate(names)]
    referee.play(game, bots, 300, [lambda action, _: actions.append(action)])
    record = write_record(game, [{"name": n, "bot": n} for n in names], actions, secrets=True)
    players = review(record, MODEL).players
    for each in players:
        losses = [mistake.points for mistake in each.mistakes]
        assert losses == sorted(losses, reverse=True)[:3]
        for mistake in each.mistakes:
            game = record.new_game()
            list(zip(range(mistake.step), record.play(game), strict=False))
            play(Game.from_table(game.table), *mistake.other_actions)
            assert mistake.points >= 3
    assert sum(len(each.mistakes) for each in players) > 3
    assert max(players[0].accuracy, players[2].accuracy) < players[1].accuracy <= 100


def test_a_small_loss_is_no_mistake_but_is_still_there_to_try_again():
    game = start(*[player(at=9)] * 6, dice=[(1, 2)], auctions=False)
    ada = reports(game, a.Roll(0), a.Decline(0))[0]
    assert (ada.mistakes, ada.try_next.other_actions) == ([], [a.Buy(0)])
    assert 0.5 <= ada.try_next.points < 3


def test_buying_a_deed_is_nobodys_best_move():
    game = start(player(owns="16 18", at=16), player(), dice=[(1, 2)], auctions=False)
    ada = reports(game, a.Roll(0), a.Buy(0))[0]
    assert (ada.decisions, ada.best_move, ada.try_next) == (1, None, None)


def test_a_good_deal_is_praised_against_no_deal_and_not_against_one_that_nobody_made():
    game = start(player(owns="16 18 21 23", at=7), player(owns="19 24"), dice=[(1, 2)])
    play(game, a.Roll(0))
    first, second, *_ = Choices(game.table, coach_for(0, MODEL, {1: Bot(1, "easy")})).lines
    assert (first.kind, second.kind) == ("offer", "offer")
    moves = (a.Roll(0), *first.actions, a.Accept(1))
    play(game, *moves[1:])
    seats = [{"name": "Ada"}, {"name": "Cog", "bot": "easy"}]
    told = review(write_record(game, seats, moves, secrets=True), MODEL)
    best = told.players[0].best_move
    assert (best.played_actions, best.other_actions[-1]) == ([*first.actions], a.EndTurn(0))
    assert "set would" in best.why
