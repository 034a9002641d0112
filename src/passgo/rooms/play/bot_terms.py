"""What would you take? A bot names its terms for a draft, which costs the asker no offer."""

from passgo.bots.live.named_terms import check_draft
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Done
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError
from passgo.rooms.worker_questions import TermsFor, TermsNamed
from passgo.text.phrase import phrase


def ask_terms(context: RoomContext, seat: int, command: c.AskTerms) -> Done:
    match, draft = context.live(), command.action
    if draft.seat != seat:
        raise CommandError(phrase("room.not_your_seat"))
    if refusal := check_draft(match.table, draft):
        raise CommandError(refusal.phrase)
    if context.state.seats[draft.to].bot is None:
        raise CommandError(phrase("room.no_terms"))
    named = match.answer_to(TermsFor(draft), TermsNamed)
    if named.memory:
        match.remember(draft.to, named.memory)
        # Its coming moves were worked out without this promise.
        match.plan.clear()
    return Done(command.id, terms=named.terms)
