"""Making and answering offers."""

from passgo.bots.bot_context import BotContext
from passgo.bots.explained_move import Choice
from passgo.bots.learned.evaluator import Outlook
from passgo.bots.live.deal_sides import cash_for, swap_of, with_cash
from passgo.bots.live.named_terms import Terms, name_terms
from passgo.bots.live.offer_price import verdict_on
from passgo.bots.live.quoted_prices import Promise, is_promised, promise_of
from passgo.bots.live.refusal_wording import OBJECTIONS, why_not
from passgo.bots.memory import NOBODY
from passgo.bots.search import deal_conditions
from passgo.bots.search.counter_offers import will_counter
from passgo.bots.search.offering import debt_offer, next_offer
from passgo.bots.search.rival_prices import learn_from_counter
from passgo.engine.actions import Accept, Counter, Offer, Reject
from passgo.engine.decisions import Proposal
from passgo.engine.rules import rulebook
from passgo.engine.table import Table
from passgo.playout.actions import made_on, terms_of
from passgo.playout.deed_masks import completed, deeds_in
from passgo.playout.flat_table import FlatTable
from passgo.playout.rules.deals import Swap
from passgo.text.phrase import phrase


class Trader:
    __slots__ = ("_bot", "_outlook", "promises")

    def __init__(self, bot: BotContext, outlook: Outlook | None) -> None:
        self._bot = bot
        self._outlook = outlook
        #: The latest to each player.
        self.promises: dict[int, Promise] = {}

    def offer(self, table: Table, flat: FlatTable) -> list[Choice]:
        """An offer after the mortgages that pay for it, or a debtor's sales of buildings."""
        find = debt_offer if flat.debtor == self._bot.seat else next_offer
        return self.put_forward(table, flat, *find(flat, self._bot, self._outlook))

    def put_forward(self, table: Table, flat: FlatTable, swap: Swap, cash: int) -> list[Choice]:
        bot = self._bot
        loans = [Choice(loan, phrase("bot.cash_for_deal")) for loan in made_on(flat, bot.seat)]
        if swap.other == NOBODY:
            return [Choice(sale.action, phrase("bot.deal_for_debt")) for sale in loans]
        lifts = deal_conditions.lifts(flat, bot, swap, cash)
        action = Offer(bot.seat, swap.other, *terms_of(swap, cash, lifts))
        if not loans and rulebook.check(table, action):
            bot.shortlist.count = 0
            return []
        if flat.debtor == bot.seat:
            why = phrase("bot.deal_for_debt")
        elif completed(flat.held[bot.seat], swap.take, swap.give):
            why = phrase("bot.completes_set")
        else:
            why = phrase("bot.adds") if swap.take else phrase("bot.wants_cash")
        return [*loans, Choice(action, why)]

    def answer(self, table: Table, flat: FlatTable, offer: Proposal) -> Choice:
        bot, cash = self._bot, cash_for(offer.give, offer.take)
        swap = swap_of(offer.maker, offer.give, offer.take)
        if offer.counters == 1:
            learn_from_counter(bot, swap, cash)
        if not is_promised(self.promises.get(offer.maker), table, flat, offer):
            objection, price, judged = verdict_on(
                table, flat, bot, self._outlook, offer.maker, (offer.give, offer.take)
            )
            if objection:
                return Choice(Reject(bot.seat), OBJECTIONS[objection])
            if cash > price:
                counter = self._counter(table, flat, offer, price)
                return counter or Choice(Reject(bot.seat), why_not(judged, bot, swap, cash, price))
        accept = Accept(bot.seat, deeds_in(deal_conditions.lifts(flat, bot, swap, cash)))
        if rulebook.check(table, accept):
            return Choice(Reject(bot.seat), phrase("bot.too_much_cash"))
        return Choice(accept, phrase("bot.good_deal"))

    def _counter(self, table: Table, flat: FlatTable, offer: Proposal, price: int) -> Choice | None:
        bot, cash = self._bot, cash_for(offer.give, offer.take)
        swap = swap_of(offer.maker, offer.give, offer.take)
        if not will_counter(flat, bot, swap, cash, price, offer.counters):
            return None
        lifts = deeds_in(deal_conditions.lifts(flat, bot, swap, price))
        counter = Counter(bot.seat, *with_cash(offer.take, offer.give, price), lifts)
        if rulebook.check(table, counter):
            return None
        if price > 0:
            return Choice(counter, phrase("bot.pay_only", amount=price))
        why = phrase("bot.want_more", amount=-price) if price else phrase("bot.no_cash")
        return Choice(counter, why)

    def name_terms(self, table: Table, flat: FlatTable, asked: Offer) -> Terms:
        named = name_terms(table, flat, self._bot, self._outlook, asked)
        if named.offer:
            self.promises[asked.seat] = promise_of(table, flat, named.offer)
        return named
