"""What must hold after every action of every game."""

from collections import Counter

from passgo.engine import actions as a
from passgo.engine.board import DECKS, DEEDS, JAIL, SET_OF, SETS, SPACES
from passgo.engine.events import BidPlaced, FellShort, Moved, Paid, RentNoted, Threw, TurnBegan
from passgo.engine.options import options
from passgo.engine.rules.rent import rent_of
from passgo.engine.view import ForDebt, view
from tests.engine.kit import only

_BARE = (
    *(a.Roll, a.PayFine, a.UseCard, a.EndTurn, a.Buy, a.Decline, a.Pass, a.Claim),
    *(a.Accept, a.Reject, a.Withdraw, a.Bankrupt, a.Resign),
)
_ON_A_DEED = (a.Build, a.Sell, a.SellSet, a.Mortgage, a.Unmortgage)
#: Each seat's actions that need no amount or terms.
SIMPLE_ACTIONS = [
    [kind(seat) for kind in _BARE] + [kind(seat, deed) for kind in _ON_A_DEED for deed in DEEDS]
    for seat in range(8)
]


def purses(game):
    return {"pot": game.table.pot} | {s: p.cash for s, p in enumerate(game.table.players)}


def check_money(before, events, game):
    """The payments, replayed on the purses `before`, give those of `game`, with no overdraft."""
    ledger = dict(before)
    for paid in only(Paid, events):
        assert type(paid.amount) is int, paid
        assert paid.amount > 0, paid
        if paid.payer != "bank":
            ledger[paid.payer] -= paid.amount
            assert ledger[paid.payer] >= 0, f"{paid} overdraws"
        if paid.payee != "bank":
            ledger[paid.payee] += paid.amount
    assert ledger == purses(game), f"the payments give {ledger}, not {purses(game)}"


def check_house_rules(before, action, events, game):
    """`before` is the table that the action was played at."""
    table, settings = game.table, game.table.settings
    percent = 110 if isinstance(action, a.Inflate) else before.rent_percent
    for turn in only(TurnBegan, events):
        if percent > 100 or 0 < settings.inflation_from <= turn.number:
            percent = min(1_000_000, -(-percent * 11 // 10))
    assert table.rent_percent == percent, "rents rose by the wrong amount"

    ones = [t for t in only(Threw, events) if t.dice == (1, 1) and t.purpose != "utility"]
    bonus = sum(paid.amount for paid in only(Paid, events) if paid.why == "snake_eyes")
    assert bonus == settings.snake_eyes * len(ones), "the wrong bonus for snake eyes"

    for seat, player in enumerate(before.players):
        walked = sum(move.steps for move in only(Moved, events) if move.seat == seat)
        barred = player.first_lap and player.at + walked < 40 and not table.players[seat].out
        assert table.players[seat].first_lap == barred, f"seat {seat} has the wrong lap"
    if isinstance(action, (a.Buy, a.Decline)):
        assert not before.players[action.seat].first_lap, "an offer on the first lap"

    if only(Moved, events) and not settings.jail_rent:
        owners = [paid.payee for paid in only(Paid, events) if paid.why == "rent"]
        owners += [noted.owner for noted in only(RentNoted, events)]
        assert all(before.players[owner].jail is None for owner in owners), "rent in jail"


def check_buildings(game):
    table = game.table
    assert table.houses + sum(n for n in table.level if n < 5) == 32, "houses were made or lost"
    assert table.hotels + table.level.count(5) == 12, "hotels were made or lost"
    assert min(table.houses, table.hotels, *table.level) >= 0, "a negative count of buildings"
    for name, deeds in SETS.items():
        levels = [table.level[deed] for deed in deeds]
        even = max(levels) - min(levels) <= 1
        assert even or not table.settings.even_building, f"{name} is uneven"
        if any(levels):
            owners = {table.owner[deed] for deed in deeds}
            assert SPACES[deeds[0]].type == "street", f"{name} has buildings"
            assert len(owners - {None}) == len(owners) == 1, f"{name} is built and split"
            assert not any(table.mortgaged[deed] for deed in deeds), f"{name} is built on credit"


def check_cards(game):
    for deck, cards in DECKS.items():
        held = ["jail_card" for p in game.table.players for card in p.jail_cards if card == deck]
        found = Counter([*game.luck.piles[deck].cards, *held])
        assert found == Counter(cards), f"{deck} has gained or lost a card"


def check_players(game):
    table = game.table
    for seat, player in enumerate(table.players):
        assert player.jail is None or player.at == JAIL, f"seat {seat} is jailed elsewhere"
        may_be_barred = not (table.settings.buy_on_first_lap or player.out)
        assert may_be_barred or not player.first_lap, f"seat {seat} is on a first lap"
        if player.out:
            has = player.cash or player.jail_cards or player.jail is not None or seat in table.owner
            assert not has, f"seat {seat} is out and has something"
            assert all(seat not in (c.owner, c.payer) for c in table.claims), "a stale claim"
    assert all(table.owner[d] is not None for d in DEEDS if table.mortgaged[d]), "a bank mortgage"


def check_someone_can_act(game):
    table, asked = game.table, game.waiting()
    left = table.seats_in()
    if len(left) == 1:
        assert (asked, table.winner) == (None, left[0]), "the last player has not won"
        return
    assert table.winner is None, "a winner among several"
    assert asked.seats, "the game waits on nobody"
    for seat in range(len(table.players)):
        timed = game.check(a.Timeout(seat)) is None
        assert timed == (seat in asked.seats), f"seat {seat}: timeout and waiting disagree"
    for seat in asked.seats:
        ways_on = [o for o in game.options(seat) if not o.refusal and o.do != "offer"]
        assert ways_on, f"seat {seat} is stuck"
    if isinstance(asked, ForDebt):
        assert table.players[asked.seats[0]].cash < asked.amount, "a debt that the cash covers"


def check_options(game, seat):
    """The options are exactly the legal simple actions, and each does what it says."""
    assert game.options(seat) == options(game.table, seat), "a kept option is out of date"
    listed = set()
    for option in game.options(seat):
        if option.do in ("offer", "counter"):
            continue
        action = option.action(seat)
        refusal = game.check(action)
        assert option.refusal == (refusal and refusal.reason), f"{option} has the wrong reason"
        if refusal:
            continue
        trial = game.copy()
        events = trial.apply(action)
        assert option.cash == _cash_change(action, events), f"{option} misstates its cost"
        if option.rent is not None and not only(BidPlaced, events):
            # A sale that settles a debt can end the turn, and so raise the rents.
            trial.table.rent_percent = game.table.rent_percent
            assert option.rent == rent_of(trial.table, option.space), f"{option}: wrong rent"
        if isinstance(action, a.Bid):
            _check_bid_range(game, action, option)
        elif isinstance(action, a.SellSet):
            # One option stands for the set, whichever street names it.
            listed.update(a.SellSet(seat, street) for street in SET_OF[action.space])
        else:
            listed.add(action)
    legal = {action for action in SIMPLE_ACTIONS[seat] if not game.check(action)}
    assert listed == legal, f"options and rules disagree on {listed ^ legal}"


def _cash_change(action, events):
    """What the action itself costs or brings, leaving aside all that follows from it."""
    paid = only(Paid, events)
    if isinstance(action, (a.Bid, a.Build)) and (bids := only(BidPlaced, events)):
        return -bids[0].amount
    if isinstance(action, a.Claim):
        return (paid or only(FellShort, events))[0].amount
    if isinstance(action, a.Accept):
        own = [p for p in paid if p.why == "trade" or (p.why == "interest" and p.space)]
    else:
        own = paid[:1] if isinstance(action, (*_ON_A_DEED, a.Buy, a.PayFine)) else []
    return sum(p.amount * ((p.payee == action.seat) - (p.payer == action.seat)) for p in own)


def _check_bid_range(game, bid, option):
    step = game.table.settings.bid_step
    amounts = (option.least - step, option.most, option.most + step)
    allowed = [not game.check(a.Bid(bid.seat, amount, bid.space)) for amount in amounts]
    assert allowed == [False, True, False], f"{option} has the wrong range"


def check_view(game):
    """What it keeps from earlier views is still true."""
    table, seen = game.table, game.view()
    assert seen.deeds == view(table).deeds
    sums = [(table.assets(seat), table.worth(seat)) for seat in range(len(table.players))]
    assert [(player.assets, player.worth) for player in seen.players] == sums


def check_table(game):
    check_view(game)
    check_buildings(game)
    check_cards(game)
    check_players(game)
    check_someone_can_act(game)
