"""The arena's limits on offers, and its figures on deals."""

import pytest

from passgo import Accept, Counter, EndTurn, Goods, Offer, Reject, Roll, Timeout
from passgo.bots.bot import Choice
from passgo.lab.deal_figures import DealWatcher
from passgo.lab.faults import Faults
from passgo.lab.offer_limited_player import OfferLimitedPlayer, offer_counter
from passgo.text.phrase import verbatim
from tests.engine.kit import player, start
from tests.lab.kit import arena, passgo

ASK = Offer(0, 1, Goods(1), Goods(0, (19,)))


class Pesters:
    def decide(self, table, seat):
        held = table.deeds_of(1 - seat)
        if held and type(table.decision).__name__ == "Rolling":
            return Offer(seat, 1 - seat, Goods(1), Goods(0, (held[0],)))
        return Timeout(seat)


class LimitedGame:
    """Plays the actions that it is given, under the limits."""

    def __init__(self, game):
        self.game, self.faults = game, Faults()
        self.seats = [OfferLimitedPlayer(self, self.faults) for _ in range(2)]

    def decide(self, table):
        return Choice(self.meant, verbatim(""))

    def play(self, *actions):
        for self.meant in actions:
            action = self.seats[self.meant.seat].decide(self.game.table).action
            offer_counter(self.game.table, self.seats)(action, self.game.apply(action))
        return action


def test_five_offers_a_round_and_five_more_in_a_debt():
    game = LimitedGame(start(player(10, owns="39"), player(owns="19"), dice=[(1, 3)]))
    game.play(*[ASK, Reject(1)] * 5, Roll(0), *[ASK, Reject(1)] * 5)
    assert game.faults.count == 0
    assert game.play(ASK) == Timeout(0)
    assert "all your offers for this round. Position: {" in game.faults.first


def test_a_new_round_brings_new_offers():
    game = LimitedGame(start(player(), player(owns="19"), dice=[(4, 6), (4, 6)]))
    assert game.play(*[ASK, Reject(1)] * 5, ASK) == Timeout(0)
    assert game.play(EndTurn(0), Roll(1), EndTurn(1), ASK) == ASK


def test_six_counters_an_offer():
    game = LimitedGame(start(player(), player(owns="19")))
    dear, cheap = Counter(1, Goods(0, (19,)), Goods(900)), Counter(0, ASK.give, ASK.take)
    assert game.play(ASK, *[dear, cheap] * 3) == cheap
    assert game.play(dear) == Timeout(1)


@pytest.mark.parametrize(("flag", "limited"), [("--offer-limits", True), ("", False)])
def test_the_limits_are_an_option(flag, limited):
    line = f"{__name__}:Pesters easy --games 1 --max-turns 2 --set dealt_deeds=2 {flag}"
    report = arena(line)
    assert (report["players"][0]["deals"]["offers"] == 5) is limited
    assert ("all your offers" in report["stderr"]) is limited


def test_each_figure_of_a_haggle():
    game = start(player(owns="16 18 24 5"), player(owns="19 21 23 15 25 35"))
    watcher = DealWatcher(game.table)
    for action in [
        ASK,
        Reject(1),
        Offer(0, 1, Goods(50), ASK.take),
        Counter(1, Goods(0, (19,)), Goods(500, (24,))),
        Counter(0, Goods(70, (24,)), Goods(0, (19,))),
        Accept(1),
        Offer(0, 1, Goods(0, (5,)), Goods(300)),
        Accept(1),
    ]:
        watcher(action, game.apply(action))
    both = {"counters": 1, "deals": 2, "sets_gained": 1, "sets_given": 1}
    assert +watcher.figures[0] == {
        **both, "offers": 3, "offers_accepted": 1, "offers_countered": 1, "counters_accepted": 1,
        "deeds_gained": 1, "deeds_given": 2, "cash_paid": 70, "cash_received": 300,
    }  # fmt: skip
    assert +watcher.figures[1] == {
        **both, "offers_received": 3, "deeds_gained": 2, "deeds_given": 1, "cash_paid": 300,
        "cash_received": 70,
    }  # fmt: skip
    assert [watcher.most_asks(seat) for seat in range(2)] == [2, 0]


def test_one_players_gains_are_the_others_losses():
    line = "normal:trader hard --games 6"
    first, second = (each["deals"] for each in arena(line)["players"])
    for mine, theirs in [
        ("offers", "offers_received"),
        ("deals", "deals"),
        ("sets_gained", "sets_given"),
        ("deeds_gained", "deeds_given"),
        ("cash_paid", "cash_received"),
    ]:
        assert first[mine] == second[theirs] > 0
    rows = [row.split() for row in passgo(f"arena --jobs 1 {line}").stdout.splitlines()]
    assert ["deals", *[f"{first['deals'] / 6:.2f}"] * 2] in rows
