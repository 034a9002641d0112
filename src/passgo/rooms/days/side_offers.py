"""Offers that wait beside the game, and are played as ordinary deals once both have agreed."""

from collections.abc import Iterable, Iterator
from typing import cast

from passgo.engine import actions as a
from passgo.engine.decisions import Decision, Proposal
from passgo.engine.offer_limits import in_debt
from passgo.engine.rules import rulebook, trade
from passgo.engine.table import Table
from passgo.rooms import notices
from passgo.rooms.days import looks
from passgo.rooms.days.order_moves import Promised
from passgo.rooms.orders import offer_terms
from passgo.rooms.play import offer_limits
from passgo.rooms.play.due_move import AT_ONCE, Due, decline
from passgo.rooms.play.match import Match
from passgo.rooms.protocol.days import AnswerOffer, OfferNews, SideOffer
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError, RoomState
from passgo.text.phrase import Phrase, phrase

_NEWS_KEPT = 4
#: Between two looks, so that making and withdrawing offers cannot keep a phone ringing.
_MOST_NOTICES = 3


def parties(offer: SideOffer) -> tuple[int, int]:
    """Its maker first."""
    return offer.terms.action.seat, offer.terms.action.to


def of_seat(state: RoomState, at: int) -> list[SideOffer]:
    return [offer for offer in state.progress.side_offers if at in parties(offer)]


def _is_person(state: RoomState, at: int) -> bool:
    return not (state.seats[at].automatic or state.is_program(at))


def may_wait_for(state: RoomState, offer: a.Offer) -> bool:
    """Bots and programs answer only in the game, so only an offer to a person waits."""
    return state.over_days and offer.to < len(state.seats) and _is_person(state, offer.to)


def must_wait(match: Match, offer: a.Offer, now: float) -> bool:
    """A program waits for the game to move, so its offer is played, and then set aside."""
    state = match.state
    by_a_person = may_wait_for(state, offer) and not state.is_program(offer.seat)
    return by_a_person and not looks.attends(match, offer.to, now)


def promised_by(table: Table, offers: Iterable[SideOffer], at: int) -> Promised:
    cash, deeds, cards = 0, set[int](), set[str]()
    for offer in offers:
        for side in trade.sides(table, offer.terms.action):
            if side.seat == at and (offer.agreed or at == offer.terms.action.seat):
                cash += max(0, -side.cash_change(table))
                deeds.update(side.give.deeds)
                cards.update(side.give.jail_cards)
    return Promised(cash, frozenset(deeds), frozenset(cards))


def post(match: Match, action: a.Offer) -> None:
    """It takes the place of any open offer between the two, and so is also how to counter."""
    if refusal := trade.check_offer(match.table, action):
        raise CommandError(refusal.phrase)
    state, table, pair = match.state, match.table, {action.seat, action.to}
    between = [offer for offer in of_seat(state, action.seat) if set(parties(offer)) == pair]
    if any(offer.agreed for offer in between):
        raise CommandError(phrase("room.deal_agreed"))
    state.progress.side_offers_made += 1
    offer = SideOffer(state.progress.side_offers_made, offer_terms.as_they_stand(table, action))
    state.progress.side_offers.append(offer)
    # Only now, so that the notice of an offer stands for the one that replaces it.
    for old in between:
        _remove(state, old)
    reader = state.seats[action.to]
    if action.seat in reader.orders.reject_from:
        _reject(state, offer)
    elif state.seats[action.seat].bot or state.is_program(action.seat):
        offer.last_turn = table.turns + (state.settings.look_turns + 1) * len(table.seats_in())
    else:
        reader.days.unseen_offer = offer.id


def due_notices(match: Match) -> Iterator[Due]:
    """An offer's reader is told once they are not at their screen, unless they have stirred."""
    for offer in match.state.progress.side_offers:
        to = offer.terms.action.to
        if match.state.seats[to].days.unseen_offer == offer.id:
            there_until = max(looks.attends_until(match, to), looks.watches_until(match, to))
            yield Due(there_until, to, _tell_of_offer)


def _tell_of_offer(match: Match, at: int, _now: float) -> None:
    state, days = match.state, match.state.seats[at].days
    (maker,) = (o.terms.action.seat for o in of_seat(state, at) if o.id == days.unseen_offer)
    days.unseen_offer = None
    if days.offer_notices < _MOST_NOTICES:
        days.offer_notices += notices.tell(match, at, "offer", state.name_at(maker))


def set_aside(match: Match, at: int, now: float) -> None:
    """The open offer's reader has gone, so it goes on waiting beside the game."""
    state, open_ = match.state, cast("Proposal", match.table.decision)
    action = a.Offer(open_.maker, at, open_.give, open_.take, open_.lift)
    # A bot in debt goes on at once, and must not be held to what it offered in its need.
    needy = not _is_person(state, open_.maker) and in_debt(match.table)
    bound = any(open_.maker in parties(offer) for offer in of_seat(state, at) if offer.agreed)
    if needy or bound or not may_wait_for(state, action):
        decline(match, at, now)
        return
    match.play(a.Withdraw(open_.maker), now, queued=True, by_order=True)
    post(match, action)
    match.journal.notice(phrase("notice.offer_waits", name=state.name_at(at)))


def answer_offer(context: RoomContext, at: int, command: AnswerOffer) -> None:
    match, state = looks.require_days(context), context.state
    offer = next((each for each in of_seat(state, at) if each.id == command.offer), None)
    days = state.seats[at].days
    if offer is None:
        if command.accept:
            raise CommandError(phrase("room.offer_gone"))
        days.news = tuple(news for news in days.news if news.id != command.offer)
    elif offer.agreed:
        raise CommandError(phrase("room.deal_agreed"))
    elif not command.accept:
        (_reject if at == offer.terms.action.to else _remove)(state, offer)
    elif at != offer.terms.action.to:
        raise CommandError(phrase("refusal.yourself"))
    elif reason := _fault(match.table, *_actions(offer, at, command.lift)):
        raise CommandError(reason)
    else:
        offer.agreed, offer.lift = True, command.lift


def drop_stale(context: RoomContext) -> None:
    """An offer goes as soon as its deeds are not as they were, and both are told why."""
    state, match = context.state, context.match
    for offer in list(state.progress.side_offers) if match else ():
        assert match
        if offer_terms.what_changed(match.table, offer.terms):
            _fail(match, offer)
        elif not offer.agreed:
            expired = offer.last_turn is not None and match.table.turns > offer.last_turn
            if expired or not state.over_days:
                _remove(state, offer)


def drop_open_offers_of(state: RoomState, at: int) -> None:
    for offer in of_seat(state, at):
        if not offer.agreed:
            _remove(state, offer)


def due_deal(match: Match, decision: Decision) -> Due | None:
    """An agreed deal, if one of its two players may make an offer now."""
    for offer in match.state.progress.side_offers:
        if offer.agreed and (mover := _mover(match, decision, offer)) is not None:
            return Due(AT_ONCE, mover, _play_deal)
    return None


def _mover(match: Match, decision: Decision, offer: SideOffer) -> int | None:
    state, table = match.state, match.table
    for at in parties(offer):
        allowed = not table.players[at].out and a.Offer in rulebook.permitted(table, decision, at)
        if allowed and not offer_limits.check_offer(state, table, match.clocks, at):
            return at
    return None


def _play_deal(match: Match, mover: int, now: float) -> None:
    state, table = match.state, match.table
    offer = next(each for each in of_seat(state, mover) if each.agreed)
    actions = _actions(offer, mover, offer.lift)
    if offer_terms.what_changed(table, offer.terms) or _fault(table, *actions):
        _fail(match, offer)
        return
    _remove(state, offer)
    match.journal.notice(phrase("notice.deal_agreed"))
    for action in actions:
        match.play(action, now, queued=True)


def _actions(offer: SideOffer, mover: int, lift: tuple[int, ...]) -> tuple[a.Offer, a.Accept]:
    """The deal as either player would offer it. `lift` is that of the one who agreed."""
    made = offer.terms.action
    if mover == made.seat:
        return made, a.Accept(made.to, lift)
    return a.Offer(mover, made.seat, made.take, made.give, lift), a.Accept(made.seat, made.lift)


def _fault(table: Table, offer: a.Offer, accept: a.Accept) -> Phrase | None:
    """Why the deal could not be played, in words for whoever offers it."""
    if refusal := trade.check_offer(table, offer):
        return refusal.phrase
    trial = table.copy()
    trial.stack.append(Proposal(offer.to, offer.seat, offer.give, offer.take, offer.lift))
    return phrase("room.lift_too_dear") if trade.check_accept(trial, accept) else None


def _fail(match: Match, offer: SideOffer) -> None:
    state, table = match.state, match.table
    _remove(state, offer)
    for at in parties(offer):
        actions = _actions(offer, at, offer.lift)
        why = _fault(table, *actions) or offer_terms.what_changed(table, offer.terms)
        # Nobody misses a bot's offer that they never took up.
        if why and (offer.agreed or offer.last_turn is None):
            _tell(state, offer, at, why)


def _reject(state: RoomState, offer: SideOffer) -> None:
    _remove(state, offer)
    _tell(state, offer, offer.terms.action.seat, phrase("room.offer_rejected"))


def _tell(state: RoomState, offer: SideOffer, at: int, why: Phrase) -> None:
    (other,) = set(parties(offer)) - {at}
    if not state.seats[at].bot:
        days = state.seats[at].days
        days.news = (*days.news[1 - _NEWS_KEPT :], OfferNews(offer.id, other, why))


def _remove(state: RoomState, offer: SideOffer) -> None:
    state.progress.side_offers.remove(offer)
    to = offer.terms.action.to
    by_people = (o for o in state.progress.side_offers if not o.agreed and o.last_turn is None)
    if not any(notices.share_notices(state, to, each.terms.action.to) for each in by_people):
        notices.withdraw(state, to, "offer")
