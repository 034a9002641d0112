"""What the dice and cards have given each player, in chances of winning by the first model.

A throw's luck is the chances after it, less their mean over all throws. That averages 0 however
wrong the model is. So taking it from a game's result keeps the mean, and removes most of the noise.
"""

import msgspec

from passgo.bots.learned.evaluator import Outlook, add_position, begin, judge
from passgo.engine.board import DECKS
from passgo.engine.rules.cards import EFFECTS
from passgo.lab.simulator.bot_game import BotGame
from passgo.lab.simulator.bot_play.turns import end_turn, play_throw, prepare_throw
from passgo.playout.deed_masks import bits
from passgo.playout.dice_and_decks import DECK_SIZE
from passgo.playout.fixed_lists import filled
from passgo.playout.flat_table import BANK, SEATS, rivals_of, worth
from passgo.playout.game import FlatGame, copy_flat_game
from passgo.playout.rules import movement
from passgo.playout.rules.auctions import sell_deed
from passgo.playout.rules.payments import pay_or_go_out, transfer
from passgo.playout.rules.turns import obey_dice

#: The throws that differ in total or in being doubles: two dice, and the ways to throw their like.
_THROWS = (
    *((die, die, 1) for die in range(1, 7)),
    *(((n - 1) // 2, n // 2 + 1, 5 - abs(n - 7) + n % 2) for n in range(3, 12)),
)
#: For each deck, the card that does least. It stands in while the dice alone are weighed.
_BLANKS = tuple(
    min((EFFECTS[card][1], at) for at, card in enumerate(cards) if EFFECTS[card][0] == "collect")[1]
    for cards in DECKS.values()
)
_NO_DECK = -1


class Luck(msgspec.Struct):
    #: By seat.
    total: list[float] = filled(SEATS, 0.0)


def play_lucky_half_turn(game: BotGame, outlook: Outlook, trial: FlatGame, luck: Luck) -> None:
    """`play_half_turn`, which also adds to the `luck`. The `trial` game is room to work in."""
    if game.table.thrown:
        end_turn(game, outlook)
        return
    while not game.table.thrown and game.table.playing > 1:
        prepare_throw(game, outlook)
        weigh_next_throw(game, outlook, trial, luck)
        play_throw(game, outlook)


def weigh_next_throw(game: FlatGame, outlook: Outlook, trial: FlatGame, luck: Luck) -> None:
    seat, deck = game.table.turn, _NO_DECK
    copy_flat_game(trial, game)
    first, second = movement.throw(trial, seat)
    for number in range(len(_THROWS)):
        low, high, ways = _THROWS[number][0], _THROWS[number][1], _THROWS[number][2]
        thrown = low + high == first + second and (low == high) == (first == second)
        _restart(trial, game)
        _add_outcome(trial, outlook, luck, low, high, thrown - ways / 36)
        for each in range(len(_BLANKS)):
            if thrown and trial.luck.piles[each].top != game.luck.piles[each].top:
                deck = each
    if deck == _NO_DECK:
        return
    pile = game.luck.piles[deck]
    for place in range(pile.size):
        _restart(trial, game)
        trial.luck.piles[deck].cards[pile.top] = pile.cards[(pile.top + place) % DECK_SIZE]
        _add_outcome(trial, outlook, luck, first, second, (place == 0) - 1 / pile.size)


def _restart(trial: FlatGame, game: FlatGame) -> None:
    copy_flat_game(trial, game)
    for deck in range(len(_BLANKS)):
        trial.luck.piles[deck].cards[game.luck.piles[deck].top] = _BLANKS[deck]


def _add_outcome(
    trial: FlatGame, outlook: Outlook, luck: Luck, first: int, second: int, weight: float
) -> None:
    table, seat = trial.table, trial.table.turn
    steps, fine = obey_dice(trial, seat, first, second)
    table.cash[seat] -= fine
    if steps:
        due, payee, amount = movement.move(trial, seat, steps)
        _settle(trial, due, payee, amount)
    if trial.cut_short or not table.seats_in >> seat & 1:
        table.thrown = True
    begin(outlook, 0)
    add_position(outlook, table)
    judge(outlook)
    for each in bits(table.seats_in):
        luck.total[each] += weight * outlook.chances[0][each]


def _settle(trial: FlatGame, due: int, payee: int, amount: int) -> None:
    """Roughly, and with no choices: a deed is bought if it can be, and cash may go below 0."""
    table, seat = trial.table, trial.table.turn
    if due == movement.FOR_SALE:
        if worth(table, seat) >= amount and not table.rules.auction_all:
            sell_deed(table, table.at[seat], seat, amount)
    elif due == movement.PAY_EACH or due == movement.COLLECT_EACH:
        for rival in bits(rivals_of(table, seat)):
            transfer(table, seat, rival, amount if due == movement.PAY_EACH else -amount)
    elif due != movement.NOTHING:
        pay_or_go_out(table, seat, payee if due == movement.PAYMENT else BANK, amount)
