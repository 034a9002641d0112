"""What a bot would offer with one swap, and how much that offer promises."""

from passgo.bots.bot_context import BotContext
from passgo.bots.heuristic.valuation import SHORT_OF_CASH
from passgo.bots.learned.evaluator import Outlook
from passgo.bots.memory import MOST_ASKS, ROUND_SUM, SORTS, past_asks, sort_of
from passgo.bots.profiles import AS_CASUAL, AS_PRINTED, AS_WARY, BY_FORMULA, BY_HEURISTICS, PRICINGS
from passgo.bots.search import deal_conditions
from passgo.bots.search.gain_by_price import COARSE, FINE, MOST_CASH, gains_at
from passgo.bots.search.rival_prices import least_price, rival_price, widening_gap, would_object
from passgo.bots.search.shortlist import NO_DEAL
from passgo.bots.search.stalemate import easing, least_gain
from passgo.bots.search.surplus import by_surplus, judges_alike
from passgo.bots.search.swap_gains import as_seen_by, by_chances, by_heuristics, set_prices
from passgo.playout.deed_masks import DeedMask, completed, mortgage_value
from passgo.playout.flat_table import FlatTable, is_ruined, spare_deeds
from passgo.playout.rules.deals import Swap

#: How closely a swap is looked at: to filter out the hopeless, to rank it, and to name its price.
GLANCE, LOOK, STUDY = range(3)
#: A repeated offer is better by at least this much.
_LEAST_RAISE = 2 * ROUND_SUM
#: Each refusal multiplies the hope for that sort of swap by this.
_FADING = 0.7
#: It mortgages for an offer only while its guess at the price has missed less often than this.
_TRUSTED_MISSES = 2
#: What staying in the game is taken to be worth, so that any rescue is worth offering.
_SURVIVAL = 5000.0


def appraise(
    table: FlatTable, bot: BotContext, outlook: Outlook | None, swap: Swap, depth: int
) -> tuple[int, float]:
    """The cash that the rival should take, and the bot's gain times the hope that they do.

    If the bot would not pay that, the score is minus the dollars that the two are apart.
    """
    seat, style, memory, other = bot.seat, bot.style, bot.memory, swap.other
    pricing = bot.shortlist.pricing[other]
    if would_object(table, bot, pricing, swap) or (depth == GLANCE and _can_wait(table, bot, swap)):
        return 0, NO_DEAL
    asks, last_cash = past_asks(memory, table, seat, swap, bot.people >> other & 1 == 1)
    # The last ask for a swap is not spent on a long shot.
    long_shot = bot.shortlist.second_guess and pricing < AS_WARY and not bot.people >> other & 1
    if asks >= (MOST_ASKS - 1 if long_shot else MOST_ASKS):
        return 0, NO_DEAL
    loans = mortgage_value(pledges(table, bot, swap))
    most = deal_conditions.capped(table, style, memory, seat, swap, MOST_CASH, True, loans)
    least = max(last_cash + _LEAST_RAISE, least_price(table, bot, pricing, swap))
    if least - most > widening_gap(table, bot, other):
        return least, float(most - least)
    gains, best = bot.work.gains[BY_HEURISTICS], style.judgement
    if depth == GLANCE and judges_alike(table, bot, other):
        return least, by_surplus(table, bot, outlook, swap, least, most)
    points = FINE if depth == STUDY else COARSE if depth == LOOK else style.glance_points
    set_prices(table, seat, swap, gains, points, 0 if depth == STUDY else loans)
    by_heuristics(table, style, bot.worths, seat, swap, gains)
    theirs_by = min(bot.rivals[pricing].judgement, best)
    judgement = min(theirs_by, style.first_judgement) if depth == GLANCE else theirs_by
    for each in range(BY_FORMULA, best + 1):
        if each == judgement or depth == STUDY:
            by_chances(table, bot, outlook, swap, each)
    cash = max(least, rival_price(table, bot, pricing, swap, judgement))
    if depth == STUDY:
        judgement = best
    elif judgement == theirs_by < best:
        if cash - most > widening_gap(table, bot, other):
            return cash, float(most - cash)
        # Their price is known, so one position tells what the bot gains.
        gains.points, gains.cash[0], judgement = 1, min(cash, most), best
        by_heuristics(table, style, bot.worths, seat, swap, gains)
        by_chances(table, bot, outlook, swap, best)
    curve = as_seen_by(table, bot, style, swap, judgement, True)
    mine, theirs = gains_at(curve, min(cash, most))
    if swap.take and table.cash[other] < SHORT_OF_CASH:
        mine += style.targets_poor_rivals
    if is_ruined(table, seat):
        return cash, _SURVIVAL + mine if cash <= most else float(most - cash)
    # Past deals matter only with a rival who asks more for each, and so gains more from each.
    deals = memory.deals[other] if bot.rivals[pricing].share_per_past_deal else 0
    share = deal_conditions.gain_share(table, style, seat, swap, deals, True)
    wanted = share * max(theirs, 0.0) + deal_conditions.margin(table, style, seat, swap, True)
    enough = 0.0 if pricing == AS_PRINTED else least_gain(table, style)
    if cash > most or mine <= max(wanted, enough):
        return cash, min(0.0, (mine - wanted) / (1 + share), mine - enough) + min(0, most - cash)
    wanted = max(wanted, enough)
    misses = memory.misses[other * PRICINGS + pricing]
    if depth == STUDY and asks and misses:
        # Its guess at their price has been wrong, so each repeat gives them more of the surplus.
        spare = min(float(most - cash), (mine - wanted) / (1 + share))
        cash += deal_conditions.round_down(spare * asks / (2 * MOST_ASKS))
    refusals = memory.spurned[other * SORTS + sort_of(table, seat, swap)]
    return cash, mine * pow(_FADING, float(min(refusals, 20)))


def _can_wait(table: FlatTable, bot: BotContext, swap: Swap) -> bool:
    """Swaps that complete no set are many, and seldom pay. Most are left for a look that is due."""
    seat, (other, take, give) = bot.seat, swap
    if not bot.style.surplus_gap or table.turns >= bot.shortlist.next_look or table.debtor == seat:
        return False
    if completed(table.held[seat], take, give) or completed(table.held[other], give, take):
        return False
    # A rival who may misprice deals is worth every look, once the guess is more than a first one.
    first_guess = bot.shortlist.pricing[other] <= AS_CASUAL and not bot.memory.deals[other]
    if not first_guess and not judges_alike(table, bot, other):
        return False
    return easing(table, bot.style, seat, swap, True) <= 0


def pledges(table: FlatTable, bot: BotContext, swap: Swap) -> DeedMask:
    """The deeds that it would mortgage to pay for a swap. It must do so before it asks."""
    seat, pricing = bot.seat, bot.shortlist.pricing[swap.other]
    if not bot.style.mortgages_to_deal or not swap.take or table.owed[seat]:
        return 0
    # A person's answer cannot be foreseen, and a refusal would leave the deeds mortgaged.
    if bot.people >> swap.other & 1:
        return 0
    if bot.memory.misses[swap.other * PRICINGS + pricing] >= _TRUSTED_MISSES:
        return 0
    if pricing <= AS_CASUAL and not bot.memory.deals[swap.other]:
        return 0
    sets = completed(table.held[seat], swap.take, swap.give)
    # After a refusal it would only lift the mortgages again, and pay the interest for nothing.
    if not sets or past_asks(bot.memory, table, seat, swap, True)[0]:
        return 0
    return spare_deeds(table, seat) & ~(swap.give | sets | bot.memory.spent)
