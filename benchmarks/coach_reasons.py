"""Checks a reason of the coach's against the engine, with none of the coach's own sums."""

from collections.abc import Iterable
from typing import Any

from passgo.analysis.coach.candidate import DEALS, Line
from passgo.engine import actions as a
from passgo.engine.board import DEEDS, HOTEL, JAIL_FINE, LIFT, SETS, SPACES
from passgo.engine.decisions import Auction, Bill, Buying, Proposal, Rolling
from passgo.engine.game import Game
from passgo.engine.rules.auction import least_bid
from passgo.engine.rules.rent import rent_for
from passgo.engine.table import Table
from passgo.playout.actions import SpaceAction
from passgo.playout.landing_odds import TURNS_A_LAP, VISITS
from passgo.text.phrase import Phrase

#: Incomes are told to the nearest $5.
_ROUNDING = 2.6


def sentences(said: Phrase) -> list[Phrase]:
    parts = (part for part in said.args.values() if isinstance(part, Phrase))
    return (
        [each for part in parts for each in sentences(part)] if said.key == "coach.and" else [said]
    )


def _rent_a_lap(table: Table, deeds: Iterable[int]) -> float:
    """From one rival."""
    total = 0.0
    for deed in (deed for deed in deeds if not table.mortgaged[deed]):
        whole = next(each for each in SETS.values() if deed in each)
        held = sum(table.owner[each] == table.owner[deed] for each in whole)
        if SPACES[deed].house_price and table.settings.mortgage_breaks_set:
            held = 1 if table.set_is_mortgaged(deed) else held
        throw = 7 if SPACES[deed].type == "utility" else 1
        total += VISITS[deed] * rent_for(deed, held, table.level[deed]) * throw
    return total * TURNS_A_LAP * table.rent_percent / 100


def _income(table: Table, seat: int, deeds: Iterable[int] = DEEDS) -> float:
    own = [deed for deed in deeds if table.owner[deed] == seat]
    return _rent_a_lap(table, own) * (len(table.seats_in()) - 1)


def _lot(table: Table) -> Any:
    decision = table.decision
    return decision.space if type(decision) is Buying else getattr(decision, "lot", None)


def _played(table: Table, seat: int, line: Line) -> Table:
    """The line played on the engine, with a deal accepted and an auction ending as forecast."""
    game = Game.from_table(table)
    end = game.table
    if line.kind == "raise":
        end.stack[-1] = Bill(seat, "bank", 10**9, "tax")
    for action in line.actions:
        if type(action) is a.Accept:
            _accept(game, action)
        elif isinstance(action, SpaceAction) or line.kind in DEALS:
            game.apply(action)
    if line.kind in ("offer", "counter") and type(end.decision) is Proposal:
        _accept(game, a.Accept(end.decision.seat))
    sold = type(lot := _lot(table)) is int and line.kind in ("buy", "decline", "bid", "pass")
    if sold and (buyer := line.after.owner[lot]) >= 0:
        end.owner[lot] = buyer
        end.players[buyer].cash -= line.price
    return end


def _accept(game: Game, accept: a.Accept) -> None:
    """The debts that the deal may let someone pay are no part of it."""
    game.table.stack[:-1] = [Rolling(game.table.turn)]
    game.apply(accept)


def _near(told: int, true: float) -> bool:
    return abs(told - true) <= _ROUNDING


def _is_true_of_new_set(end: Table, owner: int, deeds: tuple[int, ...], args: Any) -> bool:
    if not end.holds_set(owner, deeds[0]):
        return False
    end = end.copy()
    cash = end.players[owner].cash - end.owed(owner)
    for deed in deeds:
        cash -= LIFT[deed] * end.mortgaged[deed]
        end.mortgaged[deed], end.level[deed] = False, 3
    if "count" not in args:
        return _near(args["amount"], _income(end, owner, deeds))
    count, bounds = args["count"], []
    evenly = (count // len(deeds), -(-count // len(deeds)))
    for level in evenly if end.settings.even_building else (0, HOTEL):
        for deed in deeds:
            end.level[deed] = level
        bounds.append(_income(end, owner, deeds))
    affordable = count * SPACES[deeds[0]].house_price <= cash
    return bool(affordable and bounds[0] - _ROUNDING <= args["amount"] <= bounds[1] + _ROUNDING)


class Reason:
    """Each sentence must be true of `line` or, where it says so, of `other`, and favour `line`."""

    def __init__(self, table: Table, seat: int, line: Line, other: Line | None) -> None:
        self.table, self.seat, self.line, self.other = table, seat, line, other or line
        self.better = _played(table, seat, line)
        self.worse = _played(table, seat, other) if other else table
        # Building can follow either making an offer or making none.
        if other and line.kind == "offer" != other.kind:
            self.worse = table
        elif other and other.kind == "offer" != line.kind:
            self.better = table

    def holds(self, said: Phrase) -> bool:
        key, args = said.key.removeprefix("coach."), dict[str, Any](said.args)
        checks = (self._of_deeds, self._of_cash, self._of_sale, self._of_jail, self._of_rest)
        verdicts = (check(key, args) for check in checks)
        return next((verdict for verdict in verdicts if verdict is not None), False)

    def _of_deeds(self, key: str, args: Any) -> Any:
        table, seat, better, worse = self.table, self.seat, self.better, self.worse
        if self.line.kind == "buy" and better.owner == worse.owner and key != "more_rent":
            worse = table
        family, _, whose = key.partition(".")
        name = {"railroads": "railroad", "utilities": "utility"}.get(family)
        deeds = SETS[name or args["set"].key.removeprefix("set.")] if name or "set" in args else ()
        owner = args.get("other", seat)
        rich, poor = (better, worse) if owner == seat else (worse, better)

        def held(at: Table, by: int = owner) -> int:
            return sum(at.owner[deed] == by for deed in deeds)

        match family:
            case "set":
                return held(poor) < len(deeds) and _is_true_of_new_set(rich, owner, deeds, args)
            case "railroads" | "utilities":
                return held(poor) < held(rich) == args["count"] and (
                    whose == "held"
                    or (
                        _near(args["amount"], _income(rich, owner, deeds))
                        and _near(args["cash"], _income(poor, owner, deeds))
                        and args["amount"] > args["cash"]
                    )
                )
            case "part_set" | "their_part_set":
                return held(poor) < held(rich) == args["count"] < args["total"] == len(deeds)
            case "breaks" | "breaks_theirs":
                return held(poor) < held(rich) == held(table) == len(deeds)
            case "blocks":
                lacking = [deed for deed in deeds if table.owner[deed] != owner]
                return lacking == [args["space"]] and better.owner[args["space"]] == seat
            case "first_of_set":
                return held(better) == 1 and all(table.owner[deed] is None for deed in deeds)
            case "to_trade":
                return all(
                    better.owner[deed] == seat != worse.owner[deed] for deed in args["deeds"]
                )
            case "keep_to_build":
                return held(better) == len(deeds) and min(better.level[d] for d in deeds) < HOTEL
            case "more_rent":
                figures = ((args["amount"], better), (args["cash"], worse))
                true = all(_near(told, _income(at, seat)) for told, at in figures)
                return true and args["amount"] > args["cash"]
        return None

    def _of_cash(self, key: str, args: Any) -> Any:
        seat, line, other = self.seat, self.line, self.other
        now, more, less = (at.players[seat].cash for at in (self.table, self.better, self.worse))
        match key:
            case "no_mortgage":
                return all(
                    self.better.owner[deed] == seat
                    and self.worse.mortgaged[deed]
                    and not (self.better.mortgaged[deed] or self.table.mortgaged[deed])
                    for deed in args["deeds"]
                )
            case "more_cash":
                return args["cash"] == more > less == args["amount"]
            case "cash_after":
                after = more if line.kind in DEALS else less
                return more > less and (args["amount"], args["cash"]) == (now, after)
            case "cheaper":
                partner = (at.players[args["other"]].cash for at in (self.worse, self.better))
                same = self.better.owner == self.worse.owner
                paid = next(partner) - next(partner)
                return (
                    same
                    and args["amount"] > 0
                    and (paid == args["amount"] or other.kind == "accept")
                )
            case "danger" | "dear_stop":
                space, table = args["space"], self.better
                steps = (space - table.players[seat].at) % len(SPACES)
                in_reach = key == "dear_stop" or 2 <= steps <= 12
                throws = TURNS_A_LAP * VISITS[space]
                rent = _rent_a_lap(table, [space]) / throws
                theirs = table.owner[space] not in (None, seat)
                return in_reach and theirs and _near(args["amount"], rent) and more >= less
            case "raises" | "raises_only":
                rent = _income(self.better, seat)
                return args["cash"] == more - now and _near(args.get("amount", 0), rent)
            case "no_building_cash":
                return now == args["cash"] < args["amount"]
        return None

    def _of_sale(self, key: str, args: Any) -> Any:
        table, seat, line, other, lot = (
            self.table,
            self.seat,
            self.line,
            self.other,
            _lot(self.table),
        )
        if type(lot) is not int:
            return None
        decision = table.decision
        asked = least_bid(table, decision) if type(decision) is Auction else SPACES[lot].price
        buyers, prices = (self.better.owner[lot], self.worse.owner[lot]), (line.price, other.price)
        match key:
            case "goes_for" | "dearer":
                told = (args["amount"], args["cash"])
                return buyers == (seat, seat) and told == prices and line.price < other.price
            case "bid_up":
                true = buyers == (args["other"],) * 2 and (args["amount"], args["cash"]) == prices
                return true and line.price > other.price
            case "worth":
                cost = other.price if buyers[1] == seat else asked
                return buyers[0] != seat and line.worth == args["amount"] < args["cash"] == cost
            case "worth_bidding":
                return line.kind != "pass" and line.bid_limit <= args["amount"] == line.worth
            case "keeps_cash":
                return buyers[0] != seat == buyers[1] and args["amount"] == other.price
            case "short":
                return table.players[seat].cash == args["cash"] < args["amount"] == asked
        return None

    def _of_jail(self, key: str, args: Any) -> Any:
        table, seat, stays = self.table, self.seat, self.line.kind == "stay"
        player, theirs = (
            table.players[seat],
            [d for d in DEEDS if table.owner[d] not in (None, seat)],
        )
        last_try, cost = player.jail == 2, _rent_a_lap(table, theirs)
        match key:
            case "shelter":
                return stays and not last_try and _near(args["amount"], cost)
            case "lap":
                return not stays and _near(args["amount"], cost) and args["cash"] > args["amount"]
            case "jail_rent":
                lost = _near(args["amount"], _income(table, seat))
                return not stays and not table.settings.jail_rent and lost
            case "unsold":
                return not stays and args["count"] == sum(table.owner[d] is None for d in DEEDS)
            case "moving":
                return not stays and not last_try
            case "last_try":
                return last_try
            case "throw_again":
                return self.line.actions[-1] == a.PayFine(seat)
            case "doubles_save.fine" | "doubles_save.card":
                return stays and (key.endswith("fine") or bool(player.jail_cards))
            case "no_fine":
                return player.cash < JAIL_FINE and not player.jail_cards
            case "card_saves":
                return a.UseCard(seat) in self.line.actions or bool(
                    self.better.players[seat].jail_cards
                )
            case "card_kept":
                return bool(player.jail_cards) and self.line.actions[-1] == a.PayFine(seat)
        return None

    def _of_rest(self, key: str, args: Any) -> Any:
        table, seat, line = self.table, self.seat, self.line
        match key:
            case "nothing_to_build":
                rich = Game.from_table(table)
                rich.table.players[seat].cash = 10**6
                return all(rich.check(a.Build(seat, deed)) for deed in DEEDS)
            case "cannot_pay":
                return args["cash"] == table.worth(seat) < args["amount"]
            case "owed":
                claims = [(each.owner, each.payer, each.amount) for each in table.claims]
                return (seat, args["other"], args["amount"]) in claims
            case "cannot_accept":
                return bool(Game.from_table(table).check(a.Accept(seat)))
            case "see_throw" | "hold_cash":
                return line.kind == "hold"
            case "then_build":
                return line.kind == "offer" and self.other.gain < -line.gain
            case "lifted":
                return any(type(action) is a.Unmortgage for action in line.actions)
            case "even":
                return line.gain - self.other.gain < 0.03
            case "last_piece.bid" | "last_piece.pass":
                return type(_lot(table)) is str
        return None
