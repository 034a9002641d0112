"""What Chance and Community Chest cards do (R5, R6)."""

import re

from passgo.engine.action_context import Play
from passgo.engine.board import DECKS, HOTEL, SETS, SIZE, Deck
from passgo.engine.decisions import Bill
from passgo.engine.events import CardDrawn
from passgo.engine.rules import jail

#: Each card's name, split: "repairs_25_100" is ("repairs", (25, 100)).
EFFECTS = {
    card: (re.sub(r"_\d+", "", card), tuple(map(int, re.findall(r"\d+", card))))
    for deck in DECKS.values()
    for card in deck
}


def draw(play: Play, seat: int, deck: Deck) -> tuple[str, int]:
    """Draw and obey a card. Returns it, and the steps that it leaves the token to walk."""
    card = play.luck.piles[deck].draw()
    play.events.append(CardDrawn(seat, deck, card))
    effect, numbers = EFFECTS[card]
    player = play.table.players[seat]
    match effect:
        case "advance":
            return card, (numbers[0] - player.at) % SIZE
        case "next_railroad" | "next_utility":
            return card, min((d - player.at) % SIZE for d in SETS[effect.removeprefix("next_")])
        case "back":
            return card, -numbers[0]
        case "go_to_jail":
            jail.lock_up(play, seat, "card")
        case "jail_card":
            player.jail_cards = tuple(sorted((*player.jail_cards, deck)))
        case "collect":
            play.pay("bank", seat, numbers[0], "card")
        case _:
            # The stack runs from its top, so the first payment goes on last.
            play.table.stack += reversed(_bills(play, seat, effect, numbers))
    return card, 0


def _bills(play: Play, seat: int, effect: str, numbers: tuple[int, ...]) -> list[Bill]:
    table = play.table
    match effect:
        case "pay_each":
            return [Bill(seat, other, numbers[0], "card") for other in table.seats_after(seat)]
        case "collect_each":
            return [Bill(other, seat, numbers[0], "card") for other in table.seats_after(seat)]
        case "repairs":
            per_house, per_hotel = numbers
            levels = (table.level[deed] for deed in table.deeds_of(seat))
            total = sum(per_hotel if level == HOTEL else per_house * level for level in levels)
            return [Bill(seat, "bank", total, "card")]
        case _:
            return [Bill(seat, "bank", numbers[0], "card")]
