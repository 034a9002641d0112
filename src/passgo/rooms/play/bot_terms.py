"""What would you take? A bot names its terms for a draft, which costs the asker no offer."""

from passgo.bots.live.named_terms import check_draft
from passgo.bots.live.quoted_prices import last_turn_of_promise
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Done, NamedTerms
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError
from passgo.text.english import english
from passgo.text.phrase import phrase


def ask_terms(context: RoomContext, member: int, command: c.AskTerms) -> Done:
    match, seat, draft = context.live(), context.own_seat(member), command.action
    if draft.seat != seat:
        raise CommandError(phrase("room.not_your_seat"))
    if refusal := check_draft(match.table, draft):
        raise CommandError(refusal.phrase)
    if context.state.seats[draft.to].bot is None:
        raise CommandError(phrase("room.no_terms"))
    offer, why = match.name_terms(draft)
    last_turn = last_turn_of_promise(match.table, seat)
    return Done(command.id, terms=NamedTerms(offer, last_turn, english(why), why))
