"""Hints over thousands of positions: legal, never contradictory, and with reasons that are true."""

from collections import Counter
from itertools import pairwise

import pytest

from passgo.analysis.coach.coach_bots import CoachBots
from passgo.analysis.coach.hinting import CLOSE, Hinter
from passgo.analysis.coach.move_wording import move_of
from passgo.bots.bot import Bot
from passgo.bots.learned.model import SHIPPED, Model
from passgo.bots.profiles import LEVELS
from passgo.engine import actions as a
from passgo.engine.board import DEEDS, SETS, SPACES
from passgo.engine.decisions import Auction, Bill, Buying
from passgo.engine.events import AuctionOpened, Traded
from passgo.engine.game import Game
from passgo.engine.rules.rent import rent_for
from passgo.lab import referee
from passgo.playout.actions import SpaceAction
from passgo.playout.landing_odds import TURNS_A_LAP, VISITS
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
                assert limit in (None, line.limit)
                limit = line.limit
                if type(move) is a.Bid:
                    assert move.amount <= min(limit, most or limit)
                elif type(move) is a.Pass:
                    assert line.price > limit
                seen[type(move), bool(most)] += 1
            if any(type(event) is AuctionOpened for event in events):
                declined = counsel and type(move) is a.Decline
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


def sentences(said):
    return (
        [*sentences(said.args["first"]), said.args["second"]] if said.key == "coach.and" else [said]
    )


def rent_a_lap(table, deeds):
    """From one rival, by the engine's rents."""
    total = 0
    for deed in (deed for deed in deeds if not table.mortgaged[deed]):
        whole = next(each for each in SETS.values() if deed in each)
        held = sum(table.owner[each] == table.owner[deed] for each in whole)
        if SPACES[deed].house_price and table.settings.mortgage_breaks_set:
            held = 1 if table.set_is_mortgaged(deed) else held
        rent = rent_for(deed, held, table.level[deed]) * (
            7 if SPACES[deed].type == "utility" else 1
        )
        total += VISITS[deed] * rent * table.rent_percent / 100
    return total * TURNS_A_LAP


def income(table, seat, deeds=DEEDS):
    own = [deed for deed in deeds if table.owner[deed] == seat]
    return rent_a_lap(table, own) * (len(table.seats_in()) - 1)


def after(table, line):
    """The line played on the engine, with a deal accepted and a bid taken to win."""
    game = Game.from_table(table)
    last = line.actions[-1]
    if type(last) is a.Bid:
        game.table.owner[table.decision.lot] = 0
        game.table.players[0].cash -= line.price
    elif type(table.decision) is Bill and line.kind == "raise":
        game.table.stack[-1] = Bill(0, "bank", 10**9, "tax")
        play(game, *line.actions)
    else:
        play(game, *(move for move in line.actions if type(move) not in (a.Roll, a.EndTurn)))
        if type(last) in (a.Offer, a.Counter):
            play(game, a.Accept(game.table.decision.seat))
    return game.table


def about(amount):
    return pytest.approx(amount, abs=2.6)


def check_new_set(table, ends, deeds, owner, args):
    assert any(table.owner[deed] != owner for deed in deeds)
    (end, *_) = (end for end in ends if end.holds_set(owner, deeds[0]))
    lifts = sum(SPACES[deed].price * 0.55 for deed in deeds if end.mortgaged[deed])
    cash, price = end.players[owner].cash - lifts, SPACES[deeds[0]].house_price
    if args["count"]:
        assert args["count"] * price <= cash
    else:
        assert cash < price + len(deeds) or not end.houses
    if not lifts and end.settings.even_building:
        levels = [args["count"] // len(deeds)] * len(deeds)
        bounds = []
        for extra in (0, args["count"] % len(deeds) > 0):
            for deed, level in zip(deeds, levels, strict=True):
                end.level[deed] = level + extra
            bounds.append(income(end, owner, deeds))
        assert bounds[0] - 2.6 <= args["amount"] <= bounds[1] + 2.6


def check(table, lines, said):
    key, args, line = said.key.removeprefix("coach."), said.args, lines[0]
    cash, decision = table.players[0].cash, table.decision
    deeds = SETS[args["set"].key.removeprefix("set.")] if "set" in args else ()
    lot = decision.space if type(decision) is Buying else getattr(decision, "lot", None)
    theirs = [deed for deed in DEEDS if table.owner[deed] not in (None, 0)]
    ends = [after(table, each) for each in lines if each.kind not in ("stay", "bankrupt")]
    end = ends[0] if ends else table

    def held(seat, table=end):
        return sum(table.owner[deed] == seat for deed in deeds)

    if key in ("keeps", "would_leave", "shelter", "lap"):
        assert args["amount"] == about(rent_a_lap(table, theirs))
    match key:
        case "set.yours" | "set.theirs":
            check_new_set(table, ends, deeds, args.get("other", 0), args)
        case "railroads" | "utilities":
            deeds = SETS["railroad" if key == "railroads" else "utility"]
            assert (held(0), args["amount"]) == (args["count"], about(income(end, 0, deeds)))
        case "blocks":
            assert [d for d in deeds if table.owner[d] != args["other"]] == [lot]
        case "part_set" | "their_part_set":
            seat = args.get("other", 0)
            assert args["count"] in [held(seat, each) for each in ends]
            assert held(seat, table) < args["count"] <= args["total"] == len(deeds)
        case "first_of_set":
            assert (held(0, table), held(0)) == (0, 1)
        case "goes_for":
            assert args["amount"] <= SPACES[lot].price
        case "short":
            assert cash == args["cash"] < args["amount"]
        case "keep_to_build":
            assert table.holds_set(0, deeds[0])
            assert min(table.level[deed] for deed in deeds) < 5
        case "worth":
            assert args["amount"] < line.price
        case "would_leave":
            assert (
                0
                <= args["cash"]
                == cash - (line.price if line.kind == "pass" else SPACES[lot].price)
            )
        case "breaks":
            assert table.holds_set(0, deeds[0])
            assert not all(each.holds_set(0, deeds[0]) for each in ends)
        case "cash_after":
            assert args["amount"] == cash
            assert args["cash"] in [each.players[0].cash for each in ends]
        case "printed":
            # Fees are paid to the bank, and so are no part of the deal.
            changes = [each.assets(0) - table.assets(0) for each in ends]
            mortgages = any(
                table.mortgaged[d] for d in DEEDS for e in ends if e.owner[d] != table.owner[d]
            )
            assert mortgages or args["amount"] - args["cash"] in changes
        case "cheaper":
            assert line.kind in ("offer", "counter")
            assert args["amount"] > 0
        case "more_rent":
            assert args["amount"] == about(income(end, 0))
            assert args["amount"] > args["cash"]
            assert about(args["cash"]) in [income(each, 0) for each in (table, *ends)]
        case "rent_and_cash":
            assert (args["amount"], args["cash"]) == (about(income(end, 0)), end.players[0].cash)
        case "nothing_to_build":
            table.players[0].cash, rich = 10**6, table
            assert all(Game.from_table(rich).check(a.Build(0, deed)) for deed in DEEDS)
            table.players[0].cash = cash
        case "danger":
            space = args["space"]
            assert 2 <= (space - table.players[0].at) % 40 <= 12
            assert space in theirs
            rent = SPACES[space].rents[table.level[space]] * table.rent_percent / 100
            assert (args["amount"], args["cash"]) == (about(rent), end.players[0].cash)
        case "keeps":
            assert args["cash"] == end.players[0].cash
        case "no_fine":
            assert cash < 50
            assert not table.players[0].jail_cards
        case "jail_rent":
            assert (table.settings.jail_rent, args["amount"]) == (False, about(income(table, 0)))
        case "unsold":
            assert args["count"] == sum(table.owner[deed] is None for deed in DEEDS)
        case "raises":
            assert args["cash"] == end.players[0].cash - cash
            assert args["amount"] == about(income(table, 0) - income(end, 0))
        case "cannot_pay":
            assert args["cash"] == table.worth(0) < args["amount"] == decision.amount
        case "owed":
            assert (0, args["other"], args["amount"]) in [
                (c.owner, c.payer, c.amount) for c in table.claims
            ]
        case "cannot_accept":
            assert Game.from_table(table).check(a.Accept(0))
        case _:
            assert key in ("shelter", "lap", "last_piece.bid", "last_piece.pass")
    return key


def test_every_reason_is_true_of_its_position(hints):
    seen = Counter(
        check(table, counsel.lines, said)
        for table, counsel in hints
        for said in sentences(counsel.why)
    )
    assert len(seen) >= 22, seen


def counsel_at(game):
    return Hinter().counsel(
        game.table, CoachBots(Bot(0, "smartest", model=MODEL), {}, MODEL), lambda _: True
    )


def test_an_offer_that_completes_the_rivals_set_is_told_as_that():
    game = start(player(owns="19"), player(owns="16 18"), player(), turn=1)
    play(game, a.Offer(1, 0, a.Goods(250), a.Goods(deeds=(19,))))
    counsel = counsel_at(game)
    assert [line.actions for line in counsel.lines] == [(a.Reject(0),), (a.Accept(0),)]
    assert english(counsel.why) == (
        "The orange set would earn {1} about $775 a lap,"
        " with the 12 buildings that they could buy at once."
    )
    assert not counsel.close
