"""A small bot that buys up one set at a time, and mortgages its other deeds to build on it."""

import passgo
from passgo import SET_OF, SPACES, Action, Goods, Table

RESERVE, MARKUP = 50, 1.3
COLOURS = [SET_OF[first] for first in (6, 11, 16, 21, 26, 31, 37)]
ROUTINE = ("claim", "buy", "decline", "pass", "reject", "use_card", "roll", "end_turn")
IN_DEBT = ("bankrupt", "mortgage", "sell", "sell_set")


class Collector:
    offered_in = 0

    def decide(self, table: Table, seat: int) -> Action:
        can = {o.do: o.action(seat) for o in legal(table, seat) if o.do not in ("offer", "counter")}
        spare, asked = table.players[seat].cash - RESERVE, passgo.waiting(table)
        if isinstance(asked, passgo.ForBid) and isinstance(asked.lot, int):
            return can["bid" if asked.least <= min(spare, SPACES[asked.lot].price) else "pass"]
        if isinstance(asked, passgo.ForManage) and (action := self.manage(table, seat, spare)):
            return action
        habits = IN_DEBT if isinstance(asked, passgo.ForDebt) else ROUTINE
        return next(can[do] for do in habits if do in can)

    def manage(self, table: Table, seat: int, spare: int) -> Action | None:
        owner = table.owner
        sets = [s for s in COLOURS if None not in (owner[d] for d in s) and table.level[s[0]] < 3]
        sets = [s for s in sets if owner[s[0]] == seat or not table.set_is_built(s[0])]
        missing = [[deed for deed in s if owner[deed] != seat] for s in sets]
        goal = min(missing, key=lambda deeds: sum(SPACES[d].price for d in deeds), default=[])
        price = int(SPACES[goal[0]].price * MARKUP) if goal else 200
        for option in legal(table, seat):
            whole = table.holds_set(seat, option.space) if option.space else False
            if whole and option.do in ("build", "unmortgage") and -option.cash <= spare:
                return option.action(seat)
            if option.do == "mortgage" and not whole and sets and spare < price:
                return option.action(seat)
        if goal and price <= spare and self.offered_in < table.turns:
            self.offered_in = table.turns
            offer = passgo.Offer(seat, owner[goal[0]] or 0, Goods(price), Goods(deeds=(goal[0],)))
            return None if passgo.check(table, offer) else offer
        return None


def legal(table: Table, seat: int) -> list[passgo.Option]:
    return [option for option in passgo.options(table, seat) if not option.refusal]
