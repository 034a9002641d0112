"""Random settings, positions and moves, leaning towards the rare parts of the rules."""

from typing import get_args

import msgspec

from passgo.engine import actions as a
from passgo.engine.board import DECKS, HOTEL, HOTEL_STOCK, HOUSE_STOCK, JAIL, SETS, SPACES
from passgo.engine.game import Game
from passgo.engine.settings import Settings

_WEIGHTS = {
    "roll": 12,
    "end_turn": 12,
    "claim": 15,
    "bankrupt": 15,
    "build": 8,
    "buy": 6,
    "pass": 6,
    "decline": 3,
    "bid": 3,
    "accept": 3,
    "counter": 3,
    "pay_fine": 3,
    "use_card": 6,
    "offer": 2,
    "timeout": 0.5,
    "mortgage": 0.5,
    "resign": 0.06,
    "inflate": 0.1,
}


def random_settings(rng):
    """Every switch is thrown, so a new setting joins in by itself."""
    settings = {
        field.name: rng.choice((False, True) if field.type is bool else get_args(field.type))
        for field in msgspec.structs.fields(Settings)
        if not isinstance(field.default, int) or field.type is bool
    }
    settings["starting_cash"] = rng.choice((100, 333, 1500, 10_000))
    settings["go_salary"] = rng.choice((0, 7, 200, 400))
    settings["dealt_deeds"] = rng.choice((0, 0, 1, 3, 14))
    settings["snake_eyes"] = rng.choice((0, 1, 500))
    settings["inflation_from"] = rng.choice((0, 0, 0, 1, 8, 1000))
    settings["auctions"] |= settings["purchase"] == "auction_all"
    return settings


def random_game(rng, *, rich):
    """A new game, or with `rich` one in which deeds are out and the bank is low on buildings."""
    settings = random_settings(rng)
    settings["last_building_auction"] |= rich and rng.random() < 0.6
    count = rng.randint(2, 6 if settings["preset"] == "rulebook" else 8)
    position = _random_position(rng, count, settings) if rich else None
    return Game(count, settings, seed=str(rng.random()), position=position)


def _random_position(rng, count, settings):
    seats = rng.sample(range(count), max(2, count - rng.choice((0, 0, 1, 2))))
    players = [_random_player(rng) if seat in seats else {"out": True} for seat in range(count)]
    for deck in DECKS:
        if rng.random() < 0.5:
            players[rng.choice(seats)]["jail_cards"].append(deck)
    deeds = _random_deeds(rng, seats)
    if rng.random() < 0.3:
        _ruin(seats[-1], players, deeds)
    if not settings["buy_on_first_lap"]:
        for player in players:
            player["first_lap"] = rng.random() < 0.5
    rate = {"turns": rng.choice((1, 7, 999)), "rent_percent": rng.choice((101, 250, 999_999))}
    inflation = rate if rng.random() < 0.15 else {}
    return {"turn": seats[0], "players": players, "deeds": deeds, **inflation}


def _ruin(seat, players, deeds):
    """Leave a player unable to pay the coming jail fine, since debts to the bank are rare."""
    players[seat] |= {"cash": 0, "at": JAIL, "jail": 2}
    for deed in deeds.values():
        if deed["owner"] == seat:
            deed |= {"level": 0, "mortgaged": True}


def _random_player(rng):
    cash = rng.randrange(rng.choice((15, 100, 600, 3000, 3000)))
    place = {"at": JAIL, "jail": rng.randrange(3)} if rng.random() < 0.2 else {}
    return {"cash": cash, "at": rng.randrange(40), "jail_cards": [], **place}


def _random_deeds(rng, seats):
    deeds, buildable, share_of_whole_sets = {}, [], rng.choice((0.6, 1))
    for spaces in SETS.values():
        if SPACES[spaces[0]].house_price and rng.random() < share_of_whole_sets:
            owner = rng.choice(seats)
            buildable.append([{"owner": owner, "level": 0} for _ in spaces])
            deeds |= zip(map(str, spaces), buildable[-1], strict=True)
            continue
        for space in spaces:
            if rng.random() < 0.8:
                deeds[str(space)] = {"owner": rng.choice(seats), "mortgaged": rng.random() < 0.5}
    _build_up(rng, buildable)
    return deeds


def _build_up(rng, buildable):
    """Build evenly until about one house or one hotel is left, or nothing more fits."""
    houses, hotels = HOUSE_STOCK - rng.randrange(3), HOTEL_STOCK - rng.choice((0, 1, 1, 2))
    # Finishing one set before the next uses up hotels; taking turns uses up houses.
    set_by_set = rng.random() < 0.5
    while buildable:
        streets = buildable[0] if set_by_set else rng.choice(buildable)
        street = min(streets, key=lambda deed: deed["level"])
        if street["level"] < HOTEL - 1 and houses:
            houses -= 1
        elif street["level"] == HOTEL - 1 and hotels:
            houses, hotels = houses + 4, hotels - 1
        else:
            buildable[:] = [other for other in buildable if other is not streets]
            continue
        street["level"] += 1


def random_action(rng, game):
    """A legal action of any seat. The verb is drawn first, so that many deeds do not crowd it."""
    choices = {"timeout": [(seat, None) for seat in game.waiting().seats]}
    if not game.check(a.Inflate(game.table.turn)):
        choices["inflate"] = [(game.table.turn, None)]
    for seat in game.table.seats_in():
        for option in game.options(seat):
            if not option.refusal:
                choices.setdefault(option.do, []).append((seat, option))
    while True:
        (do,) = rng.choices(list(choices), [_WEIGHTS.get(do, 1) for do in choices])
        seat, option = rng.choice(choices[do])
        if do == "timeout":
            return a.Timeout(seat)
        if do == "inflate":
            return a.Inflate(seat)
        if do == "bid":
            amount = rng.randrange(option.least, option.most + 1, game.table.settings.bid_step)
            bid = option.action(seat)
            return rng.choice((bid, msgspec.structs.replace(bid, amount=amount)))
        if do not in ("offer", "counter", "accept"):
            return option.action(seat)
        deal = random_deal(rng, game, do, seat)
        if not game.check(deal):
            return deal


def random_deal(rng, game, do, seat):
    """An offer, counter or acceptance that may or may not be legal."""
    table, asked = game.table, game.waiting()
    if do == "accept":
        return a.Accept(seat, _random_lifts(rng, table, asked.give))
    other = asked.maker if do == "counter" else rng.choice(table.seats_after(seat))
    give, take = _random_goods(rng, table, seat), _random_goods(rng, table, other)
    terms = give, take, _random_lifts(rng, table, take)
    return a.Counter(seat, *terms) if do == "counter" else a.Offer(seat, other, *terms)


def _random_goods(rng, table, seat):
    held = table.players[seat]
    deeds = [deed for deed in table.deeds_of(seat) if not table.set_is_built(deed)]
    return a.Goods(
        rng.choice((0, rng.randint(0, held.cash))),
        tuple(rng.sample(deeds, min(len(deeds), rng.randrange(3)))),
        tuple(card for card in held.jail_cards if rng.random() < 0.3),
    )


def _random_lifts(rng, table, goods):
    return tuple(deed for deed in goods.deeds if table.mortgaged[deed] and rng.random() < 0.4)
