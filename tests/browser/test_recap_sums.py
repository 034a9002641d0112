"""The client's "Since your last turn", run on random games, against the engine's own cash."""

import json
import random
import subprocess

import msgspec

from passgo.engine import events as e
from passgo.engine.decisions import Rolling
from passgo.rooms.play.animation_times import beats
from passgo.text.english import MESSAGES
from tests.engine.random_play import random_action, random_game
from tools.client import WEB, find_node

_RECAP = """
import { readFileSync } from "node:fs";
import { beginsTurn, entriesOf, sinceLastTurn } from "./src/table/log/summary.ts";
const recaps = JSON.parse(readFileSync(0)).flatMap(({ log, asked, estates }) =>
  asked.map(({ first, end, seat }) => {
    const lines = sinceLastTurn(log.slice(first, end), seat);
    const others = lines.slice(lines.findIndex(beginsTurn));
    return lines.length ? [lines, others].map((some) => entriesOf(some, seat, estates)) : null;
  }));
console.log(JSON.stringify(recaps));
"""


def random_log(seed):
    """With each moment at which a recap is shown, and the changes in cash that it must give."""
    rng = random.Random(seed)
    game = random_game(rng, rich=True)
    table, log, asked = game.table, list(game.opening), []
    estates, before_roll, after_turn = [[] for _ in table.players], {}, {}
    for _ in range(150):
        if not table.decision:
            break
        seat, cash = table.turn, [player.cash for player in table.players]
        if isinstance(table.decision, Rolling) and after_turn.get(seat, (0,))[0] == "ended":
            changes = [cash[seat] - before_roll[seat][1], cash[seat] - after_turn[seat][1]]
            first = rng.choice((0, rng.randrange(len(log))))
            whole = first <= before_roll[seat][0]
            asked.append({"first": first, "end": len(log), "seat": seat, "want": whole and changes})
        action = random_action(rng, game)
        held = table.deeds_of(action.seat)
        for event in game.apply(action):
            if isinstance(event, e.Threw) and event.purpose != "utility":
                before_roll[seat], after_turn[seat] = (len(log), cash[seat]), ("rolled",)
            elif isinstance(event, e.TurnBegan) and seat in before_roll:
                after_turn[seat] = ("ended", table.players[seat].cash)
            elif isinstance(event, e.WentOut):
                estates[event.seat] = held
            log.append(event)
    return {"log": beats(log, 0, "normal"), "asked": asked, "estates": estates}


def test_every_recap_adds_up_to_the_change_in_cash_or_is_not_shown():
    games = [random_log(seed) for seed in range(60)]
    told = subprocess.check_output(
        [find_node()[0], "--input-type=module", "--eval", _RECAP],
        input=msgspec.json.encode(games),
        cwd=WEB,
    )
    keys, wanted = set(), [asked["want"] for game in games for asked in game["asked"]]
    for recap, want in zip(json.loads(told), wanted, strict=True):
        assert [sum(row["cash"] for row in rows) for rows in recap or ()] == (want or [])
        keys |= {row["label"]["key"] for rows in recap or () for row in rows}
    assert len(wanted) > 500
    assert keys <= MESSAGES.keys()
    assert keys >= {"recap.estate", "recap.deal", "recap.own.jailed", "recap.interest"}
