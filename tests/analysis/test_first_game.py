"""The guided first game: it is always won, and what it says is true."""

import random

import msgspec
import pytest

from passgo.analysis.lesson.answer import analyse_lesson, guidance_for
from passgo.analysis.lesson.lesson_game import TOPICS, LessonGame
from passgo.analysis.lesson.setup import LEARNER, ORANGE, TEACHER
from passgo.analysis.position_report import Question
from passgo.analysis.trial_game import BadQuestion
from passgo.engine import actions as a
from passgo.engine.board import JAIL, SPACES
from passgo.engine.decisions import Auction, Bill, Buying, Managing, Rolling
from passgo.engine.formats.record import Record, RefusedAt
from passgo.text.english import MESSAGES


def ask(actions, **question):
    record = Record(1, [{"name": "Ada"}, {"name": "Bo"}], actions=msgspec.to_builtins(actions))
    return analyse_lesson(record, Question(lesson=True, **question))


def lesson_after(actions):
    lesson = LessonGame()
    for action in actions:
        lesson.apply(action)
    return lesson


def follow(*actions, until="learn.do.won"):
    """Do as the lesson says. Gives the actions, and the keys of all that it said."""
    played, said, lesson = [*actions], [], lesson_after(actions)
    guidance = ask(played).lesson
    while True:
        said += [each.key.removeprefix("learn.") for each in (*guidance.news, guidance.say)]
        if guidance.say.key == until:
            return played, said
        assert guidance.moves, said
        for move in guidance.moves:
            lesson.apply(move)
            played.append(move)
        guidance = guidance_for(lesson)


def test_it_states_the_aim_and_teaches_each_thing_in_order():
    played, said = follow()
    assert [key for key in said if key not in ("do.wait", "do.roll", "do.end_turn")] == [
        "news.aim", "news.start", "do.first_roll", "do.buy", "news.bought", "news.got_rent",
        "news.paid_rent", "news.declined.me", "do.outbid", "do.outbid", "news.auction_won",
        "do.trade", "news.set", "do.build", "news.built", "news.jailed.you", "news.jailed.me",
        "do.pay_fine", "news.short", "do.mortgage", "news.mortgaged", "news.ruined", "do.won",
    ]  # fmt: skip
    end = ask(played)
    assert (end.view.winner, end.lesson.progress) == (LEARNER, 1)


@pytest.mark.parametrize(
    ("at", "move"),
    [
        ("buy", a.Decline(LEARNER)),
        ("outbid", a.Bid(LEARNER, 300)),
        ("outbid", a.Pass(LEARNER)),
        ("trade", a.Offer(LEARNER, TEACHER, a.Goods(deeds=(16,)), a.Goods(deeds=(18,)))),
        ("first_roll", a.Mortgage(LEARNER, 5)),
        ("build", a.Mortgage(LEARNER, 16)),
        ("build", a.Build(LEARNER, 16)),
        ("trade", a.Offer(LEARNER, TEACHER, a.Goods(200), a.Goods(deeds=(18,)))),
        ("trade", a.Offer(LEARNER, TEACHER, a.Goods(1), a.Goods(deeds=(18,)))),
        ("build", a.Roll(LEARNER)),
        ("trade", a.Roll(LEARNER)),
        ("pay_fine", a.Roll(LEARNER)),
        ("mortgage", a.Mortgage(LEARNER, 25)),
    ],
)
def test_it_goes_on_from_a_move_of_the_players_own(at, move):
    played, _ = follow(until=f"learn.do.{at}")
    lesson = lesson_after(follow(*played, move)[0])
    assert (lesson.table.winner, lesson.covered) == (LEARNER, TOPICS)


def test_someone_who_says_no_to_every_street_trades_for_the_whole_set_and_wins():
    played, _ = follow(until="learn.do.buy")
    played, _ = follow(*played, a.Decline(LEARNER), a.Pass(LEARNER), until="learn.do.outbid")
    played, _ = follow(*played, a.Pass(LEARNER), until="learn.do.trade")
    assert ask(played).lesson.moves[0].take.deeds == ORANGE
    played, _ = follow(*played, until="learn.do.outbid")
    end = ask(follow(*played, a.Pass(LEARNER))[0])
    assert (end.view.winner, end.lesson.progress) == (LEARNER, 1)


def test_the_last_chance_to_build_cannot_be_missed():
    played, _ = follow(until="learn.do.build")
    played, _ = follow(*played, a.Roll(LEARNER), until="learn.do.build")
    with pytest.raises(BadQuestion) as refused:
        ask([*played, a.PayFine(LEARNER), a.Roll(LEARNER), a.EndTurn(LEARNER)])
    assert refused.value.phrase.key == "learn.astray.not_yet"


@pytest.mark.parametrize(
    ("at", "move", "why"),
    [
        ("first_roll", a.Resign(LEARNER), "give_up"),
        ("outbid", a.Bid(LEARNER, 1200), "bid"),
        ("trade", a.Offer(LEARNER, TEACHER, a.Goods(1000), a.Goods(deeds=(18,))), "deal"),
    ],
)
def test_a_move_that_would_spoil_it_is_not_played(at, move, why):
    played, _ = follow(until=f"learn.do.{at}")
    with pytest.raises(BadQuestion) as refused:
        ask([*played, move])
    assert refused.value.phrase.key == f"learn.astray.{why}"


def test_actions_from_another_game_are_refused():
    with pytest.raises(RefusedAt):
        ask([a.Buy(LEARNER)])


def test_the_teacher_takes_the_terms_that_it_names():
    played, _ = follow(until="learn.do.trade")
    terms = ask(played, terms=a.Offer(LEARNER, TEACHER, take=a.Goods(deeds=(18,)))).terms
    assert terms.offer.give == a.Goods(180)
    assert ask([*played, terms.offer]).lesson.moves == [a.Accept(TEACHER)]
    all_of_them = a.Goods(deeds=(5, 16, 19, 23, 25, 35, 39))
    assert ask(played, terms=a.Offer(LEARNER, TEACHER, all_of_them)).terms.offer is None


def any_move(lesson, rng):
    option = rng.choice([each for each in lesson.options(LEARNER) if not each.refusal])
    if option.do == "bid":
        most = rng.choice([option.most, min(option.most, option.least + 200)])
        return a.Bid(LEARNER, rng.randrange(option.least, most + 1, 5))
    if option.do != "offer":
        return option.action(LEARNER)

    def goods(seat):
        deeds = tuple(deed for deed in lesson.table.deeds_of(seat) if rng.random() < 0.3)
        return a.Goods(rng.choice([0, 0, rng.randint(0, lesson.table.players[seat].cash)]), deeds)

    return a.Offer(LEARNER, TEACHER, goods(LEARNER), goods(TEACHER))


def is_true(said, before, lesson, moves):
    """Each sentence's claim, checked against the table before the last action and after it."""
    table, view, decision = lesson.table, lesson.view(), lesson.table.decision
    me, bot = table.players
    space, amount = said.args.get("space"), said.args.get("amount")
    gained = me.cash - before.players[LEARNER].cash
    whole = table.holds_set(LEARNER, ORANGE[0])
    claims = {
        "news.aim": lambda: True,
        "news.start": lambda: table.deeds_of(LEARNER),
        "news.bought": lambda: (before.owner[space], table.owner[space]) == (None, LEARNER),
        "news.auction_won": lambda: table.owner[space] == LEARNER and gained == -amount,
        "news.auction_lost": lambda: (
            table.owner[space] == TEACHER and before.players[TEACHER].cash - bot.cash == amount
        ),
        "news.got_rent": lambda: (
            table.owner[bot.at] == LEARNER and SPACES[bot.at].house_price and gained == amount
        ),
        "news.paid_rent": lambda: (
            table.owner[me.at] == TEACHER and bot.cash - before.players[TEACHER].cash == amount
        ),
        "news.built": lambda: view.deeds[space].rent == amount and gained < 0,
        "news.mortgaged": lambda: table.mortgaged[space] and view.deeds[space].rent == 0,
        "news.declined.you": lambda: decision.lot == space == me.at,
        "news.declined.me": lambda: decision.lot == space == bot.at,
        "news.rejected": lambda: table.owner == before.owner,
        "news.set": lambda: whole and not before.holds_set(LEARNER, ORANGE[0]),
        "news.traded": lambda: table.owner != before.owner or gained,
        "news.jailed.you": lambda: (
            me.jail == 0 and before.players[LEARNER].at + sum(table.dice) == 30
        ),
        "news.jailed.me": lambda: None not in (me.jail, bot.jail),
        "news.stayed": lambda: me.jail and me.at == JAIL and len(set(table.dice)) == 2,
        "news.short": lambda: decision.amount == amount > me.cash,
        "news.ruined": lambda: table.level[bot.at] and decision.amount == amount > table.worth(1),
        "do.wait": lambda: moves[0].seat == TEACHER,
        "do.first_roll": lambda: decision == Rolling(LEARNER),
        "do.roll": lambda: decision == Rolling(LEARNER) and me.jail is None,
        "do.buy": lambda: decision == Buying(LEARNER, space) and table.owner[space] is None,
        "do.end_turn": lambda: decision == Managing(LEARNER),
        "do.bid": lambda: isinstance(decision, Auction) and decision.leader is None,
        "do.outbid": lambda: (decision.leader, decision.high) == (TEACHER, amount),
        "do.trade": lambda: (
            sorted(table.owner[deed] for deed in ORANGE)
            == [LEARNER] * (3 - said.args["count"]) + [TEACHER] * said.args["count"]
        ),
        "do.build": lambda: whole,
        "do.lift": lambda: table.mortgaged[space] and table.owner[space] == LEARNER,
        "do.pay_fine": lambda: me.jail is not None and me.cash >= amount == 50,
        "do.doubles": lambda: me.jail is not None and me.cash < 50,
        "do.mortgage": lambda: (
            isinstance(decision, Bill) and {*map(a.verb, map(type, moves))} == {"mortgage"}
        ),
        "do.sell": lambda: any(isinstance(move, a.Sell | a.SellSet) for move in moves),
        "do.won": lambda: bot.out and table.winner == LEARNER,
    }
    return claims[said.key.removeprefix("learn.")]()


def test_whatever_the_player_does_every_sentence_is_true_and_they_win():
    heard, own, held, whole = set(), 0, 0, 0
    for seed in range(150):
        rng, lesson = random.Random(seed), LessonGame()
        before, whim = lesson.table, rng.choice([0.1, 0.3, 0.6])
        for _ in range(1000):
            guidance = guidance_for(lesson)
            for said in (*guidance.news, guidance.say):
                assert is_true(said, before, lesson, guidance.moves), (seed, said)
                heard.add(said.key)
            moves = guidance.moves
            if not moves:
                break
            if moves[0].seat == LEARNER and rng.random() < whim:
                move = any_move(lesson, rng)
                if not lesson.can_be_finished(move):
                    held += not lesson.check(move)
                    continue
                moves, own = [move], own + ([move] != moves)
            for move in moves:
                before = lesson.table.copy()
                lesson.apply(move)
        assert lesson.table.winner == LEARNER, seed
        whole += lesson.covered == TOPICS
    assert heard == {key for key in MESSAGES if key.startswith(("learn.news.", "learn.do."))}
    assert own > 3 * held > 300
    # The others have passed up a topic, as by leaving every auction.
    assert whole > 135
