"""What a tournament's audit reads from the record."""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from typing import Any

from domain.limits import MAX_PLAYERS
from domain.lobby.seating import PlayerSeated
from domain.refusals import Refusal
from domain.tournaments.mixing import Tables
from domain.tournaments.schedule import Schedule
from ledger.mapper import mapper
from ledger.storage.store import Store
from ledger.tournaments.application import Tournaments

# The creation, the name, and a seat and its cash for each player.
OPENING_EVENTS = 2 + 2 * MAX_PLAYERS


def draws_follow_the_seed(tournaments: Tournaments, tournament_id: str) -> bool:
    draws = _draws_that_count(tournaments, tournament_id)
    return all(schedule.drawn_anew() == rounds for schedule, rounds in draws)


def _draws_that_count(
    tournaments: Tournaments, tournament_id: str
) -> Iterator[tuple[Schedule, list[Tables]]]:
    """Each that was played from or still stands, with what it was drawn from."""
    tournament, latest = None, None
    events: Iterator[Any] = tournaments.events.get(tournament_id)
    for event in events:
        if tournament and event.TOPIC == "tournament.rounds_seated":
            latest = None if event.ranking else (deepcopy(tournament.schedule), event.rounds)
        elif latest and event.TOPIC == "tournament.round_started":
            yield latest
            latest = None
        tournament = event.mutate(tournament)
    if latest:
        yield latest


def first_players(store: Store, game_id: str) -> list[str]:
    """Those whom a game was made with. A damaged one has nobody."""
    names = []
    with suppress(Refusal):
        for row in store.rows(game_id, 0, OPENING_EVENTS):
            entry = mapper().to_domain_event(row)
            if entry.topic.startswith("action_recorded"):
                break
            if isinstance(entry.event, PlayerSeated):
                names.append(entry.event.player)
    return names
