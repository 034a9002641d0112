"""The friendly bot: it buys nothing at its price, stops bidding early, and takes any even deal."""

from passgo.analysis.lesson.setup import LEARNER, TEACHER
from passgo.bots.live.debts import raise_plan
from passgo.engine import actions as a
from passgo.engine.board import JAIL_FINE, SPACES
from passgo.engine.decisions import Auction, Bill, Decision, Proposal
from passgo.engine.rules.auction import least_bid
from passgo.engine.rules.rulebook import timeout_action
from passgo.engine.table import Table

_BIDS = (50, 90)


def move_at(table: Table, decision: Decision) -> a.Action:
    if isinstance(decision, Auction):
        return _bid(table, decision)
    if isinstance(decision, Proposal) and shortfall(decision.give, decision.take) <= 0:
        return a.Accept(TEACHER)
    if isinstance(decision, Bill):
        plan = raise_plan(table, TEACHER, decision.amount)
        return plan[0] if plan else a.Bankrupt(TEACHER)
    return timeout_action(decision, TEACHER)


def _bid(table: Table, auction: Auction) -> a.Action:
    """Never so much that the learner could not outbid it, and still pay to leave jail."""
    most = table.players[TEACHER].cash
    if LEARNER not in auction.passed:
        most = min(most, table.players[LEARNER].cash - JAIL_FINE - table.settings.bid_step)
    bids = _BIDS if auction.leader is not None else (_BIDS[0], least_bid(table, auction))
    bid = next((bid for bid in bids if auction.high < bid <= most), None)
    return a.Bid(TEACHER, bid) if bid else a.Pass(TEACHER)


def shortfall(give: a.Goods, take: a.Goods) -> int:
    """How much more the learner takes than gives, at printed prices."""
    return _price(take) - _price(give)


def _price(goods: a.Goods) -> int:
    deeds = sum(SPACES[deed].price for deed in goods.deeds)
    return goods.cash + deeds + JAIL_FINE * len(goods.jail_cards)
