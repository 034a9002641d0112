"""What the teacher says of an action that has just been played."""

from collections.abc import Iterator

from passgo.analysis.lesson.setup import LEARNER, ORANGE, TEACHER
from passgo.engine import events as e
from passgo.engine.rules.rent import rent_of
from passgo.engine.table import Table
from passgo.text.phrase import Phrase, phrase

OPENING = [phrase("learn.news.aim"), phrase("learn.news.start")]


def news_of(events: list[e.Event], table: Table) -> Iterator[Phrase]:
    """`table` is the position after the events."""
    for event in events:
        if said := _of_payment(event, table) if isinstance(event, e.Paid) else _of(event, table):
            yield said


def _of_payment(paid: e.Paid, table: Table) -> Phrase | None:
    space, mine = paid.space or 0, paid.payer == LEARNER
    match paid.why:
        case "purchase" if mine:
            return phrase("learn.news.bought", space=space)
        case "auction":
            outcome = "won" if mine else "lost"
            return phrase(f"learn.news.auction_{outcome}", space=space, amount=paid.amount)
        case "rent":
            return phrase(f"learn.news.{'paid_rent' if mine else 'got_rent'}", amount=paid.amount)
        case "house" | "hotel" if mine:
            return phrase("learn.news.built", space=space, amount=rent_of(table, space))
        case "mortgage" if paid.payee == LEARNER:
            return phrase("learn.news.mortgaged", space=space)
    return None


def _of(event: e.Event, table: Table) -> Phrase | None:
    match event:
        case e.Declined(seat, space):
            who = "you" if seat == LEARNER else "me"
            return phrase(f"learn.news.declined.{who}", space=space)
        case e.Rejected():
            return phrase("learn.news.rejected")
        case e.Traded(_, _, _, take):
            completes = table.holds_set(LEARNER, ORANGE[0]) and set(take.deeds) & set(ORANGE)
            return phrase("learn.news.set" if completes else "learn.news.traded")
        case e.Jailed(seat):
            return phrase(f"learn.news.jailed.{'you' if seat == LEARNER else 'me'}")
        case e.Stayed(seat) if seat == LEARNER:
            return phrase("learn.news.stayed")
        case e.FellShort(seat, _, amount) if seat == LEARNER:
            return phrase("learn.news.short", amount=amount)
        case e.FellShort(seat, payee, amount) if (seat, payee) == (TEACHER, LEARNER):
            ruined = table.worth(TEACHER) < amount
            return phrase("learn.news.ruined", amount=amount) if ruined else None
    return None
