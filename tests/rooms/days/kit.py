from passgo.engine import actions as a
from passgo.rooms.effects import Notify
from passgo.rooms.protocol.days import DayOrders, SetDayOrders
from tests.rooms import kit

HOUR, DAY = 3600, 86_400
#: Ten spaces a throw and no doubles: the four corners but for Go to Jail, if nobody gets that far.
TENS = [(4, 6)] * 60


def over_days(*players, dice=TENS, **keys):
    return kit.table(*players, dice=dice, pace="days", **keys)


def give_orders(tab, **orders):
    tab.do(SetDayOrders, DayOrders(**orders))


def leave(*tabs, seconds=HOUR):
    for tab in tabs:
        tab.close()
    tabs[0].party.wait(seconds)


def rolls(party, seat):
    return party.actions.count(a.Roll(seat))


def told(party):
    return [(each.person, each.kind) for each in party.effects if isinstance(each, Notify)]


def replayed(party):
    record = party.record()
    game = record.new_game()
    list(record.play(game))
    return game.table
