"""The CPU time of the analysis board's questions, and how true its fair price is.

Run: python -m benchmarks.analysis_board [GAMES]
"""

import random
import statistics
import sys
import time
from collections.abc import Iterator

import msgspec

from passgo.analysis.deal_check import check_deal
from passgo.analysis.position_report import Analysis, Question
from passgo.bots.learned.model import SHIPPED, Model
from passgo.bots.live.deal_sides import with_cash
from passgo.engine.actions import Goods, Offer
from passgo.engine.board import SETS
from passgo.engine.formats.record import read_record
from passgo.engine.game import Game
from passgo.engine.rules.trade import untradable
from passgo.engine.table import Table
from passgo.lab import referee
from passgo.lab.players import seat_player
from passgo.server.jobs.analysis_tasks import encoded_analysis

GAMES = 60
PLAYERS = (2, 4, 4, 4, 6, 8)
TURNS_EACH = (6, 12, 18, 26)


def some_deal(table: Table, pick: random.Random) -> Offer | None:
    """Each side gets the other's part of one set, which completes it where that can be."""
    seat, to = pick.sample(table.seats_in(), 2)
    free = set(range(len(table.owner))) - set(untradable(table))

    def wanted(taker: int, giver: int, barred: tuple[int, ...]) -> tuple[int, ...]:
        sets = [deeds for deeds in SETS.values() if not set(deeds) & set(barred)]
        pick.shuffle(sets)
        sets.sort(key=lambda deeds: {table.owner[deed] for deed in deeds} != {taker, giver})
        parts = (tuple(d for d in deeds if table.owner[d] == giver and d in free) for deeds in sets)
        return next(filter(None, parts), ())

    take = wanted(seat, to, ())
    give = wanted(to, seat, take) if pick.random() < 0.7 else ()
    return Offer(seat, to, Goods(deeds=give), Goods(deeds=take)) if take or give else None


def questions(games: int) -> Iterator[tuple[bytes, Offer]]:
    for seed in range(games):
        players, pick = PLAYERS[seed % len(PLAYERS)], random.Random(seed)
        game = Game(players, seed=str(seed))
        bots = [seat_player("normal", seat, str(seed)) for seat in range(players)]
        for turns in TURNS_EACH:
            referee.play(game, bots, turns * players)
            if game.table.winner is None and (deal := some_deal(game.table, pick)):
                names = [{"name": f"Seat {seat}"} for seat in range(players)]
                record = {"format": 1, "players": names, "position": game.position()}
                yield msgspec.json.encode(record), deal


def has_even_price(record: bytes, deal: Offer, model: Model) -> bool:
    table = read_record(record).new_game().table
    least, most = -table.worth(deal.to), table.worth(deal.seat)
    prices = range(least // 10 * 10, most + 1, 10)
    offers = (Offer(deal.seat, deal.to, *with_cash(deal.give, deal.take, cash)) for cash in prices)
    checks = (check_deal(table, offer, model) for offer in offers)
    return any(check.after and check.favours is None for check in checks)


def main() -> None:
    model = Model.load(SHIPPED)
    taken: dict[str, list[float]] = {"chances": [], "deal": [], "hint": []}
    even = denied = 0
    for record, deal in questions(int(sys.argv[1]) if sys.argv[1:] else GAMES):
        asked = {
            "chances": Question(lines=False),
            "hint": Question(),
            "deal": Question(lines=False, deal=deal),
        }
        for kind, question in asked.items():
            started = time.process_time()
            answer = encoded_analysis(record, question, model)
            taken[kind].append(1000 * (time.process_time() - started))
        found = msgspec.json.decode(answer, type=Analysis)
        if found.deal and (fair := found.deal.fair):
            even += fair.even
            denied += not fair.even and has_even_price(record, deal, model)
    for kind, times in taken.items():
        median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{kind}: median {median:.0f} ms, p95 {p95:.0f} ms, most {max(times):.0f} ms")
    print(f"{len(taken['deal'])} deals, of which {even} have an even price")
    print(f"Trying every $10 finds one for {denied} of the others")


if __name__ == "__main__":
    main()
