"""What a later server adds is skipped."""

import msgspec

from passgo.client.decoding import events_in, read_table, read_update
from passgo.engine.actions import Counter, Goods, Offer
from passgo.engine.game import Game


def with_a_new_key_everywhere(value):
    sent = msgspec.json.encode(value).replace(b'{"', b'{"new":1,"')
    return msgspec.json.decode(sent)


def test_unknown_keys_in_a_table_and_its_events_are_skipped():
    game = Game(2, {"preset": "quick"}, position={"deeds": {39: {"owner": 1}}})
    game.apply(Offer(0, 1, Goods(5), Goods(0, (39,))))
    events = game.apply(Counter(1, Goods(0, (39,)), Goods(900)))
    assert read_table(with_a_new_key_everywhere(game.table)) == game.table
    beats = with_a_new_key_everywhere([{"event": event} for event in events])
    assert [*events_in([*beats, {"event": {"type": "new"}}, {}])] == events


def test_a_load_test_reads_an_update_with_unknown_keys_and_values():
    game = Game(2, position={"turn": 0, "deeds": {39: {"owner": 1}}})
    game.apply(Offer(0, 1, Goods(5), Goods(0, (39,))))
    update = {
        "room": {"settings": {"pace": "new"}},
        "you": {"options": game.options(1)},
        "game": {"step": 1, "view": game.view()},
    }
    later = msgspec.json.encode(update).replace(b'"cash":', b'"new":1,"cash":')
    seen = read_update(later.decode())
    assert (seen.game.view, seen.you.options) == (game.view(), game.options(1))
