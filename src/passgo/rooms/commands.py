"""Which function carries out each command."""

from collections.abc import Callable
from typing import Any

from passgo.rooms.clocks import extra_time
from passgo.rooms.lobby import configure, rematch, seating, start
from passgo.rooms.orders import queued_offers
from passgo.rooms.people import devices, host_succession, members, seat_links, tv_screens
from passgo.rooms.play import (
    bot_terms,
    building_commands,
    finish_vote,
    hints,
    host_commands,
    player_commands,
    skipping,
    stand_ins,
)
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import (
    Done,
)
from passgo.rooms.room_context import RoomContext

HANDLERS: dict[type[c.Command], Callable[[RoomContext, int, Any], Done | None]] = {
    c.Act: player_commands.act,
    c.AskQuote: player_commands.quote,
    c.AskHint: hints.hint,
    c.PlayLine: hints.play_line,
    c.AskTerms: bot_terms.ask_terms,
    c.AskPlan: building_commands.ask_plan,
    c.PlayPlan: building_commands.play_plan,
    c.QueueOffer: queued_offers.queue_offer,
    c.Skip: skipping.skip,
    c.Settle: player_commands.pay_debt,
    c.SetOrders: player_commands.set_orders,
    c.Hold: player_commands.hold,
    c.StandIn: stand_ins.stand_in,
    c.GiveUp: player_commands.give_up,
    c.Say: members.say,
    c.Rename: members.rename,
    c.Leave: members.leave,
    c.AskMoveKey: devices.give_move_key,
    c.AskSeatKey: seat_links.give_key,
    c.AddPlayer: devices.add_player,
    c.MoveBack: devices.move_back,
    c.SetScreen: tv_screens.set_screen,
    c.Remove: members.remove,
    c.HandOver: host_succession.hand_over,
    c.Sit: seating.sit,
    c.ChooseToken: seating.choose_token,
    c.SetBot: seating.set_bot,
    c.Balance: seating.balance,
    c.Shuffle: seating.shuffle,
    c.Draft: seating.draft,
    c.Pick: seating.pick,
    c.Configure: configure.configure,
    c.Contribute: start.contribute,
    c.Start: start.start,
    c.Pause: host_commands.pause,
    c.AskPause: host_commands.ask_pause,
    c.FinishSoon: finish_vote.finish_soon,
    c.GiveTime: extra_time.give_time,
    c.GiveSeat: stand_ins.give_seat,
    c.Hurry: host_commands.hurry,
    c.Abandon: host_commands.abandon,
    c.Rematch: rematch.rematch,
}
