"""How long the table takes to show things. Clients animate by these, and clocks wait for them."""

from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from passgo.engine import events as e
from passgo.engine.decisions import Auction, Bill, Buying, Decision, Managing, Proposal, Rolling
from passgo.engine.phrases import of_event
from passgo.engine.table import Table
from passgo.rooms.play.big_moments import moments_of
from passgo.rooms.protocol.messages import Beat
from passgo.text.english import english

#: `brisk` is for the moves of a fast bot, and the others are a room's setting.
Speed = Literal["normal", "fast", "brisk"]

BID_MS = 100
_STEP_MS = 130
_LONGEST_WALK_MS = 1400
_MOTION: dict[Speed, float] = {"normal": 1, "fast": 0.38, "brisk": 0.3}
_READING: dict[Speed, float] = {"normal": 1, "fast": 1, "brisk": 0.5}
#: By stake.
_MOMENT_MS = {1: 700, 2: 1100, 3: 1600}

#: The dice and the tokens.
_MOTION_MS: dict[type[e.Event], int] = {e.Threw: 750, e.Jailed: 700}
#: These are there to be read.
_READING_MS: dict[type[e.Event], int] = {
    e.CardDrawn: 1300,
    e.Stayed: 250,
    e.Freed: 200,
    e.Declined: 200,
    e.BidPlaced: BID_MS,
    e.WentUnsold: 400,
    e.Rejected: 300,
    e.Traded: 900,
    e.WentOut: 1400,
    e.Won: 900,
    e.RentWaived: 400,
    e.TooEarlyToBuy: 400,
}
_PAYMENT_MS = 250
_QUICK_PAYMENTS = (
    "house",
    "hotel",
    "house_sale",
    "hotel_sale",
    "set_sale",
    "mortgage",
    "unmortgage",
)

#: A fast bot hardly pauses: the stage keeps its landing and payment in view during the next turn.
_BOT_SECONDS = {"fast": 0.03, "normal": 0.6, "slow": 1.5}
_BOT_WEIGHT: dict[type[Decision], float] = {
    Rolling: 0.8,
    Managing: 0.7,
    Buying: 1.5,
    Auction: 1.0,
    Bill: 0.8,
    Proposal: 3.0,
}


def beats(events: list[e.Event], turn: int, speed: Speed) -> list[Beat]:
    # Only a card's words depend on the turn.
    return [
        replace(_beat(event, turn if type(event) is e.CardDrawn else 0, speed)) for event in events
    ]


# Most events recur from game to game.
@lru_cache(maxsize=8192)
def _beat(event: e.Event, turn: int, speed: Speed) -> Beat:
    said = of_event(event, turn)
    return Beat(english(said), event, _ms(event, speed), phrase=said)


def beats_of_action(
    events: list[e.Event], turn: int, speed: Speed, before: Decision | None, table: Table
) -> list[Beat]:
    """With their moments. `before` is the decision that it answered, and `table` its outcome."""
    told = beats(events, turn, speed)
    for beat, event in zip(told, events, strict=True):
        if moments := moments_of(event, before, table):
            beat.moments = moments
            beat.ms = max(beat.ms, *(_MOMENT_MS[moment.stake] for moment in moments))
    return told


def _ms(event: e.Event, speed: Speed) -> int:
    if isinstance(event, e.Paid):
        return 0 if event.why in _QUICK_PAYMENTS else round(_PAYMENT_MS * _READING[speed])
    if isinstance(event, e.Threw) and event.purpose == "start":
        return 0
    if isinstance(event, e.Moved):
        motion = min(abs(event.steps) * _STEP_MS, _LONGEST_WALK_MS) + _STEP_MS
    else:
        motion = _MOTION_MS.get(type(event), 0)
    return round(motion * _MOTION[speed] + _READING_MS.get(type(event), 0) * _READING[speed])


def bot_pause(decision: Decision, speed: str) -> float:
    return _BOT_SECONDS[speed] * _BOT_WEIGHT[type(decision)]
