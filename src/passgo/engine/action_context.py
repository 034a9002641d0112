"""What a rule works on while it carries out an action, and the one way that money moves."""

import msgspec

from passgo.engine.dice_and_decks import Luck
from passgo.engine.events import Event, Paid, Party, Why
from passgo.engine.table import Table


class Play(msgspec.Struct):
    table: Table
    luck: Luck
    events: list[Event] = []

    def pay(
        self, payer: Party, payee: Party, amount: int, why: Why, space: int | None = None
    ) -> None:
        """Move money that the payer is known to have. Otherwise push a `Bill`."""
        if not amount:
            return
        table = self.table
        if type(payer) is int:
            table.players[payer].cash -= amount
        elif payer == "pot":
            table.pot -= amount
        if type(payee) is int:
            table.players[payee].cash += amount
        elif payee == "pot":
            table.pot += amount
        self.events.append(Paid(payer, payee, amount, why, space))

    @property
    def taxman(self) -> Party:
        """Who gets taxes and jail fines (T7)."""
        return "pot" if self.table.settings.free_parking == "pot" else "bank"
