"""Which function carries out each command."""

from collections.abc import Callable
from typing import Any

from passgo.rooms import configuring
from passgo.rooms.live import (
    extra_time,
    finishing,
    hints,
    hosting,
    named_terms,
    planning,
    playing,
    queued_offers,
    skipping,
    stand_ins,
)
from passgo.rooms.lobby import rematch, seating, start
from passgo.rooms.people import devices, members, screens, seat_links, succession
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import (
    Done,
)
from passgo.rooms.room_context import RoomContext

HANDLERS: dict[type[c.Command], Callable[[RoomContext, int, Any], Done | None]] = {
    c.Act: playing.act,
    c.AskQuote: playing.quote,
    c.AskHint: hints.hint,
    c.PlayLine: hints.play_line,
    c.AskTerms: named_terms.ask_terms,
    c.AskPlan: planning.ask_plan,
    c.PlayPlan: planning.play_plan,
    c.QueueOffer: queued_offers.queue_offer,
    c.Skip: skipping.skip,
    c.Settle: playing.settle,
    c.SetOrders: playing.set_orders,
    c.Hold: playing.hold,
    c.StandIn: stand_ins.stand_in,
    c.GiveUp: playing.give_up,
    c.Say: members.say,
    c.Rename: members.rename,
    c.Leave: members.leave,
    c.AskMoveKey: devices.give_move_key,
    c.AskSeatKey: seat_links.give_key,
    c.AddPlayer: devices.add_player,
    c.MoveBack: devices.move_back,
    c.SetScreen: screens.set_screen,
    c.Remove: members.remove,
    c.HandOver: succession.hand_over,
    c.Sit: seating.sit,
    c.ChooseToken: seating.choose_token,
    c.SetBot: seating.set_bot,
    c.Balance: seating.balance,
    c.Shuffle: seating.shuffle,
    c.Draft: seating.draft,
    c.Pick: seating.pick,
    c.Configure: configuring.configure,
    c.Contribute: start.contribute,
    c.Start: start.start,
    c.Pause: hosting.pause,
    c.AskPause: hosting.ask_pause,
    c.FinishSoon: finishing.finish_soon,
    c.GiveTime: extra_time.give_time,
    c.GiveSeat: stand_ins.give_seat,
    c.Hurry: hosting.hurry,
    c.Abandon: hosting.abandon,
    c.Rematch: rematch.rematch,
}
