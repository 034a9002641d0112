"""`random`: any legal move but resigning."""

from random import Random

from passgo.bots.bot import Choice
from passgo.engine.actions import Action, Bid, Counter, Goods, Offer
from passgo.engine.options import Option, options
from passgo.engine.rules import rulebook
from passgo.engine.table import Table
from passgo.text.phrase import verbatim


class RandomMover:
    """Picks a kind of move with equal chances, and then one move of that kind."""

    def __init__(self, seat: int, seed: str) -> None:
        self._seat = seat
        self._random = Random(f"{seed}:{seat}")

    def decide(self, table: Table) -> Choice:
        kinds: dict[str, list[Option]] = {}
        for option in options(table, self._seat):
            if option.refusal is None and option.do != "resign":
                kinds.setdefault(option.do, []).append(option)
        while True:
            option = self._random.choice(self._random.choice(list(kinds.values())))
            action = self._fill_in(table, option)
            if not rulebook.check(table, action):
                return Choice(action, verbatim("Any legal move will do."))

    def _fill_in(self, table: Table, option: Option) -> Action:
        seat, random = self._seat, self._random
        if option.do == "offer":
            other = random.choice(table.seats_after(seat))
            return Offer(seat, other, *self._terms(table, other))
        if option.do == "counter":
            return Counter(seat, *self._terms(table, getattr(table.decision, "maker", seat)))
        action = option.action(seat)
        if isinstance(action, Bid) and option.most is not None:
            amount = random.randrange(action.amount, option.most + 1, table.settings.bid_step)
            return Bid(seat, amount, action.space)
        return action

    def _terms(self, table: Table, other: int) -> tuple[Goods, Goods]:
        payer = self._random.choice((self._seat, other, None))
        return self._goods(table, self._seat, payer), self._goods(table, other, payer)

    def _goods(self, table: Table, seat: int, payer: int | None) -> Goods:
        random, player = self._random, table.players[seat]
        deeds = [deed for deed in table.deeds_of(seat) if not table.set_is_built(deed)]
        return Goods(
            random.randint(0, player.cash) if seat == payer else 0,
            tuple(random.sample(deeds, random.randint(0, min(2, len(deeds))))),
            tuple(card for card in player.jail_cards if random.random() < 0.5),
        )
