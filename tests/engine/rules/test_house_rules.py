"""The corners of H1 to H7 that the scenarios leave out."""

import json

import msgspec
import pytest

from passgo.engine import actions as a
from passgo.engine import events as e
from passgo.engine.board import DEEDS
from passgo.engine.formats.invalid import Invalid
from passgo.engine.formats.record import write_record
from passgo.engine.formats.verify import first_difference
from passgo.engine.game import Game
from tests.engine.kit import cash, decision, only, play, player, refused_by, start

NAMES = [{"name": "Ada"}, {"name": "Bo"}]
JAILED = {"at": 10, "jail": 0}


def at_rate(percent, *players, turns=1, dice=(), chance=(), **settings):
    position = start(*players, **settings).start | {"rent_percent": percent, "turns": turns}
    return Game(len(players), settings, position=position, dice=dice, chance=chance)


@pytest.mark.parametrize(("count", "asked", "each"), [(2, 14, 14), (3, 14, 9), (8, 4, 3)])
def test_the_deal_stops_when_the_rest_would_not_go_round(count, asked, each):
    game = Game(count, {"dealt_deeds": asked}, seed="deal")
    assert [len(game.table.deeds_of(seat)) for seat in range(count)] == [each] * count
    assert [game.table.owner[deed] for deed in game.luck.deal[:count]] == list(range(count))


def test_a_deal_changes_neither_the_dice_nor_the_decks():
    plain, dealt = Game(2, seed="same"), Game(2, {"preset": "quick"}, seed="same")
    assert msgspec.structs.replace(dealt.luck, deal=()) == plain.luck


@pytest.mark.parametrize("secrets", [True, False])
def test_only_a_game_with_a_deal_records_it_and_then_whole(secrets):
    quick = {"preset": "quick"}
    assert sorted(write_record(Game(2, quick), NAMES, [], secrets=secrets).deal) == list(DEEDS)
    for game in (Game(2, deal=[39]), Game(2, quick, position={}, deal=[39])):
        assert b"deal" not in write_record(game, NAMES, [], secrets=secrets).to_json()


@pytest.mark.parametrize("deal", [[1, 1], [0], [40], [-1], [True], ["1"], [1.0], None, "13"])
def test_a_bad_deal_is_an_error_even_where_nothing_is_dealt(deal):
    with pytest.raises(Invalid, match=r"^deal"):
        Game(2, deal=deal)


def test_a_stacked_deal_does_not_verify():
    honest = Game(2, {"preset": "quick"}, seed="s")
    assert first_difference(write_record(honest, NAMES, [], secrets=True)) is None
    stacked = Game(2, {"preset": "quick"}, seed="s", deal=honest.luck.deal[1::-1])
    assert first_difference(write_record(stacked, NAMES, [], secrets=True)).startswith("deal[0]")


def test_no_throw_is_made_for_a_jailed_owners_utility():
    owner = player(owns="12", **JAILED)
    game = start(player(), owner, dice=[(3, 4)], chance=["next_utility"], jail_rent=False)
    assert only(e.RentWaived, play(game, a.Roll(0))) == [e.RentWaived(1, 0, 12)]
    assert (game.luck.thrown, cash(game)) == (1, [1500, 1500])


def test_a_view_shows_no_rent_for_just_as_long_as_the_owner_is_in_jail():
    game = start(player(owns="5", **JAILED), player(), jail_rent=False)
    assert game.view().deeds[5].rent == 0
    play(game, a.PayFine(0))
    assert game.view().deeds[5].rent == 25


@pytest.mark.parametrize(
    ("at", "card", "barred"),
    [(4, "advance_0", False), (4, "advance_39", True), (4, "go_to_jail", True), (37, "", False)],
)
def test_the_first_lap_ends_at_go_even_with_no_salary(at, card, barred):
    rules = {"buy_on_first_lap": False, "go_salary": 0, "pay_on_go": False}
    cards = [card] if card else []
    game = start(player(at=at, first_lap=True), player(), dice=[(1, 2)], chance=cards, **rules)
    play(game, a.Roll(0))
    assert game.position()["players"][0].get("first_lap", False) is barred
    assert decision(game)[0] != "buy"


def test_snake_eyes_pay_in_jail_and_as_a_third_doubles():
    game = start(player(**JAILED), player(), dice=[(1, 1)], snake_eyes=7)
    play(game, a.Timeout(0))
    assert cash(game) == [1507, 1500]
    game = start(player(owns="6 12"), player(), dice=[(3, 3), (3, 3), (1, 1)], snake_eyes=7)
    play(game, a.Roll(0), a.Roll(0), a.Roll(0))
    assert (cash(game), game.table.players[0].jail) == ([1507, 1500], 0)


@pytest.mark.parametrize(
    ("at", "owns", "card", "rent"),
    [
        (4, "15", "next_railroad", 55),
        (4, "12", "next_utility", 122),
        (9, "12", "", 13),
        (38, "1 3", "", 4),
    ],
)
def test_rent_is_rounded_down_once_after_all_doubling(at, owns, card, rent):
    dice, cards = [(1, 2), (5, 6)], [card] if card else []
    game = at_rate(111, player(at=at), player(0, owns=owns), dice=dice, chance=cards)
    play(game, a.Roll(0))
    assert cash(game)[1] == rent


def test_a_claim_keeps_the_amount_of_its_landing():
    game = at_rate(200, player(), player(0, owns="5"), dice=[(2, 3)], rent="ask")
    play(game, a.Roll(0), a.EndTurn(0), a.Claim(1))
    assert (cash(game)[1], game.view().deeds[5].rent) == (50, 55)


def test_views_and_options_give_the_inflated_rent():
    game = start(player(owns="37=1 39=1 5m"), player())
    assert game.view().deeds[39].rent == 200
    play(game, a.Inflate(0))
    assert (game.view().rent_percent, game.view().deeds[39].rent) == (110, 220)
    rents = {(option.do, option.space): option.rent for option in game.options(0)}
    assert (rents["build", 39], rents["sell", 39], rents["unmortgage", 5]) == (660, 110, 27)


@pytest.mark.parametrize(
    ("percent", "turns", "after"),
    [(100, 48, 100), (100, 49, 110), (100, 70, 110), (999_999, 1, 1_000_000)],
)
def test_rents_rise_only_when_the_turn_passes(percent, turns, after):
    game = at_rate(percent, player(), player(), player(), turns=turns, preset="quick")
    assert (game.table.turns, game.table.rent_percent) == (turns, percent)
    play(game, a.Resign(0))
    assert (game.position()["turns"], game.table.rent_percent) == (turns + 1, after)


def test_inflate_is_no_option_and_waits_for_an_open_decision():
    game = start(player(), player(), dice=[(2, 3)])
    assert "inflate" not in {option.do for option in game.options(0)}
    play(game, a.Roll(0))
    assert refused_by(game, a.Inflate(0)) == "W1"
    assert play(game, a.Buy(0), a.Inflate(0))[-1] == e.RentsRose(110)
    assert (decision(game), refused_by(game, a.Inflate(0))) == (("manage", 0), "H7")


@pytest.mark.parametrize(
    "position",
    [
        {"turns": 0},
        {"turns": 10**100},
        {"rent_percent": 99},
        {"rent_percent": 1_000_001},
        {"players": [{"first_lap": True}]},
        {"deeds": {"1": {"owner": 0, "level": 2}, "3": {"owner": 0}}},
    ],
)
def test_impossible_positions(position):
    with pytest.raises(Invalid, match=r"^position"):
        Game(2, position=position)


def test_a_game_without_them_writes_none_of_their_keys():
    """docs/protocol.md promises this of `room.rules` and `you.table`."""
    game = Game(2, {"preset": "rulebook", "jail_rent": True, "snake_eyes": 0})
    written = msgspec.json.encode([game.table.settings, game.view(), game.position()])
    new = ["dealt_deeds", "jail_rent", "first_lap", "snake_eyes", "even_b", "inflation", "percent"]
    assert [key for key in new if key.encode() in written] == []
    assert "turns" not in game.position()
    assert len(json.loads(game.save())["table"]["settings"]) == 17
