"""Rooms that are made from a spec, and the registry that holds their hosts to it."""

import typing

from passgo.rooms import creation
from passgo.rooms.commands import COMMANDS
from passgo.rooms.orders.standing_orders import ORDERS
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.orders import Orders
from passgo.rooms.spec import RoomSpec
from passgo.rooms.state import RoomSettings
from tests.rooms.kit import ADA, Party, resources


def test_a_host_has_only_the_powers_of_the_spec_after_a_restart_and_in_the_rematch():
    spec = RoomSpec(RoomSettings(seats=3, turn_timer=30), host_may_not=("configure",))
    party = Party(creation.from_spec(spec, ADA, resources(), 0))
    party.restart()
    ada = party.join("Ada")
    assert "may not" in ada.refused(c.Configure, room={"turn_timer": 0})
    ada.do(c.Start)
    ada.do(c.Abandon)
    ada.do(c.Rematch)
    assert RoomSpec.like(party.rematch)._replace(seats=()) == spec


def test_every_command_and_order_is_registered():
    assert set(COMMANDS) == set(typing.get_args(c.Command))
    assert {order.field for order in ORDERS} == set(Orders.__struct_fields__)
