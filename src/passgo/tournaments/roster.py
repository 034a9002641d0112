"""An event's people: joining, leaving and organising. Doing any of it twice does it once."""

from passgo.text.phrase import phrase
from passgo.tournaments import rounds
from passgo.tournaments.state import MOST_PLAYERS, EventError, Player, PlayerStatus, Tournament

_MOST_ORGANISERS = 16


def join(event: Tournament, person: str, name: str) -> None:
    """They play from the next round on. Someone who has withdrawn comes back as they were."""
    known = event.players.get(event.player_of(person) or 0)
    if event.has_removed(person):
        raise EventError(phrase("entry.removed"))
    if known and known.status == "in":
        return
    rounds.require_not_over(event)
    if known:
        known.status = "in"
    elif event.settings.closed:
        raise EventError(phrase("entry.closed"))
    elif len(event.rounds) >= event.settings.rounds:
        raise EventError(phrase("entry.too_late"))
    else:
        _require_a_place(event)
        event.players[event.next_player] = Player(person, name)
        event.next_player += 1
    rounds.keep_draw_true(event)


def _require_a_place(event: Tournament) -> None:
    if sum(each.status != "removed" for each in event.players.values()) >= MOST_PLAYERS:
        raise EventError(phrase("entry.full", count=MOST_PLAYERS))


def withdraw(event: Tournament, person: str) -> None:
    """From later rounds. Someone who has never been seated leaves no trace."""
    key = event.player_of(person)
    if key is None or event.players[key].status != "in":
        return
    rounds.require_not_over(event)
    event.players[key].status = "withdrawn"
    _drop_if_never_seated(event, key)


def set_status(event: Tournament, key: int, status: PlayerStatus) -> None:
    """The organiser withdraws someone who has gone home, or lets anyone back in."""
    player = present(event, key)
    if player.status == "removed":
        _require_a_place(event)
    player.status = status
    rounds.keep_draw_true(event)


def move(event: Tournament, key: int, person: str) -> None:
    """A player goes on from another device. An entry that was made on it meanwhile gives way."""
    player, other = present(event, key), event.player_of(person)
    if player.status == "removed":
        raise EventError(phrase("entry.removed"))
    if other and other != key:
        if has_results(event, person):
            raise EventError(phrase("entry.other_player", name=event.players[other].name))
        event.players[other] = Player("", "", "removed")
        _drop_if_never_seated(event, other)
    player.person = person


def has_results(event: Tournament, person: str) -> bool:
    """Whether they are in a game, or have one that counts."""
    if (key := event.player_of(person)) is None:
        return False
    return event.is_playing(key) or (event.was_seated(key) and not event.has_removed(person))


def _drop_if_never_seated(event: Tournament, key: int) -> None:
    if not event.was_seated(key):
        del event.players[key]
    rounds.keep_draw_true(event)


def remove(event: Tournament, key: int) -> None:
    _player(event, key).status = "removed"
    rounds.keep_draw_true(event)


def present(event: Tournament, key: int) -> Player:
    """Someone who has not deleted their data."""
    if not (player := _player(event, key)).person:
        raise EventError(phrase("entry.no_player"))
    return player


def _player(event: Tournament, key: int) -> Player:
    if key not in event.players:
        raise EventError(phrase("entry.no_player"))
    return event.players[key]


def add_organiser(event: Tournament, person: str) -> None:
    if person not in event.organisers:
        if len(event.organisers) >= _MOST_ORGANISERS:
            raise EventError(phrase("entry.organisers", count=_MOST_ORGANISERS))
        event.organisers.append(person)


def revoke_link(event: Tournament, person: str) -> None:
    """All who came by it stop being organisers, but for the one who asks. Its maker stays."""
    event.key, event.organisers = None, list(dict.fromkeys([event.organisers[0], person]))
    # They may have made these.
    for player in event.players.values():
        player.key = None


def forget(event: Tournament, person: str) -> None:
    """They have deleted their data. Their results stay with no name, so no other place changes."""
    if (key := event.player_of(person)) is not None:
        removed = event.players[key].status == "removed"
        event.players[key] = Player("", "", "removed" if removed else "withdrawn")
        _drop_if_never_seated(event, key)
    if person in event.organisers:
        event.organisers.remove(person)
        # The link may have been theirs.
        event.key = None
        if not event.organisers:
            rounds.wind_up(event)
            # Nobody is left to end a pause.
            if event.playing:
                event.playing.paused_at = None
