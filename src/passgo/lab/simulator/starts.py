"""Starts for the simulator: a new game, or the engine's game as it stands."""

from collections.abc import Sequence

from msgspec.structs import replace

from passgo.bots.bot_context import BotContext, context_of
from passgo.bots.learned.features import HAGGLER
from passgo.bots.profiles import AS_EXPERT, AS_NORMAL, RIVAL_STYLES, Level, Style
from passgo.engine.board import DECKS, Deck
from passgo.engine.dice_and_decks import Pile
from passgo.engine.game import Game
from passgo.engine.settings import Settings
from passgo.lab.simulator.bot_game import BotGame
from passgo.lab.yardsticks.haggler_styles import KINDS
from passgo.playout.dice_and_decks import DECK_SIZE, FlatLuck, FlatPile
from passgo.playout.flat_table import SEATS, FlatTable, flatten, rules_of


def new_game(settings: Settings, bots: Sequence[BotContext]) -> BotGame:
    seats = len(bots)
    table = FlatTable(rules_of(settings), seats, seats, (1 << seats) - 1, turns=0)
    table.cash = [settings.starting_cash] * seats
    table.first_lap = [not settings.buy_on_first_lap] * seats
    piles = [FlatPile(list(range(DECK_SIZE))) for _ in DECKS]
    return BotGame(table, FlatLuck(piles=piles), log=[0], bots=list(bots))


def among_equals(seat: int, level: Level, *, judged: bool) -> BotContext:
    """A bot that knows its rivals to be of its level, and so need not sound out their prices."""
    bot = context_of(seat, level, judged=judged)
    if bot.style in RIVAL_STYLES[AS_NORMAL:]:
        own = RIVAL_STYLES.index(bot.style, AS_NORMAL)
        bot.style = bot.level = replace(bot.style, known_pricings=1 << own)
        if own == AS_EXPERT:
            # Experts ask so much of each other that nearly every look finds nothing.
            bot.style = bot.level = replace(
                bot.style, rounds_between_looks=10, max_swaps_priced=10, max_price_gap=200
            )
    return bot


def seat_haggler(game: BotGame, level: Level, style: Style, model: int) -> None:
    """In seat 0, and told that its rivals are of that level."""
    game.bots[0], game.hagglers = BotContext(0, style, style, model=model), 1
    game.table.kinds = [HAGGLER] + [KINDS[level]] * (SEATS - 1)


def from_game(game: Game, bots: Sequence[BotContext]) -> BotGame:
    """The game must wait for a throw or the end of a turn, with no rent to claim."""
    luck = FlatLuck(piles=[_flat_pile(deck, game.luck.piles[deck]) for deck in DECKS])
    return BotGame(flatten(game.table), luck, game.table.doubles, log=[0], bots=list(bots))


def unseen_cards(pile: Pile) -> int:
    return max(0, len(pile.dealt) - pile.draws)


def _flat_pile(deck: Deck, pile: Pile) -> FlatPile:
    cards, unseen = [DECKS[deck].index(card) for card in pile.cards], unseen_cards(pile)
    # Sorted, so that the game's secret order plays no part.
    ring = sorted(cards[:unseen]) + cards[unseen:] + [0] * (DECK_SIZE - len(cards))
    return FlatPile(ring, 0, len(cards), unseen)
