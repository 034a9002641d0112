"""`hustler`: plays as Normal, and hunts for weak trading."""

from random import Random

from passgo.bots.bot import Bot, Choice
from passgo.engine.actions import EndTurn, Goods, Offer
from passgo.engine.board import SPACES
from passgo.engine.rules import rulebook
from passgo.engine.table import Table
from passgo.playout.deed_masks import SET_AT, STREETS, completed, deeds_in, holdings_of
from passgo.text.phrase import verbatim

_TRIES_A_TURN = 3
_KEEP = 150


class Hustler:
    def __init__(self, seat: int, seed: str) -> None:
        self._seat = seat
        self._normal = Bot(seat, "normal", seed=seed)
        self._random = Random(f"{seed}:{seat}")
        self._turn = 0
        self._tries: list[Offer] = []

    def decide(self, table: Table) -> Choice:
        choice = self._normal.decide(table)
        if not isinstance(choice.action, EndTurn):
            return choice
        if table.turns != self._turn:
            self._turn = table.turns
            self._tries = [self._random.choice(kind) for kind in self._hustles(table) if kind]
            del self._tries[_TRIES_A_TURN:]
        while self._tries:
            offer = self._tries.pop()
            if not rulebook.check(table, offer):
                return Choice(offer, verbatim("They may fall for it."))
        return choice

    def _hustles(self, table: Table) -> tuple[list[Offer], list[Offer], list[Offer]]:
        """Lowballs, pieces of a set at just over the price, and junk at a dear one."""
        seat, random, holdings = self._seat, self._random, holdings_of(table)
        mine, spare = holdings.held[seat], table.players[seat].cash - _KEEP
        lowballs, pieces, junk = [], [], []
        for rival in table.seats_after(seat):
            for deed in deeds_in(holdings.held[rival]):
                if table.set_is_built(deed):
                    continue
                price, wanted = SPACES[deed].price, Goods(0, (deed,))
                low = random.choice((1, price // 4, price // 2 - 1))
                lowballs.append(Offer(seat, rival, Goods(low), wanted))
                if mine & SET_AT[deed] & STREETS and (over := price * 11 // 10) <= spare:
                    pieces.append(Offer(seat, rival, Goods(over), wanted))
            for deed in deeds_in(mine):
                lone = mine & SET_AT[deed] == 1 << deed
                if lone and not completed(holdings.held[rival], 1 << deed):
                    dear = SPACES[deed].price * (2 if table.mortgaged[deed] else 3) // 2
                    junk.append(Offer(seat, rival, Goods(0, (deed,)), Goods(dear)))
        return lowballs, pieces, junk
