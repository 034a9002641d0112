"""Moving a token and resolving the space where it stops (T5 to T7, R1, R2, H3)."""

from passgo.engine.action_context import Play
from passgo.engine.board import GO, INCOME_TAX, SIZE, SPACES, tenth
from passgo.engine.decisions import Bill, Buying
from passgo.engine.events import FirstLapEnded, Moved, TooEarlyToBuy
from passgo.engine.rules import auction, cards, jail, rent


def move(play: Play, seat: int, steps: int) -> None:
    """Move by a roll, and on by any cards that the token meets."""
    table, roll, card = play.table, steps, ""
    player = table.players[seat]
    while True:
        reached = player.at + steps
        player.at = to = reached % SIZE
        play.events.append(Moved(seat, to, steps))
        if reached >= SIZE:
            _pay_salary(play, seat, to)
            if player.first_lap:
                player.first_lap = False
                play.events.append(FirstLapEnded(seat))
        space = SPACES[to]
        if space.price or (space.type != "chance" and space.type != "chest"):
            break
        card, steps = cards.draw(play, seat, space.type)
        if not steps:
            return

    if space.price:
        owner = table.owner[to]
        if owner is None:
            _put_up_for_sale(play, seat, to)
        elif owner != seat and not table.mortgaged[to]:
            rent.charge(play, seat, owner, to, roll, card)
    elif space.type == "tax":
        by_assets = to == INCOME_TAX and table.settings.income_tax == "percent"
        amount = tenth(table.assets(seat)) if by_assets else space.amount
        table.stack.append(Bill(seat, play.taxman, amount, "tax", to))
    elif space.type == "go_to_jail":
        jail.lock_up(play, seat, "space")
    elif space.type == "free_parking" and table.settings.free_parking == "pot":
        play.pay("pot", seat, table.pot, "pot")


def _pay_salary(play: Play, seat: int, to: int) -> None:
    settings = play.table.settings
    times = 1 if to != GO else settings.pay_on_go * (2 if settings.double_go else 1)
    play.pay("bank", seat, times * settings.go_salary, "salary")


def _put_up_for_sale(play: Play, seat: int, space: int) -> None:
    if play.table.players[seat].first_lap:
        play.events.append(TooEarlyToBuy(seat, space))
    elif play.table.settings.purchase == "auction_all":
        auction.open_for_deed(play, space)
    else:
        play.table.stack.append(Buying(seat, space))
