"""The registry of commands: each one's handler, who may send it, how often, and what it saves."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from passgo.rooms.clocks import calling_time, extra_time
from passgo.rooms.days import looks, pace_vote, side_offers, time_to_answer
from passgo.rooms.lobby import configure, rematch, seating, start
from passgo.rooms.orders import queued_offers, standing_orders
from passgo.rooms.people import (
    devices,
    host_succession,
    latecomers,
    members,
    reactions,
    seat_links,
    tv_screens,
)
from passgo.rooms.play import (
    allowed_hints,
    bot_terms,
    building_commands,
    finish_vote,
    hints,
    host_commands,
    player_commands,
    skip_to_my_move,
    stand_ins,
)
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol import days
from passgo.rooms.protocol.messages import Done
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import HostPower

#: `free` is for what stores next to nothing. Only the socket's own limit applies to it.
Rate = Literal["move", "change", "chat", "reaction", "free"]


class Entry(NamedTuple):
    #: It is given a player's seat, or else the sender's member number. It raises `CommandError`
    #: before it changes anything. One that returns nothing is not carried out twice for one id.
    handler: Callable[[RoomContext, int, Any], Done | None]
    #: Anyone who has been let in, a player still in a live game, or a host who has this power.
    #: A handler whose answer depends on the command's details asks for more itself.
    who: Literal["member", "player"] | HostPower
    rate: Rate = "change"
    #: With `table`, everyone gets an update too.
    saves: Literal["table", "quietly", "nothing"] = "table"


COMMANDS: dict[type[c.Command], Entry] = {
    c.Act: Entry(player_commands.act, "player", "move"),
    c.Settle: Entry(player_commands.pay_debt, "player", "move"),
    c.PlayPlan: Entry(building_commands.play_plan, "player", "move"),
    c.PlayLine: Entry(hints.play_line, "player", "move"),
    c.Skip: Entry(skip_to_my_move.skip, "player", "move"),
    c.AskQuote: Entry(player_commands.quote, "player", "free", "nothing"),
    c.AskPlan: Entry(building_commands.ask_plan, "player", "free", "nothing"),
    c.AskHint: Entry(hints.hint, "player", "free"),
    c.AskTerms: Entry(bot_terms.ask_terms, "player", saves="quietly"),
    c.QueueOffer: Entry(queued_offers.queue_offer, "player"),
    c.SetOrders: Entry(standing_orders.set_orders, "player"),
    days.SetDayOrders: Entry(looks.set_day_orders, "player"),
    days.Look: Entry(looks.look, "player"),
    days.AnswerOffer: Entry(side_offers.answer_offer, "player"),
    days.TakeHoliday: Entry(time_to_answer.take_holiday, "player", "chat"),
    days.VotePace: Entry(pace_vote.vote_pace, "player", "chat"),
    c.Hold: Entry(player_commands.hold, "player"),
    c.GiveUp: Entry(player_commands.give_up, "player"),
    c.AskPause: Entry(host_commands.ask_pause, "player"),
    c.FinishSoon: Entry(finish_vote.finish_soon, "player"),
    c.GiveTime: Entry(extra_time.give_time, "player"),
    c.Say: Entry(members.say, "member", "chat", "quietly"),
    c.React: Entry(reactions.react, "member", "reaction", "nothing"),
    c.Rename: Entry(members.rename, "member", "chat"),
    c.Leave: Entry(members.leave, "member", "free"),
    c.Remove: Entry(members.remove, "member"),
    c.AskMoveKey: Entry(devices.give_move_key, "member", saves="quietly"),
    c.AddPlayer: Entry(devices.add_player, "member"),
    c.MoveBack: Entry(devices.move_back, "member"),
    c.Sit: Entry(seating.sit, "member"),
    c.ChooseToken: Entry(seating.choose_token, "member"),
    c.Contribute: Entry(start.contribute, "member"),
    c.StandIn: Entry(stand_ins.stand_in, "member"),
    c.AskSeat: Entry(latecomers.ask_seat, "member", "chat"),
    c.GiveSeat: Entry(stand_ins.give_seat, "member"),
    c.Pause: Entry(host_commands.pause, "member"),
    c.Rematch: Entry(rematch.rematch, "member"),
    c.Configure: Entry(configure.configure, "configure"),
    c.AllowHints: Entry(allowed_hints.allow_hints, "allow_hints"),
    c.SetBot: Entry(seating.set_bot, "seat_people"),
    c.Balance: Entry(seating.balance, "seat_people"),
    c.Shuffle: Entry(seating.shuffle, "seat_people"),
    c.Draft: Entry(seating.draft, "seat_people"),
    c.Pick: Entry(seating.pick, "seat_people"),
    c.DeclineSeat: Entry(latecomers.decline_seat, "seat_people"),
    c.AskSeatKey: Entry(seat_links.give_key, "seat_people", saves="quietly"),
    c.SetScreen: Entry(tv_screens.set_screen, "moderate"),
    c.HandOver: Entry(host_succession.hand_over, "moderate"),
    c.Start: Entry(start.start, "set_pace"),
    c.Hurry: Entry(host_commands.hurry, "set_pace"),
    c.CallTime: Entry(calling_time.call_time, "abandon"),
    c.Abandon: Entry(host_commands.abandon, "abandon"),
}
