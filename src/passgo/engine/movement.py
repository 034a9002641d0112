"""Moving a token and resolving the space where it stops (T5 to T7, R1, R2)."""

from passgo.engine import auction, cards, jail, rent
from passgo.engine.board import GO, INCOME_TAX, SIZE, SPACES, tenth
from passgo.engine.events import Moved
from passgo.engine.frames import Bill, Buying
from passgo.engine.play import Play


def move(play: Play, seat: int, steps: int) -> None:
    """Move by a roll, and on by any cards that the token meets."""
    roll, card = steps, ""
    while True:
        space = SPACES[_walk(play, seat, steps)]
        if space.type != "chance" and space.type != "chest":
            break
        card, steps = cards.draw(play, seat, space.type)
        if not steps:
            return

    table = play.table
    if space.price:
        owner = table.owner[space.index]
        if owner is None:
            _put_up_for_sale(play, seat, space.index)
        elif owner != seat and not table.mortgaged[space.index]:
            rent.charge(play, seat, owner, space.index, roll, card)
    elif space.type == "tax":
        by_assets = space.index == INCOME_TAX and table.settings.income_tax == "percent"
        amount = tenth(table.assets(seat)) if by_assets else space.amount
        table.stack.append(Bill(seat, play.taxman, amount, "tax", space.index))
    elif space.type == "go_to_jail":
        jail.lock_up(play, seat, "space")
    elif space.type == "free_parking" and table.settings.free_parking == "pot":
        play.pay("pot", seat, table.pot, "pot")


def _walk(play: Play, seat: int, steps: int) -> int:
    player = play.table.players[seat]
    reached = player.at + steps
    player.at = to = reached % SIZE
    play.events.append(Moved(seat, to, steps))
    if reached >= SIZE:
        settings = play.table.settings
        times = 1 if to != GO else settings.pay_on_go * (2 if settings.double_go else 1)
        play.pay("bank", seat, times * settings.go_salary, "salary")
    return to


def _put_up_for_sale(play: Play, seat: int, space: int) -> None:
    if play.table.settings.purchase == "auction_all":
        auction.open_for_deed(play, space)
    else:
        play.table.stack.append(Buying(seat, space))
